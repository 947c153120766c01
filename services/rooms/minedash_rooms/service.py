"""Wires the rooms service together."""

import asyncio
import logging
from contextlib import suppress

from redis import RedisError

from minedash.runtime.service import Service, run_service
from minedash_rooms.admission import Admission
from minedash_rooms.errands import Errands
from minedash_rooms.inbox import Inbox
from minedash_rooms.replica import Replica
from minedash_rooms.router import Router
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import Store

log = logging.getLogger(__name__)


def main() -> None:
    run_service("rooms", Settings, serve)


async def serve(service: Service, settings: Settings) -> None:
    service.ready_when("redis", lambda: False)
    store = Store(settings.redis_url.get_secret_value())
    if secret := await _secret(store, settings, service.stopping):
        cipher, inbox, admission = Cipher(secret), Inbox(), Admission(settings, service.lag)
        errands = Errands(service.bus, store, cipher, settings.max_shares)
        router = Router(inbox, errands, cipher, admission)
        replica = Replica(service.bus, store, cipher, inbox, router, admission)
        service.ready_when("redis", lambda: replica.store_is_healthy)
        await errands.serve_shares()
        await replica.run(service.stopping)
    await store.close()


async def _secret(store: Store, settings: Settings, stopping: asyncio.Event) -> bytes | None:
    """Waits for Redis if need be. None if told to stop first."""
    if settings.secret:
        return settings.secret.get_secret_value().encode()
    last_fault = ""
    while not stopping.is_set():
        try:
            return await store.secret()
        except RedisError as error:
            if str(error) != last_fault:
                last_fault = str(error)
                log.warning("waiting for Redis", extra={"error": last_fault})
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), 0.25)
    return None
