"""The bus, over a NATS connection that never gives up."""

import logging
import ssl
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from minedash.bus.interface import Responder, Subscriber
from minedash.runtime.metrics import BUS_ERRORS
from minedash.runtime.settings import ServiceSettings

log = logging.getLogger(__name__)


class NatsBus:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._served: list[Subscription] = []

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def publish(self, subject: str, payload: bytes) -> None:
        if self._client.is_connected:
            await self._client.publish(subject, payload)

    async def subscribe(self, subject: str, subscriber: Subscriber, queue: str = "") -> None:
        async def receive(message: Msg) -> None:
            subscriber(message.data)

        await self._client.subscribe(subject, queue=queue, cb=receive)

    async def request(self, subject: str, payload: bytes, timeout_s: float) -> bytes | None:
        try:
            return (await self._client.request(subject, payload, timeout=timeout_s)).data
        except nats.errors.Error:
            return None

    async def serve(self, subject: str, responder: Responder) -> None:
        async def receive(message: Msg) -> None:
            await responder(message.data, message.respond)

        self._served.append(await self._client.subscribe(subject, queue="workers", cb=receive))

    async def stop_serving(self) -> None:
        """Leave new requests to the other replicas. Those that have arrived are still taken."""
        for subscription in self._served:
            await subscription.drain()  # type: ignore[no-untyped-call]


async def connect(client: Client, name: str, settings: ServiceSettings) -> None:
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
    await client.connect(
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


async def disconnect(client: Client) -> None:
    with suppress(nats.errors.Error, OSError):
        if client.is_connected:
            await client.flush(timeout=1)
            await client.close()
