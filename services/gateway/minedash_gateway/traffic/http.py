"""An HTTP connection, with the limits that uvicorn lacks: in size, in time and in number.

It gathers each request's head itself, and hands uvicorn one whole head at a time, when the turn of
the request's address has come. A WebSocket begins as such a request too.

| State     | Ends with                              | Or else                                   |
|-----------|----------------------------------------|-------------------------------------------|
| reading   | a whole head                           | 431 if it is too large, 408 if too slow   |
| in line   | the address's turn                     | 429 at once, if the line is too long      |
| answering | a whole answer, or the upgrade         | dropped, if the client does not read      |

Behind a trusted proxy, only a whole head says whose it is. Until then the connection counts towards
the gateway's limits, and not towards any address's.
"""

import asyncio
import re
from contextlib import ExitStack
from functools import partial
from typing import Any

from prometheus_client import Gauge
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from minedash.protocol.errors import RefusalError
from minedash_gateway.i18n.languages import LANGUAGE_COOKIE
from minedash_gateway.limits import Address, Limits
from minedash_gateway.routes import refusal_response
from minedash_gateway.settings import Settings
from minedash_gateway.sockets import SLOW_READERS

HTTP_CONNECTIONS = Gauge("minedash_http_connections", "Open connections that are not WebSockets")

MAX_HEAD_BYTES = 32 * 1024
_MAX_HEAD_LINES = 128
_CLOSING_TIMEOUT_S = 2
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_COOKIE = re.compile(rb"\ncookie:[^\n]*", re.IGNORECASE)
_OUR_COOKIE = re.compile(rb"[:; ](%b=[\w-]{1,35})(?![^;\s])" % LANGUAGE_COOKIE.encode())
_FORWARDED_FOR = re.compile(rb"\nx-forwarded-for:([^\r\n]*)", re.IGNORECASE)
_UPGRADE = re.compile(rb"\nupgrade:", re.IGNORECASE)
_BODY = re.compile(rb"\n(transfer-encoding:|content-length:[ \t0]*[1-9])", re.IGNORECASE)
_OF_A_HANDSHAKE = (b"host", b"origin", b"upgrade", b"sec-websocket-", b"x-forwarded-")

# What work costs, in requests for a static file.
_ROUTE_COST, _UPGRADE_COST = 2, 6
_PLAIN_HEAD_BYTES = 1024
_HEAD_BYTES_PER_COST = 64
_ANSWER_BYTES_PER_COST = 8 * 1024


class HttpConnections:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.settings, self.limits = settings, limits
        self.reading: dict[HttpConnection, None] = {}
        """Those that wait for a request, the oldest first."""
        HTTP_CONNECTIONS.set_function(lambda: limits.http_connections.count)

    def protocol(self, **uvicorn_state: Any) -> "HttpConnection":
        return HttpConnection(self, **uvicorn_state)

    def make_room(self) -> None:
        """Connections that say nothing must not keep out one that may."""
        if self.limits.http_connections.is_full and self.reading:
            next(iter(self.reading)).refuse(RefusalError("busy"))


