"""How often players hear of each other's progress.

Its cost is the square of a room's size, so the more racers a message tells of, the longer the next
one waits. A hit, a clear or going out never waits for that, and nor do watchers.
"""

import math
from collections.abc import Iterable

from minedash.rules.model.race import Race

PROGRESS_INTERVAL_MS = 200
_RACERS_PER_INTERVAL = 4
_MOST_INTERVALS = 6


class ProgressPace:
    def __init__(self) -> None:
        self.waiting: set[int] = set()
        """The seats whose progress the players are yet to be sent."""
        self._due_at = 0

    def take(self, race: Race, progressed: Iterable[int], now: int) -> set[int]:
        """The seats to tell of now. It is asked once an interval at most."""
        self.waiting.update(progressed)
        if now < self._due_at:
            at_ms, racers = race.clock.read(now), race.racers
            stopped = {
                seat
                for seat in self.waiting
                if racers[seat].status != "racing" or racers[seat].frozen_until_ms > at_ms
            }
            self.waiting -= stopped
            return stopped
        seats, self.waiting = self.waiting, set()
        intervals = min(math.ceil(len(seats) / _RACERS_PER_INTERVAL), _MOST_INTERVALS)
        # Half an interval short, so that a turn which comes a moment early is not passed over.
        self._due_at = now + intervals * PROGRESS_INTERVAL_MS - PROGRESS_INTERVAL_MS // 2
        return seats
