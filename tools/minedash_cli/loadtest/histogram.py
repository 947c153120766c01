"""Percentiles of any number of durations, in fixed memory."""

import math
from collections import Counter

from typing_extensions import TypedDict

_STEP = math.log(1.01)
_SHORTEST_S = 1e-6


class Percentiles(TypedDict):
    """In milliseconds. Null if nothing was measured."""

    p50: float | None
    p95: float | None
    p99: float | None
    max: float | None


class Histogram:
    """Buckets are 1% wide, and a percentile is the top of its bucket, so it never flatters."""

    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()
        self._longest = 0.0

    def add(self, seconds: float) -> None:
        if seconds < _SHORTEST_S:
            seconds = _SHORTEST_S
        if seconds > self._longest:
            self._longest = seconds
        self._buckets[math.ceil(math.log(seconds) / _STEP)] += 1

    def percentile_ms(self, percent: int) -> float | None:
        rank = math.ceil(self._buckets.total() * percent / 100)
        for bucket, count in sorted(self._buckets.items()):
            rank -= count
            if rank <= 0:
                return round(min(math.exp(bucket * _STEP), self._longest) * 1000, 2)
        return None

    def percentiles(self) -> Percentiles:
        at = self.percentile_ms
        return Percentiles(p50=at(50), p95=at(95), p99=at(99), max=at(100))
