"""One timer for each room that has a deadline."""

import asyncio
from collections.abc import Callable

from minedash.runtime.clock import Clock


class RoomTimers:
    def __init__(self, clock: Clock, wake: Callable[[str], None]) -> None:
        self._clock, self._wake = clock, wake
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}

    def set(self, code: str, due_at: int | None, now: int) -> None:
        if code in self._timers:
            set_for, timer = self._timers[code]
            if set_for == due_at:
                return
            timer.cancel()
            del self._timers[code]
        if due_at is not None:
            timer = self._clock.call_later((due_at - now) / 1000, lambda: self._fire(code))
            self._timers[code] = due_at, timer

    def _fire(self, code: str) -> None:
        del self._timers[code]
        self._wake(code)
