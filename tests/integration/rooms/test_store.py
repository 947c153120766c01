import pytest
from redis import RedisError

from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.hosting.leases import LEASE_MS
from minedash_rooms.storage.redis.client import open_redis
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.store import ShardCommit


async def shards_lost(store, shard):
    async with store.committing("nobody", [ShardCommit(shard, 1, 0, [])], LEASE_MS) as lost:
        pass
    return lost


async def test_a_commit_that_redis_sits_on_fails_and_its_late_answer_is_never_read(make_stack):
    stack = make_stack(local=True, replicas=dict.fromkeys(SERVICES, 0))
    redis = open_redis(stack.redis_url)
    store = RedisShardStore(redis)
    assert await shards_lost(store, 1) == [1]
    stack.redis.freeze()
    with pytest.raises(RedisError, match="in time"):
        await shards_lost(store, 2)
    stack.redis.thaw()
    assert await shards_lost(store, 3) == [3]
    await store.aclose()
    await redis.aclose()
