"""The bus, over a NATS connection that never gives up."""

import logging
import random
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.aio.transport import TcpTransport

from minedash.bus.interface import Responder, Subscriber
from minedash.runtime.metrics import BUS_DROPS, BUS_ERRORS
from minedash.runtime.nats_url import parse_nats_url
from minedash.runtime.settings import ServiceSettings

log = logging.getLogger(__name__)

# For what waits to be sent, and for what waits on each subscription.
MAX_QUEUED_BYTES = 8 * 2**20
_MAX_QUEUED_MESSAGES = 16_384


class NatsClient(Client):
    async def _attempt_reconnect(self) -> None:
        """nats-py first waits for the old server to take what is unsent. A lost one never does."""
        if isinstance(self._transport, TcpTransport) and self._transport._io_writer:
            self._transport._io_writer.transport.abort()
        await super()._attempt_reconnect()


class NatsBus:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._served: list[Subscription] = []

    @property
    def is_connected(self) -> bool:
        return self._client.is_connected

    async def publish(self, subject: str, payload: bytes) -> None:
        if self._client.is_connected and self._has_room():
            await self._client.publish(subject, payload)

    async def subscribe(self, subject: str, subscriber: Subscriber, queue: str = "") -> None:
        async def receive(message: Msg) -> None:
            subscriber(message.data)

        await self._subscribe(subject, queue, receive)

    async def request(self, subject: str, payload: bytes, timeout_s: float) -> bytes | None:
        if not self._has_room():
            return None
        try:
            return (await self._client.request(subject, payload, timeout=timeout_s)).data
        except nats.errors.Error:
            return None

    async def serve(self, subject: str, responder: Responder, *, hear_all: bool = False) -> None:
        async def receive(message: Msg) -> None:
            await responder(message.data, partial(self.publish, message.reply))

        self._served.append(await self._subscribe(subject, "" if hear_all else "workers", receive))

    async def stop_serving(self) -> None:
        """Leave new requests to the other replicas. Those that have arrived are still taken."""
        for subscription in self._served:
            await subscription.drain()  # type: ignore[no-untyped-call]

    async def _subscribe(
        self, subject: str, queue: str, receive: Callable[[Msg], Awaitable[None]]
    ) -> Subscription:
        return await self._client.subscribe(
            subject,
            queue=queue,
            cb=receive,
            pending_msgs_limit=_MAX_QUEUED_MESSAGES,
            pending_bytes_limit=MAX_QUEUED_BYTES,
        )

    def _has_room(self) -> bool:
        """nats-py's own limit holds only while it is reconnecting."""
        if self._client.pending_data_size < MAX_QUEUED_BYTES:
            return True
        BUS_DROPS.labels("outgoing").inc()
        return False


async def connect(client: Client, name: str, settings: ServiceSettings) -> None:
    """Return once connected, however long NATS takes to come up."""
    last_fault = ""

    async def on_error(error: Exception) -> None:
        nonlocal last_fault
        BUS_ERRORS.inc()
        if isinstance(error, nats.errors.SlowConsumerError):
            BUS_DROPS.labels("incoming").inc()
        if repr(error) != last_fault:
            last_fault = repr(error)
            log.warning("NATS fault", extra={"error": last_fault})

    async def on_reconnect() -> None:
        nonlocal last_fault
        last_fault = ""
        server = client.connected_url
        log.info("NATS is back", extra={"server": server and server.netloc})

    servers = parse_nats_url(settings.nats_url.get_secret_value())
    ca_file = settings.nats_ca_file
    await client.connect(
        # Shuffled once, to spread the services, and then taken in turn, so that a server which
        # has just failed is tried last.
        random.sample(servers.urls, len(servers.urls)),
        dont_randomize=True,
        name=f"minedash-{name}",
        user=servers.user,
        password=servers.password,
        token=servers.token,
        tls=ssl.create_default_context(cafile=ca_file) if ca_file else None,
        error_cb=on_error,
        reconnected_cb=on_reconnect,
        max_reconnect_attempts=-1,
        reconnect_time_wait=0.25,  # type: ignore[arg-type]
        # A server that goes silent, as a lost machine does, is left after 2 to 3 s.
        ping_interval=1,
        flush_timeout=1,
    )


async def disconnect(client: Client) -> None:
    with suppress(nats.errors.Error, OSError):
        if client.is_connected:
            await client.flush(timeout=1)
            await client.close()
