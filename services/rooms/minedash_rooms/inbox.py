"""The one way into a replica's rooms: whatever happens becomes a callback for its next turn."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minedash.protocol.errors import RefusalError
from minedash.runtime.clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")
Callback = Callable[[], None]

_CAPACITY = 10_000
_SLACK_S = 0.01


class Inbox:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._callbacks: list[Callback] = []
        self._delayed: deque[tuple[float, Callback]] = deque()
        self._waiting_since = 0.0
        self._arrived = asyncio.Event()
        self._jobs: set[asyncio.Task[None]] = set()

    @property
    def full(self) -> bool:
        return len(self._callbacks) + len(self._jobs) >= _CAPACITY

    def post(self, callback: Callback) -> None:
        if not self._callbacks:
            self._waiting_since = self._clock.now()
        self._callbacks.append(callback)
        self._arrived.set()

    def post_delayed(self, callback: Callback, delay_s: float) -> None:
        """Join a turn that happens anyway, if one comes soon enough after the delay.

        These are kept in the order that they were posted, so all must use the same delay.
        """
        self._delayed.append((self._clock.now() + delay_s, callback))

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

    async def take(self) -> tuple[list[Callback], float | None]:
        """Wait for callbacks. Returns them all, and when the oldest that was not delayed came."""
        timer = None
        if self._delayed:
            delay_s = self._delayed[0][0] + _SLACK_S - self._clock.now()
            timer = self._clock.call_later(delay_s, self._arrived.set)
        await self._arrived.wait()
        self._arrived.clear()
        if timer:
            timer.cancel()
        callbacks, self._callbacks = self._callbacks, []
        waiting_since = self._waiting_since if callbacks else None
        now = self._clock.now()
        while self._delayed and self._delayed[0][0] <= now:
            callbacks.append(self._delayed.popleft()[1])
        return callbacks, waiting_since
