import pytest

from minedash.rules.race.pacing import FASTEST_PACE_MS
from minedash_bots.quota import Quota
from minedash_bots.settings import Settings


@pytest.fixture
def quota():
    defaults = Settings.model_construct()
    return Quota(defaults.max_bots, defaults.max_bots_per_address)


def fill(quota, address, code, wanted, pace_ms=1000):
    """Returns how many bots the room gets."""
    for had in range(wanted):
        if not quota.allows(address, code):
            return had
        quota.count(address, code, 1, pace_ms)
    return wanted


def test_one_address_gets_a_share_and_has_it_again_once_its_races_end(quota):
    got = [fill(quota, "greedy", str(room), 31) for room in range(170)]
    assert 900 < sum(got) <= 1000
    assert fill(quota, "other", "OTHER", 31) == 31
    for room, bots in enumerate(got):
        quota.count("greedy", str(room), -bots, 1000)
    assert fill(quota, "greedy", "AGAIN", 31) == 31


def test_rooms_with_no_address_leave_some_for_a_newcomer(quota):
    assert sum(fill(quota, "", str(room), 31) for room in range(170)) > 4000
    assert fill(quota, "", "OTHER", 7) == 7


@pytest.mark.parametrize(("rooms", "bots"), [(300, 3), (100, 7), (24, 31)])
def test_a_school_gets_all_that_it_asks_for(quota, rooms, bots):
    assert {fill(quota, "school", str(room), bots) for room in range(rooms)} == {bots}


def test_one_addresss_fastest_bots_make_as_many_moves_as_its_share_of_hard_ones(quota):
    got = sum(fill(quota, "greedy", str(room), 3, FASTEST_PACE_MS) for room in range(400))
    assert got * 1000 / FASTEST_PACE_MS == pytest.approx(1000, abs=1000 / FASTEST_PACE_MS + 1)
    assert fill(quota, "other", "OTHER", 3, FASTEST_PACE_MS) == 3


def test_slow_bots_count_in_full_and_fast_ones_give_back_all_that_they_took(quota):
    assert sum(fill(quota, "slow", str(room), 1, 9_000) for room in range(2000)) == 1000
    for change in (1, -1):
        for pace_ms in (150, 167, 183, 999):
            quota.count("fast", "FAST", change, pace_ms)
    assert "fast" not in quota.by_address
