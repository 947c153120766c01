"""The search for the most players that meet the thresholds: double, then halve the gap."""

from typing import Literal

from typing_extensions import TypedDict

from minedash_cli.loadtest.measuring.measurement import StageMeasurement
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.verdict import BUSY_CPU_PERCENT, stage_misses

Bound = Literal["server", "tester", "ceiling", "interrupt"]

FIRST_PLAYERS = 100
PRECISION = 0.05
_FEW_RACING = 0.5
"""A short stage can fall between the races of rooms that began together, and pass too easily."""
_LATE_SHARE_OF_LIMIT = 0.25
"""A tester that is late to send is about as late to read, so this is half the time allowed."""


class Limit(TypedDict):
    players: int
    """The most that passed, or 0."""
    failed_at_players: int | None
    bound_by: Bound
    message: str


class LimitSearch:
    def __init__(self, ceiling: int, room_size: int, thresholds: Thresholds) -> None:
        self._ceiling, self._room_size, self._thresholds = ceiling, room_size, thresholds
        self._passed = 0
        self._racing_share = 1.0
        self._failed: StageMeasurement | None = None

    def next_players(self) -> int | None:
        """In whole rooms, unless it is the ceiling. None when the search is over."""
        passed = self._passed
        if self._failed is None:
            doubled = 2 * passed or self._whole_rooms(FIRST_PLAYERS)
            return min(doubled, self._ceiling) if passed < self._ceiling else None
        failed = self._failed.players
        between = self._whole_rooms((passed + failed) // 2)
        return between if passed < between < failed and failed > passed * (1 + PRECISION) else None

    def record(self, stage: StageMeasurement) -> bool:
        """Whether it passed."""
        if stage_misses(stage, self._thresholds):
            self._failed = stage
            return False
        self._passed = stage.players
        self._racing_share = stage.held.racing_s / stage.held.player_s
        return True

    def limit(self) -> Limit:
        bound_by, why = self._bound()
        found = f"{self._passed:,} players passed." if self._passed else "No stage passed."
        if self._racing_share < _FEW_RACING:
            found += f" Only {self._racing_share:.0%} of them were racing: try longer --seconds."
        return Limit(
            players=self._passed,
            failed_at_players=self._failed.players if self._failed else None,
            bound_by=bound_by,
            message=f"{found} {why}",
        )

    def _whole_rooms(self, players: int) -> int:
        return max(players // self._room_size, 1) * self._room_size

    def _bound(self) -> tuple[Bound, str]:
        if self.next_players():
            return "interrupt", "The search was cut short, so the limit may be higher."
        if not (failed := self._failed):
            return "ceiling", "That is the most that --players allows, so the limit is higher."
        missed = f"At {failed.players:,}, {' and '.join(stage_misses(failed, self._thresholds))}."
        if trouble := _testers_trouble(failed, self._thresholds):
            return "tester", f"{missed} This may be the tester's limit, not the server's: {trouble}"
        return "server", missed


def _testers_trouble(stage: StageMeasurement, thresholds: Thresholds) -> str | None:
    cpu_percent, late_ms = stage.held.busiest_cpu_percent, stage.held.lateness.percentile_ms(99)
    if stage.counts.errors["too_many_connections"] or stage.counts.errors["too_many_rooms"]:
        return "its address was refused more. Add that to MINEDASH_EXEMPT_ADDRESSES."
    if cpu_percent >= BUSY_CPU_PERCENT:
        return f"it used {cpu_percent:.0f}% of a core. Use more --workers, or more machines."
    if late_ms and thresholds.max_p99_ms and late_ms > thresholds.max_p99_ms * _LATE_SHARE_OF_LIMIT:
        return f"it was {late_ms:g} ms late with moves at p99. Give it cores of its own."
    return None
