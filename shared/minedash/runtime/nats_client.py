"""A NATS connection that never gives up."""

import logging
import ssl
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import nats.errors
from nats.aio.client import Client

from minedash.runtime.metrics import BUS_ERRORS
from minedash.runtime.settings import ServiceSettings

log = logging.getLogger(__name__)


async def connect(bus: Client, name: str, settings: ServiceSettings) -> None:
    """Return once connected, however long NATS takes to come up."""
    last_fault = ""

    async def on_error(error: Exception) -> None:
        nonlocal last_fault
        BUS_ERRORS.inc()
        if repr(error) != last_fault:
            last_fault = repr(error)
            log.warning("NATS fault", extra={"error": last_fault})

    async def on_reconnect() -> None:
        nonlocal last_fault
        last_fault = ""
        log.info("NATS is back")

    # nats-py does not undo percent-encoding, so the credentials are handed over apart.
    url = urlsplit(settings.nats_url.get_secret_value())
    user = unquote(url.username) if url.username else None
    password = unquote(url.password) if url.password else None
    ca_file = settings.nats_ca_file
    await bus.connect(
        f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        name=f"minedash-{name}",
        user=user if password else None,
        password=password,
        token=None if password else user,
        tls=ssl.create_default_context(cafile=ca_file) if ca_file else None,
        error_cb=on_error,
        reconnected_cb=on_reconnect,
        max_reconnect_attempts=-1,
        reconnect_time_wait=0.25,  # type: ignore[arg-type]
        ping_interval=3,
        flush_timeout=1,
    )


async def publish(bus: Client, subject: str, payload: bytes) -> None:
    """Send if NATS is there. Nothing is kept for later: whatever matters is sent again."""
    if bus.is_connected:
        await bus.publish(subject, payload)


async def disconnect(bus: Client) -> None:
    with suppress(nats.errors.Error, OSError):
        if bus.is_connected:
            await bus.flush(timeout=1)
            await bus.close()
