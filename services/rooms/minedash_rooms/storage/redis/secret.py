"""The key for saves and share links, where the operator has set none."""

import secrets
from typing import cast

from redis.asyncio import Redis


async def stored_secret(redis: Redis) -> bytes:
    """The first replica to ask makes it up."""
    await redis.set("minedash:secret", secrets.token_hex(32), nx=True)
    return cast(bytes, await redis.get("minedash:secret"))
