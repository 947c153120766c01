"""The one way into a replica's rooms: whatever happens becomes a job for its next turn."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minedash.protocol.errors import RefusalError

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[], None]

_CAPACITY = 10_000
_SLACK_S = 0.01


class Inbox:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._unhurried: deque[tuple[float, Job]] = deque()
        self._waiting_since = 0.0
        self._arrived = asyncio.Event()
        self._errands: set[asyncio.Task[None]] = set()

    @property
    def full(self) -> bool:
        return len(self._jobs) + len(self._errands) >= _CAPACITY

    def post(self, job: Job) -> None:
        if not self._jobs:
            self._waiting_since = time.monotonic()
        self._jobs.append(job)
        self._arrived.set()

    def post_unhurried(self, job: Job, delay_s: float) -> None:
        """Join a turn that happens anyway, if one comes soon enough after the delay.

        Such jobs are kept in the order that they were posted, so all must use the same delay.
        """
        self._unhurried.append((time.monotonic() + delay_s, job))

    def post_result(self, work: Awaitable[T], then: Callable[[T | RefusalError], None]) -> None:
        """Do slow work outside the turns, and bring its result back into one."""

        async def run() -> None:
            result: T | RefusalError
            try:
                result = await work
            except RefusalError as refusal:
                result = refusal
            except Exception:
                log.exception("errand failed")
                result = RefusalError("internal")
            self.post(lambda: then(result))

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def take(self) -> tuple[list[Job], float | None]:
        """Wait for jobs. Returns them all, and when the oldest that is in a hurry came."""
        alarm = None
        if self._unhurried:
            delay_s = self._unhurried[0][0] + _SLACK_S - time.monotonic()
            alarm = asyncio.get_running_loop().call_later(delay_s, self._arrived.set)
        await self._arrived.wait()
        self._arrived.clear()
        if alarm:
            alarm.cancel()
        jobs, self._jobs = self._jobs, []
        waiting_since = self._waiting_since if jobs else None
        now = time.monotonic()
        while self._unhurried and self._unhurried[0][0] <= now:
            jobs.append(self._unhurried.popleft()[1])
        return jobs, waiting_since
