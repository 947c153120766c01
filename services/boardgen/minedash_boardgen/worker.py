"""The one thread that does boardgen's heavy work, while the event loop answers from stock.

A second thread would make things worse: numpy gives up the interpreter lock on every call, and
beside busy Python code would wait milliseconds each time to get it back. So jobs are short,
and take turns.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

from minedash.bus.fair_queue import Asker, FairQueue
from minedash.protocol.errors import RefusalError
from minedash_boardgen.steps import Steps, advance

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_SLICE_S = 0.02
_SLICES_PER_TURN = 3
"""Enough for most requests. Were a crowd's done in step, they would all run out of time."""


class Worker(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(max_workers=1)

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self, job, *arguments)

    async def run_in_slices(
        self, steps: Steps[Result], give_way: Callable[[], Awaitable[None]] | None = None
    ) -> Result:
        """Other kinds of work get in between slices. Cancelled, it stops at the end of one."""
        while True:
            for _ in range(_SLICES_PER_TURN):
                if (result := await self.run(advance, steps, _SLICE_S)) is not None:
                    return result
            if give_way:
                await give_way()


class WorkerQueue(FairQueue):
    """Lets one request of a kind at the worker at a time, so a flood of them delays no other."""

    def __init__(self, work: str, timeout_s: float) -> None:
        # A room's whole 32 may ask at once.
        super().__init__(work, time.monotonic, most=256, most_per_room=40)
        self._timeout_s = timeout_s

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """Refuses with `busy` rather than go on with work whose asker will have given up."""
        try:
            async with asyncio.timeout(self._timeout_s), super().turn(asker) as give_way:
                yield give_way
        except TimeoutError:
            raise RefusalError("busy") from None
