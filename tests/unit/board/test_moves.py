import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minedash.board.cells import uncovered_mask
from minedash.board.moves import play
from tests.support.table import EASY, drawn, layout_of

TWO_MINES = layout_of("""
    *...*
    .....
    .....
    ...o.
""")
CORNERS = layout_of("""
    *.*.
    ....
    ...*
""")


def after(layout, picture, action, row, column, classic=False):
    return play(layout, drawn(picture), action, row * layout.width + column, classic=classic)


def test_a_zero_opens_its_neighbours_until_numbers_bound_the_patch():
    assert EASY.opened[:35] == drawn("0000000 0000000 0000000 1212121 .......")


def test_a_number_opens_alone():
    assert after(CORNERS, ".... .... ....", "uncover", 1, 1).cells == drawn(".... .2.. ....")


def test_a_flagged_square_ignores_an_uncover():
    assert after(CORNERS, "F... .... ....", "uncover", 0, 0).cells == drawn("F... .... ....")


def test_an_opening_lifts_a_flag_that_it_reaches_in_a_race():
    outcome = after(CORNERS, ".... F... .F..", "uncover", 2, 0)
    assert outcome.cells == drawn(".... 122. 001.")
    assert outcome.opened == 6


def test_an_opening_leaves_a_flag_in_classic_but_takes_a_question_mark():
    outcome = after(CORNERS, ".... F?.. ....", "uncover", 2, 0, classic=True)
    assert outcome.cells == drawn(".... F22. 001.")


def test_a_wrong_flag_that_no_opening_reaches_keeps_its_square_covered():
    outcome = after(CORNERS, ".F.1 ...2 ....", "uncover", 2, 0)
    assert outcome.cells == drawn(".F.1 1222 001.")
    assert not outcome.cleared


@pytest.mark.parametrize("top", ["....", "F...", "FFF."])
def test_a_chord_with_any_other_count_of_flags_opens_nothing(top):
    picture = f"{top} .2.. ...."
    assert after(CORNERS, picture, "chord", 1, 1).cells == drawn(picture)


def test_a_chord_opens_the_other_neighbours_and_counts_a_shown_mine_as_a_flag():
    outcome = after(CORNERS, "F.*. .2.. ....", "chord", 1, 1)
    assert outcome.cells == drawn("F2*. 122. 001.")
    assert outcome.hits == ()


@pytest.mark.parametrize(
    ("mines", "before", "column", "shown"),
    [
        ("*.*. .... ...*", ".F.. .2F. ....", 1, "*F*. 122. 001."),
        (".*.* .... *...", "..F. .F2. ....", 2, ".*F* .221 .100"),
    ],
)
def test_a_chord_on_wrong_flags_shows_every_mine_and_opens_the_rest(mines, before, column, shown):
    outcome = after(layout_of(mines), before, "chord", 1, column)
    assert outcome.cells == drawn(shown)
    assert len(outcome.hits) == 2


def test_a_shown_mine_never_goes_off_twice_and_takes_no_flag():
    for action in ("uncover", "chord", "flag"):
        outcome = after(CORNERS, "*... .... ....", action, 0, 0)
        assert (outcome.cells, outcome.hits) == (drawn("*... .... ...."), ())


def test_clearing_flags_every_mine_that_is_still_covered():
    outcome = after(TWO_MINES, "*.... ..... ..... .....", "uncover", 3, 3)
    assert outcome.cleared
    assert outcome.cells == drawn("*101F 11011 00000 00000")


def test_a_chord_can_both_hit_and_clear():
    outcome = after(CORNERS, ".2F1 1222 .F1.", "chord", 1, 1)
    assert (outcome.cleared, outcome.hits) == (True, (0,))


def test_a_classic_loss_shows_the_mines_and_the_wrong_flags():
    outcome = after(CORNERS, ".FF. .... ....", "uncover", 0, 0, classic=True)
    assert outcome.cells == drawn("*XF. .... ...M")


def test_three_bv_counts_patches_and_the_numbers_that_none_opens():
    assert len(CORNERS.fewest_taps) == 4


def test_a_patch_is_not_done_while_a_flag_holds_part_of_it_back():
    held = after(TWO_MINES, "..... ..... ..... F....", "uncover", 3, 3, classic=True).cells
    assert TWO_MINES.taps_done(held) == 0
    assert TWO_MINES.taps_done(TWO_MINES.opened) == 1


def test_a_miniature_tells_only_which_cells_show_a_number():
    assert uncovered_mask("1F*. ?0.8 2".replace(" ", "")) == "858"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(["uncover", "flag", "unmark"]), st.integers(0, 62))),
    st.booleans(),
)
def test_after_any_marks_and_safe_uncovers_the_rest_can_always_be_cleared(moves, classic):
    moves += [("unmark", cell) for cell in range(63)] + [("uncover", cell) for cell in range(63)]
    cells = EASY.opened
    for action, cell in moves:
        if action != "uncover" or cell not in EASY.mines:
            outcome = play(EASY, cells, action, cell, classic=classic)
            if outcome.cleared:
                break
            cells = outcome.cells
    assert outcome.cells == EASY.solution.replace("*", "F")
