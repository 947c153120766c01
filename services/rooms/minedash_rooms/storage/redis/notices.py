"""What an operator has set for every replica: the notice that players see, and the drain."""

import orjson

from minedash.protocol.server import Notice
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient


async def read_notice(redis: RedisClient) -> Notice | None:
    stored = await redis.call(keys.NOTICE, ("GET", keys.NOTICE))
    return orjson.loads(stored) if stored else None


async def write_notice(redis: RedisClient, notice: Notice | None, seconds: int) -> None:
    write = ("SET", orjson.dumps(notice), "EX", seconds) if notice else ("DEL",)
    await redis.call(keys.NOTICE, scripts.WRITE([keys.NOTICE], *write), durable=True)


async def read_draining(redis: RedisClient) -> bool:
    return bool(await redis.call(keys.DRAINING, ("EXISTS", keys.DRAINING)))


async def write_draining(redis: RedisClient, draining: bool) -> None:
    write = ("SET", "1") if draining else ("DEL",)
    await redis.call(keys.DRAINING, scripts.WRITE([keys.DRAINING], *write), durable=True)
