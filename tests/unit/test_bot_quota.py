import pytest

from minedash_bots.quota import Quota
from minedash_bots.settings import Settings


@pytest.fixture
def quota():
    defaults = Settings.model_construct()
    return Quota(defaults.max_bots, defaults.max_bots_per_address)


def fill(quota, address, code, wanted):
    """Returns how many bots the room gets."""
    for had in range(wanted):
        if not quota.allows(address, code):
            return had
        quota.count(address, code, 1)
    return wanted


def test_one_address_gets_a_share_and_has_it_again_once_its_races_end(quota):
    got = [fill(quota, "greedy", str(room), 31) for room in range(170)]
    assert 900 < sum(got) <= 1000
    assert fill(quota, "other", "OTHER", 31) == 31
    for room, bots in enumerate(got):
        quota.count("greedy", str(room), -bots)
    assert fill(quota, "greedy", "AGAIN", 31) == 31


def test_rooms_with_no_address_leave_some_for_a_newcomer(quota):
    assert sum(fill(quota, "", str(room), 31) for room in range(170)) > 4000
    assert fill(quota, "", "OTHER", 7) == 7


@pytest.mark.parametrize(("rooms", "bots"), [(300, 3), (100, 7), (24, 31)])
def test_a_school_gets_all_that_it_asks_for(quota, rooms, bots):
    assert {fill(quota, "school", str(room), bots) for room in range(rooms)} == {bots}
