"""What a Redis server says of itself: how full it is, and whether it keeps what it is given."""

import asyncio
import logging
import re
from contextlib import suppress

from redis import RedisError

from minedash.bus.subjects import SHARD_COUNT
from minedash_rooms.storage.redis import keys
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.store import NEARLY_FULL

log = logging.getLogger(__name__)

MEMORY_INFO = ("INFO", "memory")

_SIZES = re.compile(
    r"\n(maxmemory|used_memory|used_memory_startup|mem_not_counted_for_evict):(\d+)"
)
_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_INDEPENDENT = {"cluster-require-full-coverage": "no"}
_LOOK_FOR_NEW_NODES_S = 5


def fullness(info: bytes | RedisError) -> float:
    """Of the memory that `maxmemory` leaves for data. 0 with no limit, or if INFO is forbidden."""
    if isinstance(info, RedisError):
        return 0
    sizes = {name: int(value) for name, value in _SIZES.findall(info.decode())}
    if not sizes.get("maxmemory"):
        return 0
    empty = sizes.get("used_memory_startup", 0)
    used = sizes["used_memory"] - sizes.get("mem_not_counted_for_evict", 0)
    return (used - empty) / max(sizes["maxmemory"] - empty, 1)


async def is_nearly_full(redis: RedisClient, key: str) -> bool:
    """Of the node that would hold this key."""
    (info,) = await redis.pipeline(redis.node_of(key), [MEMORY_INFO])
    return fullness(info) > NEARLY_FULL


async def warn_of_unsafe_settings(redis: RedisClient, replicas: int) -> None:
    """Checks each primary once, those that a failover brings included."""
    if redis.kind != "single" and not replicas:
        log.warning("a Redis failover can lose acknowledged moves: MINEDASH_REDIS_REPLICAS is 0")
    checked: set[str] = set()
    while True:
        for node in {redis.node_of(keys.lease(shard)) for shard in range(SHARD_COUNT)} - checked:
            with suppress(RedisError):
                await _check_settings(redis, node)
                checked.add(node)
        await asyncio.sleep(_LOOK_FOR_NEW_NODES_S)


async def _check_settings(redis: RedisClient, node: str) -> None:
    wanted = _DURABLE | (_INDEPENDENT if redis.kind == "cluster" else {})
    answers = await redis.pipeline(node, [("CONFIG", "GET", name) for name in wanted])
    for (name, value), answer in zip(wanted.items(), answers, strict=True):
        found = answer[1].decode() if isinstance(answer, list) and answer else None
        if found != value:
            risk = "acknowledged moves can be lost" if name in _DURABLE else "one node can stop all"
            problem = f"has {name} {found}" if found else f"will not tell its {name}"
            log.warning(f"Redis {problem}; unless it is {value}, {risk}", extra={"node": node})
