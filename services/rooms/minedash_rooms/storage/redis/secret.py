"""The key for saves and share links, where the operator has set none."""

import asyncio
import logging
import secrets
from contextlib import suppress

from redis import RedisError

from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient

log = logging.getLogger(__name__)

_CHECK_S = 2


async def stored_secret(redis: RedisClient) -> bytes:
    """The first replica to ask makes it up."""
    made_up = secrets.token_hex(32).encode()
    return await _set_default(redis, made_up) or made_up


async def restored_secrets(redis: RedisClient) -> list[bytes]:
    """Those of the servers whose backups have been restored here."""
    found: list[bytes] = await redis.call(
        keys.RESTORED_SECRETS, ("SMEMBERS", keys.RESTORED_SECRETS)
    )
    return found


async def keep_secret_stored(redis: RedisClient, secret: bytes, cipher: Cipher) -> None:
    """A save that is made under a key which Redis lacks would not open after a restart."""
    while True:
        with suppress(RedisError):
            stored = await _set_default(redis, secret)
            if stored is None:
                log.error("Redis had lost the key for saves; it has been put back")
            elif stored != secret:
                log.error("Redis has another key for saves; that one is used from now on")
                cipher.change_secret(secret := stored)
            cipher.accept_restored(await restored_secrets(redis))
        await asyncio.sleep(_CHECK_S)


async def _set_default(redis: RedisClient, secret: bytes) -> bytes | None:
    before: bytes | None = await redis.call(keys.SECRET, scripts.SET_DEFAULT([keys.SECRET], secret))
    return before
