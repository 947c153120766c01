"""What the crowd of one process has done so far."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from time import monotonic, process_time, time
from typing import NamedTuple

from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.measuring.measurement import Counts, Departures, Period
from minedash_cli.loadtest.measuring.timeline import Timeline
from minedash_cli.player import Move


class Gauge:
    """A number of players, and the time that they have spent so, summed over them all."""

    def __init__(self) -> None:
        self.value = 0
        self._seconds = 0.0
        self._changed_at = 0.0

    def change(self, by: int) -> None:
        now = monotonic()
        self._seconds, self._changed_at = self.seconds(now), now
        self.value += by

    def seconds(self, now: float) -> float:
        return self._seconds + self.value * (now - self._changed_at)


class Totals(NamedTuple):
    """Running totals, of which a period is a difference."""

    now: float = 0
    cpu_s: float = 0
    player_s: float = 0
    racing_s: float = 0
    received: float = 0
    timed: float = 0


@dataclass
class Lap:
    """A ramp or a hold. A move belongs to the lap in which it was due, however late its answer."""

    start: Totals
    latency: Histogram = field(default_factory=Histogram)
    lateness: Histogram = field(default_factory=Histogram)


class Tally:
    def __init__(self) -> None:
        self.counts = Counts()
        """Those of the current stage."""
        self.departures = Departures()
        self.timeline = Timeline(monotonic(), time())
        self.present, self.racing = Gauge(), Gauge()
        self.connected = 0
        self.received_by_departed = 0
        self.discarded_sessions = 0
        self.measure_from = math.inf
        """Laps that began before this are left out of the whole run's latency."""
        self.laps = [Lap(Totals())]

    def acknowledge(self, moves: list[Move]) -> None:
        now = monotonic()
        if now >= self.timeline.second_ends_at:
            self.keep_time(now)
        self.counts.acked += len(moves)
        self.timeline.acked += len(moves)
        for move in moves:
            if move.refusal:
                self.counts.refused += 1
            self.time(move, now)

    def time(self, move: Move, now: float) -> None:
        due_at, lap = move.due_at, self.laps[-1]
        if due_at < lap.start.now:
            lap = self._lap_at(due_at)
        lap.latency.add(now - due_at)
        self.timeline.latency.add(now - due_at)

    def count_error(self, code: str) -> None:
        self.counts.errors[code] += 1
        self.timeline.errors += 1

    def keep_time(self, now: float) -> None:
        while now >= self.timeline.second_ends_at:
            self.timeline.close_second(self.connected, self.racing.value)

    def begin_lap(self, received: int) -> Lap:
        """`received` is the bytes of those who are still here."""
        now = monotonic()
        totals = Totals(
            now=now,
            cpu_s=process_time(),
            player_s=self.present.seconds(now),
            racing_s=self.racing.seconds(now),
            received=received + self.received_by_departed,
            timed=sum(lap.latency.count for lap in self._measured_laps()),
        )
        self.laps.append(Lap(totals))
        return self.laps[-1]

    def held(self, lap: Lap, following: Lap) -> Period:
        """Of a lap that has just ended. Answers that come later still go into its latency."""
        period = self._between(lap.start, following.start)
        period.acked, period.latency, period.lateness = lap.latency.count, lap.latency, lap.lateness
        return period

    def measured(self, first: Lap, following: Lap) -> Period:
        period = self._between(first.start, following.start)
        period.latency = _sum(lap.latency for lap in self._measured_laps())
        period.lateness = _sum(lap.lateness for lap in self.laps[self.laps.index(first) :])
        return period

    def _between(self, start: Totals, end: Totals) -> Period:
        seconds, cpu_s = end.now - start.now, end.cpu_s - start.cpu_s
        return Period(
            began_at=self.timeline.unix_time(start.now),
            seconds=seconds,
            player_s=end.player_s - start.player_s,
            racing_s=end.racing_s - start.racing_s,
            cpu_s=cpu_s,
            busiest_cpu_percent=100 * cpu_s / seconds,
            received=end.received - start.received,
            acked=end.timed - start.timed,
        )

    def _lap_at(self, at: float) -> Lap:
        return next(lap for lap in reversed(self.laps) if lap.start.now <= at)

    def _measured_laps(self) -> list[Lap]:
        return [lap for lap in self.laps if lap.start.now >= self.measure_from]


def _sum(histograms: Iterable[Histogram]) -> Histogram:
    return sum(histograms, Histogram())
