"""What waits to be written to one socket. A reader that falls behind is dropped, not waited for."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from prometheus_client import Counter
from starlette.types import Send

SLOW_READERS = Counter("minedash_slow_readers_total", "Sockets dropped for not reading")

_CLOSE_NORMAL = 1000


class Outbox:
    def __init__(self, max_bytes: int, hang_up: Callable[[], None]) -> None:
        self._max_bytes, self._hang_up = max_bytes, hang_up
        self._queue: deque[bytes] = deque()
        self._bytes = 0
        self._closing = False
        self._sending_since: float | None = None
        self._wake: asyncio.Future[None] | None = None

    def put(self, message: bytes) -> None:
        if self._closing:
            return
        self._bytes += len(message)
        if self._bytes > self._max_bytes:
            self._drop_slow_reader()
            return
        self._queue.append(message)
        if self._wake and not self._wake.done():
            self._wake.set_result(None)

    def put_last(self, message: bytes) -> None:
        self.put(message)
        self._closing = True

    def check_deadline(self, now: float, timeout_s: float) -> None:
        if self._sending_since is not None and now - self._sending_since > timeout_s:
            self._drop_slow_reader()

    async def drain_into(self, send: Send) -> None:
        loop = asyncio.get_running_loop()
        while True:
            while self._queue:
                message = self._queue.popleft()
                self._bytes -= len(message)
                self._sending_since = time.monotonic()
                await send({"type": "websocket.send", "text": message.decode()})
            if self._closing:
                await send({"type": "websocket.close", "code": _CLOSE_NORMAL})
                return
            self._sending_since = None
            self._wake = loop.create_future()
            await self._wake

    def _drop_slow_reader(self) -> None:
        SLOW_READERS.inc()
        self._closing, self._sending_since = True, None
        self._queue.clear()
        self._hang_up()
