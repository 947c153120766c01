"""The connection to Redis, and the scripts that run there."""

from importlib.resources import files

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript

TIMEOUT_S = 2


def open_redis(url: str) -> Redis:
    # No retries: a commit whose answer was lost must be reported, not run again.
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=32,
        timeout=TIMEOUT_S,
        socket_timeout=TIMEOUT_S,
        socket_connect_timeout=TIMEOUT_S,
        retry=Retry(NoBackoff(), 0),
    )
    return Redis.from_pool(pool)


def load_script(redis: Redis, *parts: str) -> AsyncScript:
    folder = files("minedash_rooms.storage.redis")
    return AsyncScript(redis, "\n".join((folder / f"{part}.lua").read_text() for part in parts))
