"""The URL that names the servers, and the keys that are put on them."""

import pytest
from redis.crc import key_slot

from minedash.bus.subjects import SHARD_COUNT, shard_of
from minedash_rooms.storage.redis import keys
from minedash_rooms.storage.redis.url import parse_redis_url


@pytest.mark.parametrize(
    ("text", "kind", "addresses", "options"),
    [
        ("redis://db/3", "single", [("db", 6379)], {"host": "db", "db": 3}),
        ("redis:///3", "single", [("localhost", 6379)], {"db": 3}),
        ("unix:///run/r.sock", "single", [], {"path": "/run/r.sock"}),
        (" Redis+Cluster://a:1, [::1]:2/ ", "cluster", [("a", 1), ("::1", 2)], {}),
        ("redis+cluster://me:a%2C%40@a", "cluster", [("a", 6379)], {"password": "a,@"}),
        ("redis+cluster://:a,b@a:1", "cluster", [("a", 1)], {"password": "a,b"}),
        ("rediss+cluster://a?ssl_ca_certs=/c", "cluster", [("a", 6379)], {"ssl_ca_certs": "/c"}),
        ("redis+sentinel://a,b:5/mines/2", "sentinel", [("a", 26379), ("b", 5)], {"db": 2}),
    ],
)
def test_a_url_is_taken_apart(text, kind, addresses, options):
    url = parse_redis_url(text)
    assert (url.kind, url.addresses) == (kind, addresses)
    assert options.items() <= url.options.items()


def test_the_sentinels_have_a_password_of_their_own():
    url = parse_redis_url("redis+sentinel://:one@a/mines?sentinel_password=two")
    assert url.primary_name == "mines"
    assert (url.options, url.sentinel_credentials) == ({"password": "one"}, {"password": "two"})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("http://:hush@a", "starts with redis://"),
        ("redis://:hush@a,b", "several servers need"),
        ("redis://:hush/more@a", "Percent-encode"),
        ("redis+cluster://:hush@a:1,", "host:port"),
        ("redis+cluster://:hush@a/1", "only database 0"),
        ("redis+sentinel://:hush@a", "primary's name"),
        ("unix://", "path of a socket"),
    ],
)
def test_a_bad_url_is_explained_and_not_quoted(text, complaint):
    with pytest.raises(ValueError, match=complaint) as raised:
        parse_redis_url(text)
    assert "hush" not in str(raised.value)


def test_a_shards_keys_share_a_slot_and_each_sixteenth_of_the_slots_has_one_shard():
    slots = [key_slot(keys.lease(shard).encode()) for shard in range(SHARD_COUNT)]
    assert [slot // 1024 for slot in slots] == list(range(SHARD_COUNT))
    shard = shard_of("KWPTR")
    assert {key_slot(k.encode()) for k in (keys.room("KWPTR"), keys.index(shard))} == {slots[shard]}
