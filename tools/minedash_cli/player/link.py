"""A WebSocket to the gateway that opens itself again whenever it drops or goes quiet."""

import asyncio
import contextlib
import random
import resource
from collections.abc import Callable
from time import monotonic
from urllib.parse import urlsplit

from picows import WSCloseCode, WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

CONNECT_TIMEOUT_S = 5.0
FIRST_RETRY_S = 0.1
LONGEST_RETRY_S = 1.0
PING_AFTER_S = 5.0
PONG_WITHIN_S = 4.0
SPARE_FILES = 64

_TEXT, _CONTINUATION, _CLOSE = WSMsgType.TEXT, WSMsgType.CONTINUATION, WSMsgType.CLOSE
_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


class UnreachableError(ConnectionError):
    """The gateway could not be reached, or never answered."""


def socket_url(address: str) -> str:
    """The socket of the gateway at `address`, which may lack a scheme or have a path prefix."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(f"{address!r} is not an http:// or https:// address.")
    base = parts.path.rstrip("/").removesuffix("/ws")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{base}/ws"


def allow_sockets(count: int) -> None:
    """Raise this process's limit on open files, if it is too low for so many sockets."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = count + SPARE_FILES
    if soft != resource.RLIM_INFINITY and soft < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
        except (ValueError, OSError, OverflowError):
            raise OSError(
                f"{count:,} connections need {needed:,} open files, more than this system allows. "
                "Raise the limit that `ulimit -Hn` shows."
            ) from None


class GatewaySocket(WSListener):
    """Calls back straight from the socket's read, with no task or queue in between."""

    def __init__(
        self,
        url: str,
        on_open: Callable[[], None],
        on_text: Callable[[bytes], None],
        on_drop: Callable[[], None],
    ) -> None:
        self.url = socket_url(url)
        self.failure: str | None = None
        """Why the latest attempt to connect failed."""
        self.retry_s = FIRST_RETRY_S
        """The least wait before the next attempt."""
        self._on_open, self._on_text, self._on_drop = on_open, on_text, on_drop
        self._transport: WSTransport | None = None
        self._task: asyncio.Task[None] | None = None
        self._fragments = b""
        self._heard = False
        self._heard_at = 0.0
        self._pinged_at: float | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._stay_connected())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        if transport := self._transport:
            self._transport = None
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()

    async def stopped(self) -> None:
        """Wait for the end, and raise whatever a callback raised."""
        if self._task:
            await asyncio.wait([self._task])
            if not self._task.cancelled():
                self._task.result()

    def drop(self) -> None:
        if self._transport:
            self._transport.disconnect(graceful=False)

    def send(self, text: bytes) -> bool:
        if self._transport:
            self._transport.send(_TEXT, text)
        return self._transport is not None

    def check_alive(self, now: float) -> None:
        """Call about once a second. A socket whose traffic is being dropped never closes."""
        if self._heard or not self._transport:
            self._heard, self._heard_at, self._pinged_at = False, now, None
        elif self._pinged_at is None:
            if now - self._heard_at >= PING_AFTER_S:
                self._pinged_at = now
                self.send(b'{"type":"ping"}')
        elif now - self._pinged_at >= PONG_WITHIN_S:
            self.drop()

    async def _stay_connected(self) -> None:
        while True:
            try:
                async with asyncio.timeout(CONNECT_TIMEOUT_S):
                    transport, _ = await ws_connect(
                        lambda: self, self.url, max_redirects=0, read_buffer_init_size=4096
                    )
            except (OSError, WSError) as error:
                self.failure = str(error) or "no answer"
            else:
                with contextlib.suppress(OSError, WSError):
                    await transport.wait_disconnected()
                self.failure = "the connection was closed"
            self._on_drop()
            # Jitter keeps a crowd from coming back all at once.
            await asyncio.sleep(self.retry_s * random.uniform(1, 1.5))
            self.retry_s = min(self.retry_s * 2, LONGEST_RETRY_S)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport, self._fragments, self.failure = transport, b"", None
        self._heard_at, self._pinged_at = monotonic(), None
        self._on_open()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._heard = True
        kind = frame.msg_type
        if transport is not self._transport:
            return
        if kind is _TEXT and frame.fin:
            self._on_text(frame.get_payload_as_bytes())
        elif kind is _TEXT or kind is _CONTINUATION:
            self._fragments += frame.get_payload_as_bytes()
            if frame.fin:
                text, self._fragments = self._fragments, b""
                self._on_text(text)
        elif kind is _CLOSE:
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if transport is self._transport:
            self._transport = None


Link = GatewaySocket
"""Its name in release 1.0."""
