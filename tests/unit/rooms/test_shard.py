"""A shard's rooms as they pass between the store and memory, with the time moved by hand."""

import orjson
import pytest

from minedash.protocol import client
from minedash.rules import machine
from minedash_rooms.storage.store import Listing
from minedash_rooms.upkeep import sweeper
from tests.support.shards import CODE, claimed, read, taking_over
from tests.support.table import Table

MINUTE_MS = 60_000


def commit(shard):
    shard.take_writes()
    return shard.take_messages().answers


def test_a_claim_reads_no_room_and_only_the_occupied_ones_are_visited():
    shard = claimed({"BUSY": Listing(0, None, False), "IDLE": Listing(0, 0, False)}, 0)
    assert not shard.has_changes
    assert sweeper.visit_a_room([shard])
    assert not sweeper.visit_a_room([shard])
    assert shard.reads.take_unsent() == ["BUSY"]
    assert shard.must_read("IDLE")
    assert not shard.must_read("OTHER")


@pytest.mark.parametrize(
    ("idle_ms", "outage_ms", "read_after_s", "held"),
    [(0, 2_000, 0.5, False), (0, 2_000, 600, True), (600_000, 100, 0, True)],
    ids=["short outage", "read late", "an earlier owner's outage"],
)
def test_a_race_is_given_back_all_the_time_that_nobody_tended_it(
    idle_ms, outage_ms, read_after_s, held
):
    table = Table.racing("Ann", "Bob")
    table.wait(10)
    shard = taking_over(table, idle_ms=idle_ms, outage_ms=outage_ms)
    shard.set_time(read_after_s, after_stall=False)
    race = read(shard, table).room.race
    assert (race.held, race.clock.read(shard.now)) == (held, 10_000 if held else 12_500)


def test_a_stall_is_an_outage_for_the_rooms_in_memory():
    table = Table.racing("Ann", "Bob")
    shard = taking_over(table)
    hosted = read(shard, table)
    shard.set_time(600, after_stall=True)
    shard.apply(hosted, machine.tick)
    assert (hosted.room.race.held, hosted.room.race.clock.read(shard.now)) == (True, 0)


def test_a_deserted_room_leaves_memory_and_expires_unread_after_its_tended_time():
    table = Table("Ann")
    table.drop("Ann")
    shard = taking_over(table, outage_ms=600 * MINUTE_MS)
    read(shard, table)
    commit(shard)
    shard.set_time(29 * 60, after_stall=False)
    sweeper.sweep(shard)
    assert shard.must_read(CODE)

    shard.set_time(30 * 60, after_stall=False)
    sweeper.sweep(shard)
    (write,) = shard.take_writes()
    assert (write.code, write.replace, write.fields) == (CODE, True, {})
    assert shard.index.take_changes() == {CODE: None}


def test_vacant_rooms_make_way_first_and_those_just_dropped_or_wanted_never():
    now = 100 * MINUTE_MS
    shard = claimed(
        {
            "occupied": Listing(0, None, False),
            "just dropped": Listing(0, now - 29_000, False),
            "deserted": Listing(0, now - MINUTE_MS, False),
            "long deserted": Listing(0, now - 2 * MINUTE_MS, False),
            "wanted": Listing(0, now - 3 * MINUTE_MS, False),
            "vacant": Listing(0, now, True),
        },
        now,
    )
    shard.reads.add("wanted")
    assert [sweeper.make_way([shard], 1) for _ in range(4)] == [1, 1, 1, 0]
    assert [write.code for write in shard.take_writes()] == ["vacant", "long deserted", "deserted"]


def test_a_flood_of_changes_is_coalesced_and_each_done_follows_its_effect():
    table = Table.racing("Ann", *(f"Guest {number}" for number in range(31)))
    ann, shard = table.connections["Ann"], taking_over(table)
    hosted = read(shard, table)
    hosted.room.watchers = [("frontend", 100 + number) for number in range(100)]
    sent_bytes, shown, done = 0, -1, []
    for number in range(330):
        shard.set_time(number / 28, after_stall=False)
        rename = client.Rename(name=str(number), id=number + 1)
        step = lambda room, now: machine.command(room, now, ann, rename)  # noqa: B023, E731
        shard.apply(hosted, step if number < 280 else machine.tick)
        for delivery in commit(shard):
            sent_bytes += len(delivery.payload) * len(delivery.connections)
            message = orjson.loads(delivery.payload)
            if message["type"] == "room":
                shown = int(message["seats"][0]["name"])
            elif message["type"] == "done":
                done.append(message["id"])
                assert message["id"] - 1 <= shown
    assert done == list(range(1, 281))
    assert sent_bytes / 10 < 3_500_000
