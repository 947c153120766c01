"""Wires the rooms service together."""

import asyncio
import logging
import time
from contextlib import aclosing, suppress
from random import SystemRandom

from redis import RedisError

from minedash.runtime.clock import SystemClock
from minedash.runtime.service import Service, StartError, run_service
from minedash_rooms.admin.notices import Notices
from minedash_rooms.admin.service import serve_admin
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.replica import Replica
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.layout import ensure_layout
from minedash_rooms.storage.redis.secret import keep_secret_stored, stored_secret
from minedash_rooms.storage.redis.server import warn_of_unsafe_settings
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.tables.calendar import Calendar
from minedash_rooms.tables.service import Tables

log = logging.getLogger(__name__)


def main() -> None:
    run_service("rooms", Settings, serve)


async def serve(service: Service, settings: Settings) -> None:
    service.ready_when("redis", lambda: False)
    redis = RedisClient(settings.redis_url.get_secret_value(), settings.redis_replicas)
    async with aclosing(redis):
        if secret := await _wait_for_redis(redis, settings, service.stopping):
            try:
                await _run_replica(service, settings, redis, secret)
            except* StartError as errors:
                error: BaseException = errors
                while isinstance(error, BaseExceptionGroup):
                    error = error.exceptions[0]
                raise error from None


async def _run_replica(
    service: Service, settings: Settings, redis: RedisClient, secret: bytes
) -> None:
    cipher, store = Cipher(secret), RedisShardStore(redis)
    shares = Shares(RedisShareStore(redis, settings.max_share_bytes), cipher, settings)
    calendar = Calendar(settings.daily_timezone, time.time)
    tables = Tables(RedisTableStore(redis, settings.max_share_bytes), calendar, settings)
    clock, rng = SystemClock(), SystemRandom()
    replica = Replica(service.bus, store, clock, rng, cipher, shares, tables, settings, service.lag)
    service.ready_when("redis", lambda: replica.store_health.is_healthy)
    await shares.serve(service.bus)
    await tables.serve(service.bus)
    notices = Notices(redis, replica.admission)
    await notices.check_drain()
    await serve_admin(service.bus, redis, notices, calendar, settings)
    async with asyncio.TaskGroup() as group:
        background = [
            group.create_task(notices.follow_drain()),
            group.create_task(redis.follow_failovers()),
            group.create_task(warn_of_unsafe_settings(redis, settings.redis_replicas)),
        ]
        if not settings.secret:
            background.append(group.create_task(keep_secret_stored(redis, secret, cipher)))
        await replica.run(service.stopping)
        for task in background:
            task.cancel()


async def _wait_for_redis(
    redis: RedisClient, settings: Settings, stopping: asyncio.Event
) -> bytes | None:
    """The key for saves, once Redis has today's layout. None if told to stop first."""
    last_fault = ""
    while not stopping.is_set():
        await redis.find_servers()
        try:
            await ensure_layout(redis)
            if settings.secret:
                return settings.secret.get_secret_value().encode()
            return await stored_secret(redis)
        except RedisError as error:
            if str(error) != last_fault:
                last_fault = str(error)
                log.warning("waiting for Redis", extra={"error": last_fault})
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), 0.25)
    return None
