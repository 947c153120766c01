"""A command with an `id` is answered, and takes effect once."""

import orjson
import pytest

from minedash.protocol.client import UNNAMED_CLIENT
from minedash.protocol.terms import COMMAND_WINDOW
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWriter, read_room
from tests.support.table import MINE, SAFE, Table


def hears(table, name, kind, **fields):
    """The type and the id of everything that a command makes the room say to its sender."""
    hosted = HostedRoom(table.room, Cipher(b"key"), write_whole=True)
    table.events.clear()
    table.send(name, kind, **fields)
    hosted.note(table.events)
    said = [
        d for d in hosted.take_deliveries(table.now) if table.connections[name] in d.connections
    ]
    messages = [orjson.loads(delivery.payload) for delivery in said]
    return [(message.get("key", message["type"]), message.get("id")) for message in messages]


def add_bot(table, command_id, level="easy"):
    table.send("Ann", "add_bot", level=level, id=command_id)
    return len(table.room.seats) - 1


def test_done_follows_the_view_and_a_repeat_gets_only_done():
    table = Table("Ann")
    assert hears(table, "Ann", "add_bot", level="easy", id=0) == [("room", None), ("done", 0)]
    assert hears(table, "Ann", "add_bot", level="easy", id=0) == [("done", 0)]
    assert hears(table, "Ann", "add_bot", level="easy") == [("room", None)]
    assert len(table.room.seats) == 3


def test_a_repeat_of_a_refused_command_is_refused_though_it_could_now_be_done():
    table = Table.racing("Ann", "Bob")
    assert hears(table, "Ann", "resume", id=1) == [("not_paused", 1)]
    table.send("Bob", "pause")
    assert hears(table, "Ann", "resume", id=1) == [("not_paused", 1)]
    assert table.race.paused_by == "Bob"


def test_a_receipt_outlives_the_rooms_owner():
    table = Table("Ann")
    add_bot(table, 7)
    fields = RoomWriter(None).everything(table.room).fields
    table.room, _ = read_room({name.encode(): value for name, value in fields.items()})
    assert add_bot(table, 7) == 1


@pytest.mark.parametrize(
    ("client", "bots"), [("a" * 16, 1), (UNNAMED_CLIENT + "b" * 16, 1), ("c" * 16, 2)]
)
def test_receipts_survive_a_reconnection_but_another_client_starts_afresh(client, bots):
    table = Table("Ann")
    table.rejoin("Ann", take_over=True, client="a" * 16)
    add_bot(table, 1)
    table.rejoin("Ann", take_over=True, client=client)
    assert add_bot(table, 1) == bots


def test_an_id_may_be_used_again_for_another_command_or_by_another_seat():
    table = Table("Ann")
    assert [add_bot(table, 1), add_bot(table, 1, "hard")] == [1, 2]
    table = Table.racing("Ann", "Bob")
    for name, kind in (("Ann", "pause"), ("Ann", "resume"), ("Bob", "pause")):
        table.send(name, kind, id=1)
    assert table.race.paused_by == "Bob"


def test_only_the_latest_receipts_are_kept():
    table = Table("Ann")
    add_bot(table, -5)
    for command_id in range(COMMAND_WINDOW - 1):
        table.send("Ann", "open_lobby", id=command_id)
    assert add_bot(table, -5) == 1
    table.send("Ann", "open_lobby", id=99)
    assert add_bot(table, -5) == 2


def test_leave_is_done_before_the_socket_closes():
    assert hears(Table("Ann", "Bob"), "Bob", "leave", id=3) == [("done", 3), ("left", None)]


def test_a_move_and_a_watchers_command_are_answered_too():
    table = Table.racing("Ann", "Bob")
    move = {"race": 1, "action": "uncover"}
    assert hears(table, "Ann", "move", **move, seq=1, cell=MINE, id=1)[-1] == ("done", 1)
    assert hears(table, "Ann", "move", **move, seq=2, cell=SAFE, id=2)[0] == ("frozen", 2)
    table.watch("TV")
    assert hears(table, "TV", "pause", id=3) == [("not_seated", 3)]
