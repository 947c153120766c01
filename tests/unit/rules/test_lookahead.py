"""`ahead` has what the player could have uncovered at no risk, and nothing else."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE
from minedash.board.lookahead import Lookahead
from minedash.board.sizes import CLASSIC_SHAPES, RACE_PRESETS, RACE_SHAPES, Shape
from minedash.rules import variants
from tests.support.solving import careless_positions, could_be_mine, random_layout
from tests.support.table import EASY, Table, challenge_of, drawn, layout_of
from tests.support.table import MINE as A_MINE

NOTHING = COVERED * len(EASY.solution)


def cells_showing(cells, characters):
    return {cell for cell, shown in enumerate(cells) if shown in characters}


def safe_by_two_rules(layout, cells):
    """The slow way, from the cells alone."""
    numbers, mines = cells_showing(cells, DIGITS), cells_showing(cells, MINE)
    safe = set(numbers)
    while True:
        before = len(safe) + len(mines)
        groups = {
            (group, int(cells[number]) - len(mines.intersection(layout.neighbours[number])))
            for number in numbers
            if (group := frozenset(layout.neighbours[number]) - safe - mines)
        }
        # Paired with nothing, the rule for two numbers is the rule for one.
        for (group, need), (other, other_need) in permutations({*groups, (frozenset(), 0)}, 2):
            if need - other_need == len(group - other):
                mines |= group - other
                safe |= other - group
        if len(safe) + len(mines) == before:
            return safe - numbers


def opened_by(layout, taps):
    return set().union(*map(layout.patch, taps))


def playing(mode, layout):
    """Cat plays, with lookahead."""
    table = Table("Cat", game=mode if mode in ("classic", "daily") else "race")
    if mode == "daily":
        # Exact inference is slow on the day's own size.
        table.room.board_request = replace(table.room.board_request, spec=RACE_PRESETS["easy"])
        table.deal_days_board(layout)
    elif mode == "classic":
        table.send("Cat", "start_classic", size="easy")
        table.move("Cat", "uncover", layout.opening)
        table.deal(layout)
    else:
        if mode != "solo":
            table.join("Bob")
        table.send("Cat", "open_setup")
        table.send("Cat", "set_options", size="easy")
        table.send("Cat", "start_race")
        table.deal(layout)
    table.wait(3)
    if mode == "challenge":
        table.send("Cat", "end_race")
        table = challenge_of(table)
    assert table.race.variant.name == mode
    assert table.send("Cat", "set_lookahead", on=True) is None
    return table


def careless_boards(table, rng):
    """Cat's views, through safe taps, guesses, chords and marks that may be wrong."""
    while (board := table.board("Cat"))["status"] == "racing" and not table.race.ending:
        yield board
        cells, sent = board["cells"], sorted(cells_showing(board["ahead"], DIGITS))
        hidden = sorted(cells_showing(cells, COVERED + FLAG))
        if rng.random() < 0.2:
            table.move("Cat", "flag", rng.choice(hidden))
            table.move("Cat", "chord", rng.choice(sorted(cells_showing(cells, DIGITS))))
        else:
            cell = rng.choice(sent if sent and rng.random() < 0.9 else hidden)
            table.move("Cat", "unmark", cell)
            table.move("Cat", "uncover", cell)
        table.wait(5 * (table.racer("Cat").hits > board["hits"]))


@pytest.mark.parametrize("mode", variants.BY_NAME)
def test_each_square_ahead_is_safe_by_exact_inference_or_opened_by_one_that_is(mode):
    rng, positions, squares = random.Random(mode), 0, 0
    shape = (CLASSIC_SHAPES if mode == "classic" else RACE_SHAPES)["easy"]
    while positions < 2_000:
        layout, earned = random_layout(shape, rng), set()
        if layout.opened_count == layout.safe_count:
            continue
        for board in careless_boards(playing(mode, layout), rng):
            cells, sent = board["cells"], cells_showing(board["ahead"], DIGITS)
            numbers, mines = cells_showing(cells, DIGITS), cells_showing(cells, MINE)
            assert board["ahead"] == "".join(
                shown if cell in sent - numbers else COVERED
                for cell, shown in enumerate(layout.solution)
            )
            # What was safe stays safe, so only new squares need the search.
            for cell in sorted(sent - earned):
                if cell not in earned and not could_be_mine(
                    shape.width, cells, cell, numbers, mines
                ):
                    earned |= layout.patch(cell)
            assert sent <= earned
            positions, squares = positions + 1, squares + len(sent)
    assert squares > 2 * positions


