"""The `ShareStore`, in Redis."""

from typing import cast

from redis.asyncio import Redis

from minedash_rooms.storage.redis.client import load_script

SHARE_LIFETIME_S = 30 * 24 * 3600


class RedisShareStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._put = load_script(redis, "share")

    async def put(self, share: str, race: bytes, most: int) -> bool:
        return bool(await self._put(args=[share, race, SHARE_LIFETIME_S, most]))

    async def get(self, share: str) -> bytes | None:
        return cast(bytes | None, await self._redis.get(f"minedash:share:{share}"))
