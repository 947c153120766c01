"""The WebSocket endpoint, as the protocol that uvicorn hands upgraded connections to.

Going through ASGI would cost two tasks a socket, and a queue and a wake-up for every message in
each direction. Here a message is one call, and the transport's buffer is the socket's outbox.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from http import HTTPStatus
from typing import cast

from picows import WSCloseCode, WSMsgType, WSTransport, WSUpgradeRequest, WSUpgradeResponse
from prometheus_client import Counter, Gauge

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import REFUSALS
from minedash_gateway.origin import origin_is_allowed
from minedash_gateway.session import Gateway, Session
from minedash_gateway.traffic.frames import pong_frame, text_frame
from minedash_gateway.traffic.pacer import Pacer
from minedash_gateway.traffic.parser import TEXT, Parser

CONNECTIONS = Gauge("minedash_connections", "Open WebSockets")
SLOW_READERS = Counter("minedash_slow_readers_total", "Connections dropped for not reading")

_ROUND_S = 0.5
_CLOSING_TIMEOUT_S = 2
_BLOCKED_PAST_BYTES = 64 * 1024
# An oversized message gets a sentence up to this many times the limit, and close code 1009 beyond.
_OVERSIZE_FACTOR = 16
# Refusing a message costs as much as taking it, and pings and fragments are no messages at all. So
# frames are counted too. Each socket has enough of its own for ordinary play, at this part of its
# allowance of actions. Further frames come out of its address's, and with none left it is closed.
_ORDINARY_PLAY = 0.2
_FIRST_FRAMES = 16


class Sockets:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._open: set[Socket] = set()
        CONNECTIONS.set_function(lambda: len(self._open))

    def protocol(self, **_uvicorn_state: object) -> "Socket":
        return Socket(self._gateway, self._open)

    async def keep_deadlines(self) -> None:
        """One timer for all sockets costs far less than one for each."""
        while True:
            await asyncio.sleep(_ROUND_S)
            now = time.monotonic()
            for socket in list(self._open):
                socket.check_deadlines(now)

    def tell_everyone(self, message: bytes) -> None:
        for socket in list(self._open):
            socket.tell_if_admitted(message)

    def close_all(self) -> None:
        for socket in list(self._open):
            socket.close(WSCloseCode.SERVICE_RESTART)


class Socket(asyncio.Protocol):
    _transport: asyncio.Transport
    _parser: Parser
    _websocket: WSTransport
    _take_extra_frame: Callable[[], None]

    def __init__(self, gateway: Gateway, open_sockets: set["Socket"]) -> None:
        self._gateway, self._open_sockets = gateway, open_sockets
        self._session: Session | None = None
        self._on_loss = ExitStack()
        self._pacer = Pacer()
        self._frames_left: float = _FIRST_FRAMES
        self._silence_s = 0.0
        """Counted in rounds, so that a stall of our own is not held against the client."""
        self._pinged = False
        self._blocked_since: float | None = None
        self._closing_since: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        settings = self._gateway.settings
        self._transport.set_write_buffer_limits(min(settings.max_outbox_bytes, _BLOCKED_PAST_BYTES))
        self._parser = Parser(self._transport, _OVERSIZE_FACTOR * settings.max_message_bytes)
        self._open_sockets.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_sockets.discard(self)
        self._on_loss.close()
        # Reference cycles would keep a dead socket's memory until a full collection, which is rare.
        self._session = None
        self._parser.close()

    def pause_writing(self) -> None:
        self._blocked_since = time.monotonic()

    def resume_writing(self) -> None:
        self._blocked_since = None

    def data_received(self, data: bytes) -> None:
        self._silence_s, self._pinged = 0.0, False
        if self._session:
            self._read_frames(self._session, data)
        else:
            self._shake_hands(data)

    def send(self, message: bytes) -> None:
        if self._closing_since is None:
            pacer = self._pacer
            pacer.credit -= len(message)
            if pacer.credit > 0:
                self._write(text_frame(message))
            else:
                self._write(pacer.send(message, time.monotonic()))

    def tell_if_admitted(self, message: bytes) -> None:
        if self._session:
            self._session.tell_if_admitted(message)

    def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        if self._closing_since is None and not self._transport.is_closing():
            self._closing_since = time.monotonic()
            self._websocket.send_close(code)

    def check_deadlines(self, now: float) -> None:
        settings = self._gateway.settings
        earned = _ORDINARY_PLAY * settings.actions_per_second * _ROUND_S
        self._frames_left = min(self._frames_left + earned, 2 * settings.actions_burst)
        self._silence_s += _ROUND_S
        silence = self._silence_s / settings.silence_timeout_s
        is_blocked = self._blocked_since and now - self._blocked_since > settings.send_timeout_s
        if is_blocked or self._pacer.bytes_behind(now) > settings.max_outbox_bytes:
            self._drop_slow_reader()
        elif silence >= 1 or (
            self._closing_since and now - self._closing_since > _CLOSING_TIMEOUT_S
        ):
            self._transport.abort()
        elif silence >= 0.5 and not self._pinged and self._closing_since is None:
            self._pinged = True
            self._write(self._pacer.ping(now))
        elif self._session:
            self._session.check_deadline(now)

    def _read_frames(self, session: Session, data: bytes) -> None:
        """One read can hold 40,000, so it is parsed in slices. Each counts as at least one."""
        read, now = 0, time.monotonic()
        try:
            while read < len(data):
                count, frames = self._parser.read(data, read)
                read += count
                if self._websocket.is_close_frame_sent and self._closing_since is None:
                    # The parser has met a fault, told the client, and is about to disconnect.
                    self._closing_since, read = now, len(data)
                    self._transport.pause_reading()
                if not frames:
                    self._count_frame()
                for kind, payload in frames:
                    self._count_frame()
                    if kind is TEXT:
                        session.receive(payload, now)
                    else:
                        self._take_other_frame(kind, payload, now)
        except RefusalError as refusal:
            if self._closing_since is None:
                session.turn_away(refusal)
            self._transport.pause_reading()

    def _count_frame(self) -> None:
        if self._frames_left >= 1:
            self._frames_left -= 1
        else:
            self._take_extra_frame()

    def _take_other_frame(self, kind: WSMsgType, payload: bytes, now: float) -> None:
        if kind is WSMsgType.CLOSE:
            self.close()
            self._transport.close()
        elif kind is WSMsgType.PONG and self._closing_since is None:
            self._write(self._pacer.pong(payload, now))
        elif kind is WSMsgType.PING and self._closing_since is None:
            self._write(pong_frame(payload))

    def _shake_hands(self, request: bytes) -> None:
        """uvicorn hands over the whole request, and nothing after it."""
        websocket = self._parser.shake_hands(request, self._answer_request)
        if websocket is None:
            self._closing_since = time.monotonic()
            return

        gateway, self._websocket = self._gateway, websocket
        peer = self._transport.get_extra_info("peername")
        hops = websocket.request.headers.getall("X-Forwarded-For", [])
        address = gateway.limits.address_of(peer[0] if peer else "", hops)
        self._take_extra_frame = gateway.limits.extra_frames(address)
        session = self._session = Session(gateway, address, self, time.monotonic())
        self._on_loss.callback(session.close)
        try:
            self._on_loss.enter_context(gateway.limits.connection(address))
        except RefusalError as refusal:
            session.turn_away(refusal)

    def _answer_request(self, request: WSUpgradeRequest) -> WSUpgradeResponse:
        header, refuse = request.headers.getall, WSUpgradeResponse.create_error_response
        hosts = header("Host", []) + header("X-Forwarded-Host", [])
        response: WSUpgradeResponse = WSUpgradeResponse.create_101_response()
        if request.path.partition(b"?")[0] != b"/ws":
            response = refuse(HTTPStatus.NOT_FOUND, b"The WebSocket is at /ws.\n")
        elif not origin_is_allowed(",".join(header("Origin", [])), hosts, self._gateway.settings):
            REFUSALS.labels("bad_origin").inc()
            response = refuse(HTTPStatus.FORBIDDEN, b"That origin is not allowed.\n")
        return response

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if not data or transport.is_closing():
            return
        if (
            self._blocked_since
            and transport.get_write_buffer_size() > self._gateway.settings.max_outbox_bytes
        ):
            self._drop_slow_reader()
        else:
            transport.write(data)

    def _drop_slow_reader(self) -> None:
        SLOW_READERS.inc()
        self._transport.abort()
