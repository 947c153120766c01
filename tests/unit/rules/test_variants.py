"""What the model allows: variants that say what they do, boards of any size, and shared boards."""

import re
from pathlib import Path

import pytest

from minedash.board.sizes import BoardSpec
from minedash.rules import variants
from minedash_rooms.storage.records.room import RoomWriter, read_room
from tests.support.table import SAFE, Table, challenge_of, layout_of

ROOT = Path(__file__).parents[3]
NAME = f"""["'](?:{"|".join(variants.BY_NAME)})["']"""
ASKS_WHICH = re.compile(
    rf"\.(?:mode|variant\.name|game)\s*(?:[!=]==?|(?:not )?in\b)"
    rf"|(?<!\.type )(?<![!=])[!=]==?\s*{NAME}"
    r"|variant (?:is|[!=]=)"
)


def stored_and_read(room):
    fields = RoomWriter(None).everything(room).fields
    return read_room({name.encode(): value for name, value in fields.items()})[0]


def playing(mode):
    if mode == "classic":
        table = Table("Cat", game="classic")
        table.send("Cat", "start_classic", size="easy")
        return table
    if mode == "daily":
        return Table.attempting("Cat")
    table = Table.racing("Cat") if mode == "solo" else Table.racing("Cat", "Bob")
    if mode != "challenge":
        return table
    table.send("Cat", "end_race")
    return challenge_of(table)


@pytest.mark.parametrize("mode", variants.BY_NAME)
@pytest.mark.parametrize(
    ("field", "kind", "fields"),
    [
        ("can_pause", "pause", {}),
        ("can_hint", "get_hint", {}),
        ("can_end", "end_race", {}),
        ("can_restart", "restart", {}),
        ("can_lock", "set_locked", {"locked": True}),
        ("can_question", "move", {"race": 1, "seq": 1, "action": "question", "cell": SAFE}),
    ],
)
def test_the_view_offers_exactly_what_the_room_takes(mode, field, kind, fields):
    table = playing(mode)
    race = table.view("Cat")["race"]
    assert (race["mode"], race[field]) == (mode, table.send("Cat", kind, **fields) is None)


def test_nothing_outside_the_variants_asks_which_one_it_is():
    sources = [
        path
        for folder in ("shared", "services", "tools")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js") and not {"variants", "version_1.py"} & set(path.parts)
    ]
    assert ASKS_WHICH.search('race.mode === "solo"') and len(sources) > 200
    assert [path.name for path in sources if ASKS_WHICH.search(path.read_text("utf-8"))] == []


def test_a_board_that_is_no_preset_is_played_and_stored():
    table = Table("Ann", "Bob")
    table.room.options.spec = BoardSpec(5, 2, 1, "easy", limit_s=10)
    table.send("Ann", "open_setup")
    table.send("Ann", "start_race")
    table.deal(layout_of("o..*. ....."))
    table.wait(3)
    table.room = stored_and_read(table.room)
    table.clear("Ann")
    race = table.view("Ann")["race"]
    assert (race["width"], race["limit_ms"], race["racers"][0]["percent"]) == (5, 10_000, 100)
