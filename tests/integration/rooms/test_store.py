import asyncio
from contextlib import aclosing

import pytest
from redis import RedisError

from minedash.bus.subjects import SHARD_COUNT, shard_of
from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.storage.redis import keys
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.storage.store import REPLAYS_PER_DAY


@pytest.fixture(scope="module")
def servers(open_stack):
    with open_stack(local=True, replicas=dict.fromkeys(SERVICES, 0)) as stack:
        yield stack


async def test_a_call_that_redis_sits_on_fails_and_its_late_answer_is_never_read(servers):
    async with aclosing(RedisClient(servers.redis_url)) as redis:
        assert await redis.call("", ("ECHO", "first")) == b"first"
        servers.redis.freeze()
        with pytest.raises(RedisError, match="in time"):
            await redis.call("", ("ECHO", "second"))
        servers.redis.thaw()
        assert await redis.call("", ("ECHO", "third")) == b"third"


async def test_a_durable_write_fails_while_too_few_replicas_hold_it(servers):
    async with aclosing(RedisClient(servers.redis_url, replicas=1)) as redis:
        with pytest.raises(RedisError, match="only 0 of 1"):
            await redis.call("key", ("SET", "key", "value"), durable=True)


async def test_shared_races_are_capped_in_bytes_until_one_expires(servers):
    async with aclosing(RedisClient(servers.redis_url)) as redis:
        shares = RedisShareStore(redis, max_bytes=100)
        assert await shares.put("large", b"x" * 70, most=10)
        assert await shares.put("large", b"x" * 70, most=10)
        assert not await shares.put("too much", b"x" * 31, most=10)
        assert await shares.get("too much") is None
        assert await shares.put("small", b"x" * 30, most=10)

        await redis.call("", ("ZADD", keys.SHARE_EXPIRIES, 1, "large"))
        assert await shares.put("too much", b"x" * 31, most=10)
        assert await redis.call("", ("HGET", keys.SHARE_SIZES, "total")) == b"61"


async def test_the_keys_of_release_1_0_migrate_and_its_replicas_are_shut_out(servers):
    code, shard = "KWPTR", shard_of("KWPTR")
    async with aclosing(RedisClient(servers.redis_url)) as redis:
        await redis.pipeline(
            redis.node_of(""),
            [
                ("FLUSHALL",),
                ("SET", keys.FORMAT, 1),
                ("HSET", "minedash:leases", shard, f"7 old 1234 1000 {2**42}"),
                ("SADD", f"minedash:shard:{shard}", code, "GONE"),
                ("HSET", f"minedash:room:{code}", "room", "as it was"),
                ("SET", keys.share("link"), "five!"),
                ("ZADD", "minedash:shares", 2**32, "link"),
            ],
        )
        store = RedisShardStore(redis)
        assert await store.register("new", 1000) == await store.register("new", 1000) == ["new"]

        (lease,) = await store.claim(store.node_of(shard), [shard], "new", 1000)
        assert (lease.clock, list(lease.listings)) == (1234, [code])
        assert await redis.call("", ("HGET", keys.room(code), "room")) == b"as it was"
        assert await redis.call("", ("HGET", keys.SHARE_SIZES, "total")) == b"5"
        fences = await redis.call("", ("HVALS", "minedash:leases"))
        assert [fence.split()[1] for fence in fences] == [b"nobody"] * SHARD_COUNT
        assert all(int(fence.split()[4]) > lease.epoch + 3_600_000 for fence in fences)


async def test_a_day_keeps_its_first_board_its_best_replays_and_nothing_for_ever(servers):
    day, runs = "2027-03-28", [f"run-{n}" for n in range(REPLAYS_PER_DAY + 2)]
    async with aclosing(RedisClient(servers.redis_url)) as redis:
        store = RedisTableStore(redis, max_share_bytes=0)
        assert [await store.open_day(day, board, 900) for board in (b"a", b"b")] == [b"a", b"a"]

        async def play(run, time_ms):
            await store.begin_attempt(day, run, "KWPTR", most=len(runs))
            await store.finish_attempt(day, run, "KWPTR", b"{%d}" % time_ms, time_ms, b"replay")

        await asyncio.gather(*(play(run, 1000 + n) for n, run in enumerate(runs[:-1])))
        await play(runs[-1], 1000)
        await play(runs[-1], 5)
        await play("one too many", 5)

        table = await store.days_table(day, runs[-2], rows=3)
        assert (table.runs, table.placed) == (len(runs), len(runs))
        assert [(row.place, row.result) for row in table.rows] == [
            (1, b"{1000}"),
            (1, b"{1000}"),
            (3, b"{1001}"),
        ]
        assert (table.own.place, table.own.has_replay) == (len(runs), False)
        assert await redis.call("", ("HLEN", keys.days_table(day).replays)) == REPLAYS_PER_DAY
        stored = await redis.call("", ("KEYS", f"*{day}*"))
        assert [0 < await redis.call("", ("TTL", key)) <= 900 for key in stored] == [True] * 4
