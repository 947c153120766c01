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

from prometheus_client import Counter, Gauge
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import REFUSALS
from minedash_gateway import frames
from minedash_gateway.origin import origin_is_allowed
from minedash_gateway.session import Gateway, Session
from minedash_gateway.traffic.pacer import Pacer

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
# One read can hold 40,000 frames. It is parsed in slices, each of which counts as at least one.
_SLICE_BYTES = 1024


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
            socket.close(CloseCode.SERVICE_RESTART)


class Socket(asyncio.Protocol):
    _transport: asyncio.Transport
    _take_extra_frame: Callable[[], None]

    def __init__(self, gateway: Gateway, open_sockets: set["Socket"]) -> None:
        self._gateway, self._open_sockets = gateway, open_sockets
        self._wire = ServerProtocol(max_size=_OVERSIZE_FACTOR * gateway.settings.max_message_bytes)
        self._session: Session | None = None
        self._on_loss = ExitStack()
        self._pacer = Pacer()
        self._frames_left: float = _FIRST_FRAMES
        self._message = b""
        self._message_is_text = False
        self._unparsed_bytes = 0
        """Never less than the parser holds of an unfinished frame, so 0 means between frames."""
        self._silence_s = 0.0
        """Counted in rounds, so that a stall of our own is not held against the client."""
        self._pinged = False
        self._blocked_since: float | None = None
        self._closing_since: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        limit = self._gateway.settings.max_outbox_bytes
        self._transport.set_write_buffer_limits(min(limit, _BLOCKED_PAST_BYTES))
        self._open_sockets.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_sockets.discard(self)
        self._on_loss.close()
        # Reference cycles would keep a dead socket's memory until a full collection, which is rare.
        self._session = None
        self._wire.parser.close()

    def pause_writing(self) -> None:
        self._blocked_since = time.monotonic()

    def resume_writing(self) -> None:
        self._blocked_since = None

    def data_received(self, data: bytes) -> None:
        self._silence_s, self._pinged = 0.0, False
        is_between_messages = not (self._unparsed_bytes or self._message or self._closing_since)
        if not self._session:
            self._parse_handshake(data)
        elif (
            is_between_messages
            and self._frames_left >= 1
            and (message := frames.lone_short_text(data))
            and message.isascii()
        ):
            self._frames_left -= 1
            self._session.receive(message, time.monotonic())
        else:
            self._parse_frames(self._session, data)

    def send(self, message: bytes) -> None:
        if self._closing_since is None:
            pacer = self._pacer
            pacer.credit -= len(message)
            if pacer.credit > 0:
                self._write(frames.text_frame(message))
            else:
                self._write(pacer.send(message, time.monotonic()))

    def tell_if_admitted(self, message: bytes) -> None:
        if self._session:
            self._session.tell_if_admitted(message)

    def close(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if self._wire.state is State.OPEN:
            self._wire.send_close(code)
            self._closing_since = time.monotonic()
            self._flush()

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
        elif silence >= 0.5 and not self._pinged and self._wire.state is State.OPEN:
            self._pinged = True
            self._write(self._pacer.ping(now))
        elif self._session:
            self._session.check_deadline(now)

    def _parse_handshake(self, data: bytes) -> None:
        """uvicorn hands over the whole request, and nothing after it."""
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if isinstance(event, Request):
                self._shake_hands(event)
        self._flush()

    def _parse_frames(self, session: Session, data: bytes) -> None:
        self._unparsed_bytes += len(data)
        try:
            for start in range(0, len(data), _SLICE_BYTES):
                self._wire.receive_data(data[start : start + _SLICE_BYTES])
                events = cast(list[Frame], self._wire.events_received())
                if not events:
                    self._count_frame()
                for frame in events:
                    self._count_frame()
                    self._take_frame(session, frame)
                if self._wire.eof_sent:
                    break
        except RefusalError as refusal:
            if self._wire.state is State.OPEN:
                session.turn_away(refusal)
            self._transport.pause_reading()
        except UnicodeDecodeError:
            self._wire.fail(CloseCode.INVALID_DATA, "invalid UTF-8")
        self._flush()

    def _count_frame(self) -> None:
        if self._frames_left >= 1:
            self._frames_left -= 1
        else:
            self._take_extra_frame()

    def _take_frame(self, session: Session, frame: Frame) -> None:
        self._unparsed_bytes -= frames.least_bytes_taken(frame)
        if frame.opcode in DATA_OPCODES:
            if frame.opcode is not Opcode.CONT:
                self._message_is_text = frame.opcode is Opcode.TEXT
            self._message += frame.data
            if frame.fin:
                message, self._message = self._message, b""
                if self._message_is_text:
                    message.decode()  # Only to check it.
                session.receive(message, time.monotonic())
        elif frame.opcode is Opcode.PONG and self._wire.state is State.OPEN:
            self._write(self._pacer.pong(bytes(frame.data), time.monotonic()))

    def _shake_hands(self, request: Request) -> None:
        gateway, header = self._gateway, request.headers.get_all
        hosts = header("Host") + header("X-Forwarded-Host")
        if request.path.partition("?")[0] != "/ws":
            response = self._wire.reject(HTTPStatus.NOT_FOUND, "The WebSocket is at /ws.\n")
        elif not origin_is_allowed(",".join(header("Origin")), hosts, gateway.settings):
            REFUSALS.labels("bad_origin").inc()
            response = self._wire.reject(HTTPStatus.FORBIDDEN, "That origin is not allowed.\n")
        else:
            response = self._wire.accept(request)
        self._wire.send_response(response)
        self._flush()
        if self._wire.state is not State.OPEN:
            return

        peer = self._transport.get_extra_info("peername")
        address = gateway.limits.address_of(peer[0] if peer else "", header("X-Forwarded-For"))
        self._take_extra_frame = gateway.limits.extra_frames(address)
        session = self._session = Session(gateway, address, self, time.monotonic())
        self._on_loss.callback(session.close)
        try:
            self._on_loss.enter_context(gateway.limits.connection(address))
        except RefusalError as refusal:
            session.turn_away(refusal)

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            if data:
                self._write(data)
            else:
                self._closing_since = time.monotonic()
                self._transport.close()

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
