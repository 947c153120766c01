"""The WebSocket endpoint: a reader and a writer for each socket, and one watch on deadlines."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import WebSocket, WebSocketDisconnect
from prometheus_client import Gauge
from starlette.datastructures import Headers

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import REFUSALS
from minedash_gateway.outbox import Outbox
from minedash_gateway.session import Edge, Session
from minedash_gateway.settings import Settings

CONNECTIONS = Gauge("minedash_connections", "Open WebSockets")


class Sockets:
    def __init__(self, edge: Edge) -> None:
        self._edge = edge
        self._sessions: set[Session] = set()
        CONNECTIONS.set_function(lambda: len(self._sessions))

    async def keep_deadlines(self) -> None:
        """One timer for all sockets costs far less than one for each message."""
        while True:
            await asyncio.sleep(1)
            now = time.monotonic()
            for session in list(self._sessions):
                session.check_deadlines(now)

    async def serve(self, websocket: WebSocket) -> None:
        edge = self._edge
        if not origin_is_allowed(websocket.headers, edge.settings):
            REFUSALS.labels("bad_origin").inc()
            await websocket.close()
            return
        address = edge.limits.address_of(websocket.client.host if websocket.client else None)
        with suppress(TimeoutError, WebSocketDisconnect):
            await websocket.accept()
            async with asyncio.timeout(None) as patience:
                outbox = Outbox(edge.settings.max_outbox_bytes, lambda: patience.reschedule(0))
                session = Session(edge, address, outbox)
                try:
                    with edge.limits.connection(address):
                        await self._converse(websocket, session)
                except RefusalError as refusal:
                    session.turn_away(refusal)
                    await _write(websocket, outbox)

    async def _converse(self, websocket: WebSocket, session: Session) -> None:
        writer = asyncio.create_task(_write(websocket, session.outbox))
        self._sessions.add(session)
        try:
            while (event := await websocket.receive())["type"] == "websocket.receive":
                text = event.get("text")
                session.receive(event["bytes"] if text is None else text.encode())
        finally:
            self._sessions.remove(session)
            session.close()
            writer.cancel()


async def _write(websocket: WebSocket, outbox: Outbox) -> None:
    # uvicorn raises RuntimeError for a send after it has closed the socket itself.
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await outbox.drain_into(websocket.send)


def origin_is_allowed(headers: Headers, settings: Settings) -> bool:
    """Browsers say which site a socket is opened from. Other clients say nothing, and may pass."""
    origin = headers.get("origin", "").lower()
    if not origin:
        return True
    listed = [*settings.allowed_origins, settings.public_url or ""]
    if any(url.startswith(f"{origin}/") for url in listed):
        return True
    try:
        site = urlsplit(origin)
    except ValueError:
        return False
    # Some proxies pass the host on without its port.
    hosts = {headers.get(name, "").lower() for name in ("host", "x-forwarded-host")} - {""}
    return site.netloc in hosts or site.hostname in hosts
