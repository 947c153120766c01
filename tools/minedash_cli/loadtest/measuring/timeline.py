"""A run second by second, on the wall clock's seconds."""

import math

from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.measuring.measurement import Second


class Timeline:
    """Its times are monotonic. The wall clock is read once, so that a step in it does no harm."""

    def __init__(self, now: float, unix_time: float) -> None:
        self.seconds: list[Second] = []
        self.acked = 0
        self.errors = 0
        self.latency = Histogram()
        self._to_unix = unix_time - now
        self._at = math.floor(unix_time)
        self.second_ends_at = self._at + 1 - self._to_unix

    def unix_time(self, now: float) -> float:
        return now + self._to_unix

    def close_second(self, players: int, racing: int) -> None:
        self.seconds.append(
            Second(self._at, players, racing, self.acked, self.errors, self.latency.encode())
        )
        self.acked, self.errors, self.latency = 0, 0, Histogram()
        self._at += 1
        self.second_ends_at += 1
