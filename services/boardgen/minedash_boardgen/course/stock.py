"""Puzzles found ahead of need. They are no secret, so in a crowd the latest are given again.

A request therefore costs the worker nothing, and no flood of them makes the search run faster.
"""

import asyncio
from collections import deque

import numpy as np

from minedash.protocol.review import LESSONS, Lesson, Puzzle
from minedash_boardgen.course.search import Search
from minedash_boardgen.worker import Worker

_FRESH, _GIVEN_AGAIN = 4, 100
_REST_S = 0.05
"""After each puzzle, which takes about a fifth as long to find."""


class _LessonStock:
    def __init__(self, lesson: Lesson) -> None:
        self.search = Search(lesson, np.random.default_rng())
        self.fresh: deque[Puzzle] = deque()
        self.given: deque[Puzzle] = deque(maxlen=_GIVEN_AGAIN)
        self.has_any = asyncio.Event()


class PuzzleStock:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._lessons = {lesson: _LessonStock(lesson) for lesson in LESSONS}
        self._taken = asyncio.Event()

    async def take(self, lesson: Lesson) -> Puzzle:
        """Waits only in the service's first second."""
        stock = self._lessons[lesson]
        await stock.has_any.wait()
        puzzle = (stock.fresh or stock.given).popleft()
        stock.given.append(puzzle)
        self._taken.set()
        return puzzle

    async def keep_filled(self) -> None:
        """Runs until cancelled, and sleeps while there is enough."""
        while True:
            self._taken.clear()
            low = [stock for stock in self._lessons.values() if len(stock.fresh) < _FRESH]
            for stock in low:
                stock.fresh.append(await self._worker.run_in_slices(stock.search.next_puzzle()))
                stock.has_any.set()
                await asyncio.sleep(_REST_S)
            if not low:
                await self._taken.wait()
