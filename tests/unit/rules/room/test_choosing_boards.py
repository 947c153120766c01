"""Presets, custom boards, and giving one board up for another."""

import pytest

from minedash.board.sizes import RACE_PRESETS, most_mines
from minedash.protocol.errors import RefusalError
from minedash.rules.race.saves import to_save
from tests.support.table import MINE, SAFE, Table, layout_of

CUSTOM = {"size": "custom", "width": 5, "height": 6, "mines": 2}
SMALL = layout_of("""
    o....
    .....
    .....
    .*.*.
    .....
    .....
""")


def custom_game():
    table = Table("Ann", game="solo")
    assert table.send("Ann", "set_options", **CUSTOM) is None
    table.send("Ann", "start_race")
    table.deal(SMALL)
    return table


def test_a_custom_board_is_shown_dealt_and_saved():
    table = custom_game()
    view = table.view("Ann")
    assert CUSTOM.items() <= view["options"].items() & view["race"].items()
    assert to_save(table.race, table.racer("Ann"), table.now).spec == table.room.options.spec


def test_a_custom_board_sets_no_best_time():
    race = custom_game().view("Ann")["race"]
    assert (race["best_time_key"], race["counts_for_best"]) == (None, False)


def test_other_options_leave_a_custom_board_as_it_is():
    table = Table("Ann")
    table.send("Ann", "set_options", **CUSTOM)
    table.send("Ann", "set_options", penalty="out")
    assert CUSTOM.items() <= table.view("Ann")["options"].items()


@pytest.mark.parametrize(
    ("game", "kind", "fields"),
    [
        ("race", "set_options", {}),
        ("classic", "start_classic", {"no_guess": True}),
        ("classic", "start_classic", {"no_guess": False}),
    ],
)
def test_too_many_mines_are_refused_with_the_most_that_would_do(game, kind, fields):
    table = Table("Ann", game=game)
    most = most_mines(5, 6, no_guess=fields.get("no_guess", True))
    for _ in range(2):
        assert table.send("Ann", kind, **CUSTOM | fields | {"mines": most + 1}, id=1)
        error = table.errors("Ann")[-1]
        assert (error["key"], error["params"]) == ("too_many_mines", {"count": most})
    assert table.room.options.spec == RACE_PRESETS["medium"] and table.race is None
    assert table.send("Ann", kind, **CUSTOM | fields | {"mines": most}) is None


@pytest.mark.parametrize(
    "fields",
    [{"size": "custom"}, CUSTOM | {"mines": None}, CUSTOM | {"size": "easy"}, {"width": 9}],
)
def test_a_shape_comes_whole_and_only_with_the_size_custom(fields):
    with pytest.raises(RefusalError, match="go together"):
        Table("Ann").send("Ann", "set_options", **fields)


def test_a_game_refuses_the_presets_of_another():
    assert Table("Ann").send("Ann", "set_options", size="beginner") == "out_of_range"
    classic = Table("Ann", game="classic")
    assert classic.send("Ann", "start_classic", size="large") == "out_of_range"


@pytest.mark.parametrize(
    "before",
    [
        lambda table: table.move("Ann", "uncover", SAFE),
        lambda table: table.move("Ann", "uncover", MINE),
        lambda table: table.send("Ann", "pause"),
        lambda table: table.take_hint("Ann"),
        lambda table: table.clear("Ann"),
        lambda table: (table.clear("Ann"), table.wait(2)),
    ],
    ids=["racing", "frozen", "paused", "hinted", "just cleared", "standings"],
)
def test_solo_restarts_at_any_moment(before):
    table, fresh = Table.racing("Ann"), Table.racing("Ann")
    table.wait(1)
    before(table)
    assert table.send("Ann", "restart") is None
    table.deal()
    assert table.board("Ann") == fresh.board("Ann") | {"race": 2}
    assert table.view("Ann")["race"] == fresh.view("Ann")["race"] | {"race": 2}


def test_a_restart_that_gets_no_board_leaves_the_game_as_it_was():
    table = Table.racing("Ann")
    table.send("Ann", "restart")
    assert table.send("Ann", "restart") == "out_of_turn"
    table.deal(None)
    assert table.move("Ann", "uncover", SAFE) is None
    assert table.race.number == 1


def test_a_friend_who_joins_during_a_restart_keeps_their_board():
    table = Table.racing("Ann")
    table.send("Ann", "restart")
    table.join("Bob")
    assert table.room.board_request is None
    assert table.send("Ann", "restart") == "out_of_turn"
