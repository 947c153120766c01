"""What is logged and counted of a room's life."""

import logging

import pytest
from prometheus_client import REGISTRY

from minedash_rooms.hosting.life import RoomLife
from minedash_rooms.upkeep import sweeper
from tests.support.shards import CODE, read, taking_over
from tests.support.table import EASY, MINE, Table


class WatchedTable(Table):
    """Its room is looked at after each step, as a replica does."""

    life = None

    def _note(self, happened, name=None):
        self.life = self.life or RoomLife(self.room)
        self.life.look()
        return super()._note(happened, name)


@pytest.fixture
def told(caplog):
    caplog.set_level(logging.DEBUG)

    def tell(reports):
        caplog.clear()
        for report in reports:
            report()
        facts = ("outcome", "why")
        return [
            (line.levelname, line.message, *(vars(line)[f] for f in facts if f in vars(line)))
            for line in caplog.records
        ]

    return tell


@pytest.mark.parametrize(
    ("outcome", "play"),
    [
        ("cleared", lambda table: (table.clear("Ann"), table.send("Ann", "end_race"))),
        ("not_cleared", lambda table: [table.move(n, "uncover", MINE) for n in ("Ann", "Bob")]),
        ("time_limit", lambda table: table.wait(table.race.limit_ms / 1000)),
        ("ended_early", lambda table: table.send("Ann", "end_race")),
    ],
)
def test_a_race_starts_and_ends_once_with_its_outcome(told, outcome, play):
    table = WatchedTable.racing("Ann", "Bob", penalty="out")
    table.send("Ann", "pause")
    table.send("Ann", "resume")
    table.wait(3)
    play(table)
    table.wait(10)
    expected = [("INFO", "race started"), ("INFO", "race ended", outcome)]
    assert told(table.life.take_reports()) == expected


def test_a_race_that_is_ended_in_its_countdown_never_started(told):
    table = WatchedTable("Ann", "Bob")
    table.count_down()
    assert table.send("Ann", "end_race") is None
    assert told(table.life.take_reports()) == []


def test_a_solo_restart_abandons_a_game_and_is_logged_only_for_debugging(told):
    table = WatchedTable("Ann", game="solo")
    table.start()
    table.send("Ann", "restart")
    table.deal(EASY)
    started = ("DEBUG", "race started")
    expected = [started, ("DEBUG", "race ended", "abandoned"), started]
    assert told(table.life.take_reports()) == expected


@pytest.mark.parametrize("counts", [True, False])
def test_practice_is_no_daily_attempt(told, counts):
    before = REGISTRY.get_sample_value("minedash_daily_attempts_total")
    told(WatchedTable.attempting("Ann", counts=counts).life.take_reports())
    assert REGISTRY.get_sample_value("minedash_daily_attempts_total") == before + counts


def test_a_new_owner_repeats_nothing_and_a_room_that_expires_unread_abandons_its_race(told):
    table = Table.racing("Ann", "Bob")
    table.drop("Ann", "Bob")
    shard = taking_over(table)
    read(shard, table)
    shard.take_writes()
    assert told(shard.take_messages().reports) == []
    shard.set_time(60, after_stall=False)
    sweeper.sweep(shard)
    assert shard.must_read(CODE)

    shard.set_time(30 * 60, after_stall=False)
    sweeper.sweep(shard)
    shard.take_writes()
    expected = [("INFO", "race ended", "abandoned"), ("INFO", "room closed", "expired")]
    assert told(shard.take_messages().reports) == expected
