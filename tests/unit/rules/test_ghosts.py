"""A challenge costs little, however many ghosts it has and however busy they are."""

import copy

import pytest

from minedash.protocol import client
from minedash.rules import machine
from minedash.rules.race import ranking
from minedash_rooms.storage.records.room import RoomWriter, read_room
from minedash_rooms.storage.records.share import read_share, write_share
from tests.support.crowded import crowded_race
from tests.support.table import SAFE, Table, challenge_of


@pytest.fixture(scope="module")
def record():
    return read_share(write_share(ranking.record(crowded_race().race)))


def visit(record):
    table = Table(None)
    table.open(machine.challenge, "Cat", client.Challenge(protocol=1, share="s" * 16), record)
    return table


def loaded(fields):
    return read_room({name.encode(): value for name, value in fields.items()})[0]


def test_the_rooms_of_one_race_share_its_ghosts_and_so_do_those_that_are_read_again(record):
    first, second = visit(record), visit(record)
    again = loaded(RoomWriter(None).everything(first.room).fields)
    assert first.race.lineup is second.race.lineup is again.race.lineup
    first.wait(60)
    assert [table.race.racers[1].status for table in (first, second)] == ["cleared", "racing"]


def test_ghosts_wake_their_room_twice_a_second_and_are_stored_once(record):
    table, writer, wakes = visit(record), RoomWriter(None), 0
    stored = writer.everything(table.room).fields
    assert stored.keys() == {"room", "ghosts", "board:32", "position:32"}
    table.events.clear()
    while table.room.due_at:
        table.wait((table.room.due_at - table.now) / 1000)
        wakes += 1
    assert wakes == -(-record.racers[30].moves[-1].at_ms // 500)
    assert {event.seat for event in table.events} == set(range(1, 32))
    assert writer.moves(table.room, range(1, 32)).fields == {}
    assert writer.everything(table.room).fields.keys() == {"room"}

    # Whoever takes the room over finds them by the clock, in one step.
    recovered = loaded(stored)
    assert len(machine.tick(recovered, table.now)) == 31
    assert recovered == table.room


def test_a_late_tick_leaves_the_ghosts_where_punctual_ones_do(record):
    table = visit(record)
    lazy = copy.deepcopy(table.room)
    for _ in range(23):
        table.wait(0.1)
    machine.tick(lazy, table.now)
    assert lazy == table.room


def test_the_finish_shows_the_ghosts_as_they_stood_at_that_very_moment():
    original = Table.racing("Ann", "Bob")
    original.wait(1.1)
    original.move("Ann", "uncover", SAFE)
    original.wait(0.2)
    original.clear("Ann")
    original.send("Ann", "end_race")
    table = challenge_of(original)
    table.wait(1.2)
    table.clear("Cat")
    assert [racer["percent"] for racer in table.view("Cat")["race"]["racers"]] == [3, 0, 100]