@pytest.mark.parametrize("shape", [RACE_SHAPES["hard"], Shape(5, 30, 25), Shape(30, 5, 25)])
def test_all_that_the_two_rules_prove_is_sent_whatever_was_seen_before(shape):
    rng = random.Random(1)
    for _ in range(4):
        layout = random_layout(shape, rng)
        following = Lookahead(layout)
        for cells in careless_positions(layout, rng):
            ahead = Lookahead(layout).ahead(cells)
            wanted = opened_by(layout, safe_by_two_rules(layout, cells))
            assert cells_showing(ahead, DIGITS) == wanted - cells_showing(cells, DIGITS)
            assert rng.random() < 0.3 or following.ahead(cells) == ahead


def test_a_number_sent_ahead_proves_nothing_until_it_is_uncovered():
    layout = layout_of("""
        o....
        .....
        .*.*.
        .....
        ....*
    """)
    assert layout.opened == drawn("00000 11211 ..... ..... .....")
    assert Lookahead(layout).ahead(layout.opened) == drawn("..... ..... 1.2.1 ..... .....")


def test_an_opening_is_sent_whole():
    layout = layout_of("""
        .*...
        .....
        .....
        .....
        ....*
    """)
    cells = drawn("1*... ..... ..... ..... .....")
    assert Lookahead(layout).ahead(cells) == drawn("..... 11... ..... ..... .....")
    cells = drawn("1*... 1.... ..... ..... .....")
    assert Lookahead(layout).ahead(cells) == drawn("..100 .1100 00000 00011 0001.")


def test_a_flag_tells_nothing_of_what_is_under_it():
    table = playing("race", EASY)
    before = table.board("Cat")["ahead"]
    for cell in cells_showing(EASY.opened, COVERED):
        table.move("Cat", "flag", cell)
        assert table.board("Cat")["ahead"] == before != NOTHING


def test_only_the_connection_that_asks_gets_it():
    table = playing("race", EASY)
    assert "ahead" in table.board("Cat") and "ahead" not in table.board("Bob")
    table.rejoin("Cat", take_over=True)
    assert "ahead" not in table.board("Cat")
    table.send("Cat", "set_lookahead", on=True)
    table.send("Cat", "set_lookahead", on=False)
    assert table.board("Cat").keys() == table.board("Bob").keys()


def test_a_watcher_cannot_ask():
    table = playing("race", EASY)
    table.watch("TV")
    assert table.send("TV", "set_lookahead", on=True) == "not_seated"


def test_nothing_is_sent_while_the_cells_are_withheld():
    table = Table("Ann", "Bob")
    table.send("Bob", "set_lookahead", on=True)
    table.send("Ann", "set_handicap", seat=table.seats["Bob"], handicap_s=5)

    def sent():
        return {"ahead", "dealt_count"} & table.board("Bob").keys()

    table.count_down()
    assert not sent()
    table.wait(3)
    assert not sent()
    table.wait(5)
    assert len(sent()) == 2
    table.send("Ann", "pause")
    assert not sent()


def test_whoever_can_tap_no_more_is_sent_no_more():
    table = Table.racing("Ann", "Bob", penalty="out")
    for name in ("Ann", "Bob"):
        table.send(name, "set_lookahead", on=True)
    table.move("Bob", "uncover", A_MINE)
    assert table.board("Bob")["ahead"] == NOTHING != table.board("Ann")["ahead"]
    table.send("Ann", "end_race")
    assert table.board("Ann")["ahead"] == NOTHING


def test_a_classic_board_has_nothing_ahead_before_its_mines_are_laid():
    table = Table("Cat", game="classic")
    table.send("Cat", "set_lookahead", on=True)
    table.send("Cat", "start_classic", size="easy")
    assert table.board("Cat")["ahead"] == COVERED * 64