class HttpConnection(HttpToolsProtocol):
    def __init__(self, connections: HttpConnections, **uvicorn_state: Any) -> None:
        super().__init__(**uvicorn_state)
        self._all, self._limits = connections, connections.limits
        self._peer = ""
        self._is_proxy = False
        self._address: Address = None
        self._unread = b""
        self._is_in_line = False
        self._is_last_request = False
        self._place = ExitStack()
        self._half_request: ExitStack | None = None
        """Its place among the sockets."""
        self._timer: asyncio.TimerHandle | None = None
        self._blocked_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._peer = self.client[0] if self.client else ""
        self._is_proxy = self._limits.is_proxy(self._peer)
        self._all.make_room()
        try:
            self._count_under(None if self._is_proxy else self._limits.address_of(self._peer, []))
        except RefusalError as refusal:
            self.refuse(refusal)
        else:
            self._start_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if self in self._all.reading:
            self._read_head()
        self._bound_pipeline()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._is_last_request:
            self.transport.close()
        # Even if it is closing, since that waits for the client to take the rest of the answer.
        self._start_reading()
        if self._unread and not self.transport.is_closing():
            self._read_head()
            self._bound_pipeline()

    def handle_websocket_upgrade(self) -> None:
        if self.flow.write_paused:
            self._drop_slow_reader()
        else:
            self._release()
            # picows takes only half as long a head as we do, and keeps all of it.
            headers = self.scope["headers"]
            self.scope["headers"] = [
                each for each in headers if each[0].startswith(_OF_A_HANDSHAKE)
            ]
            super().handle_websocket_upgrade()

    def pause_writing(self) -> None:
        super().pause_writing()
        timeout_s = self._all.settings.send_timeout_s
        self._blocked_timer = self.loop.call_later(timeout_s, self._drop_slow_reader)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._blocked_timer:
            self._blocked_timer.cancel()

    def refuse(self, refusal: RefusalError) -> None:
        answer = refusal_response(refusal)
        headers = [*self.server_state.default_headers, *answer.raw_headers]
        lines = b"".join(b"%b: %b\r\n" % header for header in headers)
        if not self.transport.is_closing():
            status = STATUS_LINE[answer.status_code]
            self.transport.write(
                b"%b%bconnection: close\r\n\r\n%b" % (status, lines, bytes(answer.body))
            )
        self._release()
        self.transport.close()
        self._timer = self.loop.call_later(_CLOSING_TIMEOUT_S, self.transport.abort)

    def _start_reading(self) -> None:
        self._all.reading[self] = None
        self._timer = self.loop.call_later(self._all.settings.entry_timeout_s, self._time_out)

    def _stop_reading(self) -> None:
        self._all.reading.pop(self, None)
        if self._timer:
            self._timer.cancel()
        if self._half_request:
            self._half_request.close()
            self._half_request = None

    def _read_head(self) -> None:
        self._unset_keepalive_if_required()
        unread = self._unread = self._unread.lstrip(b"\r\n")
        try:
            if end := _END_OF_HEAD.search(unread, 0, MAX_HEAD_BYTES):
                self._unread = unread[end.end() :]
                self._get_in_line(unread[: end.end()])
            elif len(unread) >= MAX_HEAD_BYTES:
                raise RefusalError("too_large")
            elif unread and not unread[:1].isupper():
                # No method begins so. A browser that tries TLS first must hear that at once.
                raise RefusalError("malformed")
            else:
                self._count_half_request()
        except RefusalError as refusal:
            self.refuse(refusal)

    def _bound_pipeline(self) -> None:
        """A client that sends requests ahead must ask again for those that are not answered."""
        if len(self._unread) > (0 if self._is_in_line else MAX_HEAD_BYTES):
            self._unread, self._is_last_request = b"", True
            self.flow.pause_reading()

    def _count_half_request(self) -> None:
        address = None if self._is_proxy else self._address
        self._limits.requests.reserve(address, 1)  # A head may come a byte at a time.
        if not self._half_request:
            self._half_request = ExitStack()
            self._half_request.enter_context(self._limits.connection(address))

    def _get_in_line(self, head: bytes) -> None:
        self._stop_reading()
        if head.count(b"\n") > _MAX_HEAD_LINES:
            raise RefusalError("too_large")
        head = _COOKIE.sub(_only_our_cookie, head)
        if self._is_proxy:
            hops = [value.decode("latin-1") for value in _FORWARDED_FOR.findall(head)]
            self._count_under(self._limits.address_of(self._peer, hops))
        if wait_s := self._limits.requests.reserve(self._address, _cost(head)):
            self._is_in_line = True
            self._timer = self.loop.call_later(wait_s, self._answer, head)
        else:
            self._answer(head)

    def _answer(self, head: bytes) -> None:
        self._is_in_line = False
        if self.transport.is_closing():
            return
        self.app = partial(_charge_for_answer, self.config.loaded_app, self._limits, self._address)
        earlier_cycle = self.cycle
        super().data_received(head)
        if self.cycle is earlier_cycle and self.transport.get_protocol() is self:
            # uvicorn has answered 400, or waits for more, as after the preface of HTTP/2.
            self.refuse(RefusalError("malformed"))
        # No route takes a body, so none is read, and nothing that follows one can be.
        self._is_last_request |= bool(_BODY.search(head))
        if self._is_last_request and self.cycle:
            self.cycle.keep_alive = False

    def _count_under(self, address: Address) -> None:
        self._place.close()
        self._place.enter_context(self._limits.http_connections.hold(address))
        self._address = address

    def _time_out(self) -> None:
        if self.transport.get_write_buffer_size():
            self._drop_slow_reader()
        elif self._half_request:
            self.refuse(RefusalError("entry_timeout"))
        else:
            self._drop()  # Browsers open connections that they never use.

    def _drop_slow_reader(self) -> None:
        SLOW_READERS.inc()
        self._drop()

    def _drop(self) -> None:
        self._release()
        self.transport.abort()

    def _release(self) -> None:
        self._stop_reading()
        self._place.close()
        self._unread = b""
        if self._blocked_timer:
            self._blocked_timer.cancel()


def _only_our_cookie(line: re.Match[bytes]) -> bytes:
    """Other sites on a shared domain set cookies. We do not read those, so they cost nothing."""
    ours = _OUR_COOKIE.search(line[0])
    return b"\ncookie: %b\r" % ours[1] if ours else b""


def _cost(head: bytes) -> float:
    plain = 1 if head.startswith(b"GET /static/") else _ROUTE_COST
    extra = max(len(head) - _PLAIN_HEAD_BYTES, 0) / _HEAD_BYTES_PER_COST
    return (_UPGRADE_COST if _UPGRADE.search(head) else plain) + extra


async def _charge_for_answer(
    app: ASGIApp, limits: Limits, address: Address, scope: Scope, receive: Receive, send: Send
) -> None:
    async def charge_and_send(message: Message) -> None:
        if body := message.get("body"):
            limits.requests.spend(address, len(body) / _ANSWER_BYTES_PER_COST)
        await send(message)

    await app(scope, receive, charge_and_send)
