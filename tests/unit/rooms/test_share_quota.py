import pytest

from minedash_rooms.jobs.share_quota import ShareQuota
from minedash_rooms.storage.store import SHARE_LIFETIME_S


@pytest.mark.parametrize(("size", "allowed"), [(1, 16), (4 * 1024, 4)])
def test_an_address_gets_an_eighth_of_the_shares_or_of_their_bytes(size, allowed):
    quota = ShareQuota(max_shares=128, max_bytes=128 * 1024)

    def taken(address, now):
        return sum(quota.take(address, size, now) for _ in range(100))

    assert taken("greedy", now=0) == allowed
    assert taken("another", now=0) == allowed
    assert taken("", now=0) == 100
    assert taken("greedy", now=SHARE_LIFETIME_S / 2) == allowed / 2
