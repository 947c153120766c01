import pytest
from redis import RedisError

from minedash_cli.launcher.replica import SERVICES
from minedash_rooms.storage.store import LEASE_MS, Batch, Store


async def shards_lost(store, shard):
    async with store.committing("nobody", [Batch(shard, 1, 0, [])], LEASE_MS) as lost:
        pass
    return lost


async def test_a_commit_that_redis_sits_on_fails_and_its_late_answer_is_never_read(make_stack):
    stack = make_stack(local=True, replicas=dict.fromkeys(SERVICES, 0))
    store = Store(stack.redis_url)
    assert await shards_lost(store, 1) == [1]
    stack.redis.freeze()
    with pytest.raises(RedisError, match="in time"):
        await shards_lost(store, 2)
    stack.redis.thaw()
    assert await shards_lost(store, 3) == [3]
    await store.close()
