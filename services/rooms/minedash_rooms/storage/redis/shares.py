"""The `ShareStore`, in Redis."""

import asyncio

from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.server import is_nearly_full
from minedash_rooms.storage.store import SHARE_LIFETIME_S

_MAX_CONNECTIONS = 8


class RedisShareStore:
    def __init__(self, redis: RedisClient, max_bytes: int) -> None:
        self._redis, self._max_bytes = redis, max_bytes
        self._connections = asyncio.Semaphore(_MAX_CONNECTIONS)

    async def put(self, share: str, race: bytes, most: int) -> bool:
        redis, key = self._redis, keys.share(share)
        # In a cluster the race and the count are on different nodes. Counting comes first, so that
        # a fault between the two leaves too much counted rather than too much stored.
        reserve = scripts.RESERVE_SHARE(
            [keys.SHARE_EXPIRIES, keys.SHARE_SIZES],
            *(share, len(race), SHARE_LIFETIME_S, most, self._max_bytes),
        )
        async with self._connections:
            if await is_nearly_full(redis, key) or not await redis.call(keys.SHARE_SIZES, reserve):
                return False
            await redis.call(key, ("SET", key, race, "EX", SHARE_LIFETIME_S), durable=True)
        return True

    async def get(self, share: str) -> bytes | None:
        key = keys.share(share)
        async with self._connections:
            race: bytes | None = await self._redis.call(key, ("GET", key))
        return race
