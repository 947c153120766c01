from collections import Counter

import pytest

from minedash_cli.loadtest.mix import RACES, Mix, parse_mix
from minedash_cli.loadtest.workers.pool import share_out

TYPICAL = parse_mix("typical")


def test_races_fill_whole_rooms_and_the_last_takes_the_remainder():
    assert list(RACES.rooms(19, 8)) == [("race", 8), ("race", 8), ("race", 3)]


def test_a_mix_that_names_no_game_is_of_races():
    assert parse_mix(" Reviews = 20") == Mix(race=100, reviews=20)
    assert parse_mix("solo=1,daily=3") == Mix(solo=1, daily=3)


@pytest.mark.parametrize("players", [1, 30, 100, 1000])
def test_each_game_is_within_a_room_of_its_share(players):
    seated = Counter()
    for room in TYPICAL.rooms(players, 8):
        seated[room.game] += room.players
    assert seated.total() == players
    for game in ("race", "teams", "solo", "daily"):
        assert seated[game] == pytest.approx(players * getattr(TYPICAL, game) / 100, abs=8)


def test_workers_get_even_shares_and_keep_their_rooms_as_the_crowd_grows():
    fewer, more = (share_out(list(TYPICAL.rooms(players, 8)), 3) for players in (200, 500))
    for before, after in zip(fewer, more, strict=True):
        assert after[: len(before) - 1] == before[:-1]
        assert sum(room.players for room in after) == pytest.approx(500 / 3, abs=8)
