"""The one way into a replica's rooms: whatever happens becomes a callback for one of its turns."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minedash.protocol.errors import RefusalError
from minedash.runtime.clock import Clock
from minedash_rooms import metrics

log = logging.getLogger(__name__)

T = TypeVar("T")
Callback = Callable[[], None]

_MAX_REQUEST_BYTES = 2 * 1024 * 1024
_MAX_JOBS = 10_000
# However long the backlog, commits and renewals get their chance this often.
_TURN_S = 0.01
_SLACK_S = 0.01


class Inbox:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._callbacks: deque[tuple[Callback, int]] = deque()
        self._delayed: deque[tuple[float, Callback]] = deque()
        self._request_bytes = 0
        self._arrived = asyncio.Event()
        self._jobs: set[asyncio.Task[None]] = set()

    def post(self, callback: Callback, size: int = 0) -> None:
        self._callbacks.append((callback, size))
        self._request_bytes += size
        self._arrived.set()

    def post_requests(self, callback: Callback, size: int) -> None:
        """These are dropped when too many are waiting: whatever matters is sent again."""
        if self._request_bytes + size > _MAX_REQUEST_BYTES or len(self._jobs) >= _MAX_JOBS:
            metrics.DROPPED_BATCHES.inc()
        else:
            self.post(callback, size)

    def post_delayed(self, callback: Callback, delay_s: float) -> None:
        """Join a turn that happens anyway, if one comes soon enough after the delay.

        These are kept in the order that they were posted, so all must use the same delay.
        """
        self._delayed.append((self._clock.now() + delay_s, callback))

    def wake(self) -> None:
        """Have a turn, even with no callbacks."""
        self._arrived.set()

    def run_job(self, job: Awaitable[T], then: Callable[[T | RefusalError], None]) -> None:
        """Do slow work outside the turns, and bring its result back into one."""

        async def run() -> None:
            result: T | RefusalError
            try:
                result = await job
            except RefusalError as refusal:
                result = refusal
            except Exception:
                log.exception("job failed")
                result = RefusalError("internal")
            self.post(lambda: then(result))

        task = asyncio.create_task(run())
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)

    async def wait_for_turn(self) -> None:
        if self._callbacks or self._arrived.is_set():
            await self._clock.sleep(0)
        elif self._delayed:
            timer = self._clock.call_later(
                self._delayed[0][0] + _SLACK_S - self._clock.now(), self.wake
            )
            await self._arrived.wait()
            timer.cancel()
        else:
            await self._arrived.wait()
        self._arrived.clear()

    def run_turn(self) -> None:
        started_at = self._clock.now()
        while self._delayed and self._delayed[0][0] <= started_at:
            self._callbacks.append((self._delayed.popleft()[1], 0))
        while self._callbacks and self._clock.now() - started_at < _TURN_S:
            callback, size = self._callbacks.popleft()
            self._request_bytes -= size
            try:
                callback()
            except Exception:
                log.exception("callback failed")
