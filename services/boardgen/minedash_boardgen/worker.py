"""The one thread that does boardgen's heavy work, while the event loop answers from stock.

A second thread would make things worse: numpy gives up the interpreter lock on every call, and
beside busy Python code would wait milliseconds each time to get it back. So jobs are short,
and take turns.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

from minedash.protocol.errors import RefusalError

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Worker(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(max_workers=1)

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self, job, *arguments)


class WorkerLock:
    """Lets one request of a kind at the worker at a time, so a flood of them delays no other."""

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Refuses with `busy` rather than start work whose asker will have given up."""
        try:
            async with asyncio.timeout(self._timeout_s):
                await self._lock.acquire()
        except TimeoutError:
            raise RefusalError("busy") from None
        try:
            yield
        finally:
            self._lock.release()
