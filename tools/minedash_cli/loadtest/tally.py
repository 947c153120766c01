"""What the whole crowd has done so far."""

import math
from collections import Counter
from time import monotonic

from minedash_cli.loadtest.histogram import Histogram
from minedash_cli.player import Move


class Tally:
    def __init__(self) -> None:
        self.sent = 0
        self.acked = 0
        self.refused = 0
        self.races_finished = 0
        self.reconnects = 0
        self.errors: Counter[str] = Counter()
        self.latency = Histogram()
        self.measure_from = math.inf
        """Moves that were due before this belong to the ramp, and are not timed."""
        self.timed = 0
        self.racing = 0
        self._racing_s = 0.0
        self._racing_changed_at = 0.0

    def acknowledge(self, moves: list[Move]) -> None:
        now = monotonic()
        self.acked += len(moves)
        for move in moves:
            if move.refusal:
                self.refused += 1
            self.time(move, now)

    def time(self, move: Move, now: float) -> None:
        if move.due_at >= self.measure_from:
            self.timed += 1
            self.latency.add(now - move.due_at)

    def count_racing(self, change: int) -> None:
        now = monotonic()
        self._racing_s, self._racing_changed_at = self.racing_seconds(now), now
        self.racing += change

    def racing_seconds(self, now: float) -> float:
        """The time that players have had a board in play, summed over them all."""
        return self._racing_s + self.racing * (now - self._racing_changed_at)
