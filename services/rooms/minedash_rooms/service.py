"""Wires the rooms service together."""

import asyncio
import logging
from contextlib import aclosing, suppress
from random import SystemRandom

from redis import RedisError
from redis.asyncio import Redis

from minedash.runtime.clock import SystemClock
from minedash.runtime.service import Service, run_service
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.replica import Replica
from minedash_rooms.routing.admission import Admission
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.redis.client import open_redis
from minedash_rooms.storage.redis.secret import stored_secret
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.redis.shares import RedisShareStore

log = logging.getLogger(__name__)


def main() -> None:
    run_service("rooms", Settings, serve)


async def serve(service: Service, settings: Settings) -> None:
    service.ready_when("redis", lambda: False)
    redis = open_redis(settings.redis_url.get_secret_value())
    async with aclosing(redis), aclosing(RedisShardStore(redis)) as store:
        if secret := await _secret(redis, settings, service.stopping):
            bus, cipher, admission = service.bus, Cipher(secret), Admission(settings, service.lag)
            shares = Shares(RedisShareStore(redis), cipher, settings.max_shares)
            replica = Replica(bus, store, SystemClock(), SystemRandom(), cipher, shares, admission)
            service.ready_when("redis", lambda: replica.store_is_healthy)
            await shares.serve(bus)
            await replica.run(service.stopping)


async def _secret(redis: Redis, settings: Settings, stopping: asyncio.Event) -> bytes | None:
    """Waits for Redis if need be. None if told to stop first."""
    if settings.secret:
        return settings.secret.get_secret_value().encode()
    last_fault = ""
    while not stopping.is_set():
        try:
            return await stored_secret(redis)
        except RedisError as error:
            if str(error) != last_fault:
                last_fault = str(error)
                log.warning("waiting for Redis", extra={"error": last_fault})
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), 0.25)
    return None
