"""The `ShareStore`, in Redis."""

import asyncio

from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.server import is_nearly_full
from minedash_rooms.storage.store import SHARE_LIFETIME_S, TAKEN_DOWN

_MAX_CONNECTIONS = 8


class RedisShareStore:
    def __init__(self, redis: RedisClient, max_bytes: int) -> None:
        self._redis, self._max_bytes = redis, max_bytes
        self._connections = asyncio.Semaphore(_MAX_CONNECTIONS)

    async def put(self, share: str, race: bytes, most: int, keep_s: int = SHARE_LIFETIME_S) -> bool:
        redis, key = self._redis, keys.share(share)
        # In a cluster the race and the count are on different nodes. Counting comes first, so that
        # a fault between the two leaves too much counted rather than too much stored.
        reserve = scripts.RESERVE_SHARE(
            [keys.SHARE_EXPIRIES, keys.SHARE_SIZES],
            *(share, len(race), keep_s, most, self._max_bytes),
        )
        async with self._connections:
            if await is_nearly_full(redis, key) or not await redis.call(keys.SHARE_SIZES, reserve):
                return False
            await redis.call(key, scripts.PUT_SHARE([key], race, keep_s), durable=True)
        return True

    async def get(self, share: str) -> bytes | None:
        key = keys.share(share)
        async with self._connections:
            race: bytes | None = await self._redis.call(key, ("GET", key))
        return race

    async def take_down(self, share: str, until: int) -> None:
        """With its table. `until` is a Unix time."""
        key, table = keys.share(share), keys.challenge_table(share)
        await self._redis.call(
            key, scripts.WRITE([key], "SET", TAKEN_DOWN, "EXAT", until), durable=True
        )
        empty = scripts.EMPTY_SHARE(
            [keys.SHARE_EXPIRIES, keys.SHARE_SIZES, table.runs, table.order], share, until
        )
        await self._redis.call(keys.SHARE_SIZES, empty, durable=True)

    async def forget_takedown(self, share: str) -> None:
        key = keys.share(share)
        await self._redis.call(keys.SHARE_EXPIRIES, ("ZREM", keys.SHARE_EXPIRIES, share))
        await self._redis.call(key, ("DEL", key))
