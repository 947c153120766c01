"""The open loop: one timer that gives every player a turn on schedule, answered or not."""

import asyncio
import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from time import monotonic

from minedash_cli.loadtest.measuring.histogram import Histogram

_TIMER_RESOLUTION_S = 0.001

Turn = Callable[[float], None]


class Pacer:
    """Calls each of `turns` `rate` times a second, with the time at which the call was due.

    Each has a random place in the period, so the crowd's moves bunch as independent people's do.
    A late turn is made up, never skipped.
    """

    def __init__(self, turns: Sequence[Turn], rate: float) -> None:
        self.lateness = Histogram()
        self._period = 1 / rate
        self._turns = random.sample(turns, len(turns))
        self._offsets = sorted(random.uniform(0, self._period) for _ in turns)
        self._next = 0
        self._period_start = 0.0
        self._timer: asyncio.Handle | None = None

    def start(self) -> None:
        self._next, self._period_start = 0, monotonic()
        self._run()

    def add(self, turn: Turn) -> float:
        """Returns its place, for `remove`. Nobody else's turn moves. The first starts the timer."""
        offset = random.uniform(0, self._period)
        index = bisect_left(self._offsets, offset)
        self._offsets.insert(index, offset)
        self._turns.insert(index, turn)
        if len(self._turns) == 1:
            self.start()
        elif index <= self._next:
            self._next += 1
        return offset

    def remove(self, place: float) -> None:
        index = bisect_left(self._offsets, place)
        del self._offsets[index], self._turns[index]
        if not self._turns:
            self.stop()
        elif index < self._next:
            self._next -= 1
        elif self._next == len(self._turns):
            self._next = 0
            self._period_start += self._period

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _run(self) -> None:
        loop, now = asyncio.get_running_loop(), monotonic()
        # When behind, stop to read the sockets. That takes longer in a larger crowd, so a batch
        # of a fixed size would never catch up.
        for _ in range(max(len(self._turns) // 4, 64)):
            due = self._period_start + self._offsets[self._next]
            if due > now:
                self._timer = loop.call_later(max(due - now, _TIMER_RESOLUTION_S), self._run)
                return
            self.lateness.add(now - due)
            self._turns[self._next](due)
            self._next += 1
            if self._next == len(self._turns):
                self._next = 0
                self._period_start += self._period
        self._timer = loop.call_soon(self._run)
