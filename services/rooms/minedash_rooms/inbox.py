"""The one way into a replica's rooms: whatever happens becomes a job for its next turn."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from minedash.protocol.errors import RefusalError

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[], None]

_CAPACITY = 10_000


class Inbox:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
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

    async def take(self) -> tuple[list[Job], float]:
        """Wait for jobs. Returns them all, and when the oldest came."""
        await self._arrived.wait()
        self._arrived.clear()
        jobs, self._jobs = self._jobs, []
        return jobs, self._waiting_since
