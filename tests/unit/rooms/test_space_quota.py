import pytest

from minedash_rooms.storage.space_quota import SpaceQuota


@pytest.mark.parametrize(("part", "allowed"), [(1 / 128, 16), (1 / 32, 4)])
def test_an_address_gets_an_eighth_of_the_space_and_another_over_a_lifetime(part, allowed):
    quota = SpaceQuota(lifetime_s=1024)

    def taken(address, now):
        return sum(quota.take(address, part, now) for _ in range(100))

    assert taken("greedy", now=0) == allowed
    assert taken("another", now=0) == allowed
    assert taken("", now=0) == 100
    assert taken("greedy", now=512) == allowed / 2
