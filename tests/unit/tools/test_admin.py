"""What `minedash admin` takes from an operator, and prints to their terminal."""

import json
import re
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from minedash.bus.admin import RoomSummary
from minedash_cli.admin import printing
from minedash_cli.admin.rooms import list_rooms
from minedash_cli.main import app
from minedash_rooms.admin import views
from minedash_rooms.admin.rooms import RoomAdmin
from minedash_rooms.storage.store import Listing
from tests.support.shards import claimed
from tests.support.table import Table


def test_a_name_cannot_act_on_the_terminal():
    name = "\x1b[2J\x9b\u202e\r\n👩\u200d🚀 Zoë"
    rooms = [RoomSummary("KWPTR", "race", "lobby", host=name)]
    _, line = printing.room_lines(rooms)
    assert line.endswith("  \\x1b[2J\\x9b\\u202e\\r\\n👩\u200d🚀 Zoë")
    assert printing.as_json(rooms).isascii()
    assert json.loads(printing.as_json(rooms))[0]["host"] == name


def test_a_declared_bot_is_shown_as_one_even_if_it_hosts():
    table = Table("Robo", "Ann", bot=True)
    table.join("Tin", bot=True)
    *_, robo, ann, tin = printing.details_lines(views.details(table.room, table.now))
    assert [re.split("  +", line)[1] for line in (robo, ann, tin)] == ["bot host", "human", "bot"]


def test_a_race_among_declared_bots_counts_as_one_that_is_running():
    attended = RoomSummary("KWPTR", "race", "racing", bots=2)
    deserted = RoomSummary("KWPTS", "race", "racing", bots=2, deserted_s=5)
    assert printing.totals([attended, deserted]) == "2 rooms, 0 players, 1 race."


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["show", "AEIOU"], "five letters"),
        (["unshare", "https://example.org/c/0123"], "32 letters"),
        (["unlist", "Ann", "--day", "today"], "%Y-%m-%d"),
        (["unlist", "Ann", "--day", "2027-03-28", "--link", "a" * 32], "not both"),
        (["announce", " \n"], "Give the text"),
        (["announce", "x" * 121], "121 characters"),
        (["announce", "\x1b[2J"], "control characters"),
        (["announce", "Hello", "--clear"], "not both"),
    ],
)
def test_a_mistake_is_explained_before_any_server_is_asked(tmp_path, arguments, problem):
    command = ["admin", "--data-dir", str(tmp_path), *arguments]
    result = CliRunner().invoke(app, command, env={"COLUMNS": "200"})
    assert result.exit_code == 2
    assert problem in result.output


async def test_a_crowded_shard_is_listed_whole_a_page_at_a_time():
    codes = [f"{number:05}" for number in range(450)]
    listings = dict.fromkeys(codes, Listing(0, 0, vacant=True))
    shards = {number: claimed({} if number else listings, 0) for number in range(16)}
    owner, pages = RoomAdmin(shards, Mock(), Mock(is_draining=False)), []

    async def ask(_, query):
        pages.append(await owner.list_page(query))
        return pages[-1]

    assert [room.code for room in (await list_rooms(Mock(ask=ask))).rooms] == codes
    assert max(len(page.rooms) for page in pages) == 200
