import pytest

from minedash.protocol.errors import RefusalError
from minedash.runtime.buckets import MAX_TRACKED_ADDRESSES, AddressBuckets, TokenBucket


def allowed(bucket, now):
    try:
        bucket.take(now)
    except RefusalError:
        return False
    return True


def test_a_bucket_gives_its_burst_and_then_its_rate():
    bucket = TokenBucket("rate_limited", per_second=30, burst=60, now=0)
    assert sum(allowed(bucket, 100) for _ in range(200)) == 60
    assert sum(allowed(bucket, 101) for _ in range(200)) == 30


def test_a_refusal_says_how_long_to_wait():
    bucket = TokenBucket("rate_limited", per_second=4, burst=1, now=0)
    bucket.take(0)
    with pytest.raises(RefusalError) as refused:
        bucket.take(0)
    assert refused.value.retry_after_ms == 250
    assert allowed(bucket, 0.25)


def test_requests_past_the_burst_wait_in_line_until_the_line_is_too_long():
    bucket = TokenBucket("rate_limited", per_second=2, burst=2, now=0)
    assert [bucket.reserve(0, cost, 20) for cost in (1, 1, 1, 40)] == [0, 0, 0.5, 1]
    with pytest.raises(RefusalError):
        bucket.reserve(0, 1, 20)
    assert bucket.reserve(11, 1, 20) == 10


def test_the_address_that_was_seen_longest_ago_is_forgotten():
    buckets = AddressBuckets("too_many_rooms", per_second=1, burst=1)
    for address in ("old", "recent", *map(str, range(MAX_TRACKED_ADDRESSES - 1))):
        buckets.of(address, 0).take(0)
    assert [allowed(buckets.of(address, 0), 0) for address in ("recent", "old")] == [False, True]
