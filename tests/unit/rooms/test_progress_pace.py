"""Who hears of progress when, in a room that is driven by hand."""

import orjson
import pytest

from minedash.rules.model.events import BoardChanged
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.hosting.progress_pace import PROGRESS_INTERVAL_MS
from minedash_rooms.storage.cipher import Cipher
from tests.support.table import MINE, Table

WATCHER = ("gateway", 999)


class Race:
    def __init__(self, racers):
        self.table = Table.racing(*(f"P{n}" for n in range(racers)))
        self.table.events.clear()
        self.seats = set(self.table.race.racers)
        self.player = self.table.room.connections()[0]
        self.table.room.watchers.append(WATCHER)
        self.hosted = HostedRoom(self.table.room, Cipher(b"key"), write_whole=False)

    def interval(self, moved=()):
        """Returns the seats that a player hears of, and those that a watcher does."""
        self.table.now += PROGRESS_INTERVAL_MS
        self.hosted.note([*self.table.events, *(BoardChanged(seat, True) for seat in moved)])
        self.table.events.clear()
        heard = {self.player: set(), WATCHER: set()}
        for _, connections, payload in self.hosted.take_progress(self.table.now):
            for connection in heard.keys() & connections:
                heard[connection] |= {racer["seat"] for racer in orjson.loads(payload)["racers"]}
        return heard[self.player], heard[WATCHER]


@pytest.mark.parametrize(("racers", "every"), [(2, 1), (4, 1), (8, 2), (16, 4), (32, 6)])
def test_players_wait_longer_the_more_rivals_move_and_watchers_never_wait(racers, every):
    race = Race(racers)
    for interval in range(13):
        told = race.seats if interval % every == 0 else set()
        assert race.interval(moved=race.seats) == (told, race.seats)


def test_a_large_room_in_which_few_move_is_as_prompt_as_a_small_one():
    race = Race(32)
    for seat in race.seats:
        assert race.interval(moved=[seat]) == ({seat}, {seat})


def test_a_hit_goes_ahead_and_what_waited_follows_though_nobody_moves_again():
    race = Race(32)
    race.interval(moved=race.seats)
    race.table.move("P7", "uncover", MINE)
    unlucky = race.table.seats["P7"]
    assert race.interval(moved=race.seats)[0] == {unlucky}
    assert race.hosted.holds_news
    assert [race.interval()[0] for _ in range(5)] == [set()] * 4 + [race.seats - {unlucky}]
    assert not race.hosted.holds_news
