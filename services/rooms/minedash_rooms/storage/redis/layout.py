"""The version of the keys' layout, and the migration from the one before."""

import logging

import orjson

from minedash.bus.subjects import SHARD_COUNT
from minedash.runtime.service import StartError
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.store import Listing

log = logging.getLogger(__name__)

KEYS_FORMAT = 2


async def ensure_layout(redis: RedisClient) -> None:
    """Marks an empty Redis as ours, migrates older keys, and refuses newer ones."""
    stored = await redis.call(keys.FORMAT, scripts.SET_DEFAULT([keys.FORMAT], KEYS_FORMAT))
    found = int(stored or KEYS_FORMAT)
    if found > KEYS_FORMAT:
        raise StartError(
            "Redis holds the data of a newer version of Mine Dash, and was left as it is. "
            "Upgrade, or use another database."
        )
    if found < KEYS_FORMAT:
        if redis.kind == "cluster":
            raise StartError(
                "The cluster holds keys of release 1.0, and was left as it is. Start this version "
                "on the single Redis first, and copy the keys after that."
            )
        unread = orjson.dumps(tuple(Listing(idle_ms=0, deserted_since=None, vacant=False)))
        migration = scripts.MIGRATE(
            [keys.FORMAT, keys.SHARE_EXPIRIES, keys.SHARE_SIZES],
            unread,
            *map(keys.prefix, range(SHARD_COUNT)),
        )
        await redis.call(keys.FORMAT, migration)
        log.info("keys migrated", extra={"from": found, "to": KEYS_FORMAT})
