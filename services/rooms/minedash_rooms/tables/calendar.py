"""The server's days. A device's own clock has no say in them."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta, tzinfo

_ONE_DAY = timedelta(days=1)
_CLOCK_SKEW_S = 60
_KEPT_LONGER_S = 3600
"""So that clocks which differ a little agree that yesterday is still there."""


class Calendar:
    def __init__(self, zone: tzinfo, unix_time: Callable[[], float]) -> None:
        self._zone, self.now = zone, unix_time

    def today(self) -> str:
        return self._date_in(0).isoformat()

    def kept_days(self) -> list[str]:
        """Yesterday, today, and the day that a replica with a faster clock has just begun."""
        today = self._date_in(0)
        return sorted(map(date.isoformat, {today - _ONE_DAY, today, self._date_in(_CLOCK_SKEW_S)}))

    def is_kept(self, day: str) -> bool:
        return day in self.kept_days()

    def has_ended(self, day: str) -> bool:
        return self.seconds_left(day) <= 0

    def seconds_left(self, day: str) -> float:
        return self._until(date.fromisoformat(day) + _ONE_DAY)

    def seconds_to_keep(self, day: str) -> int:
        """Through the day after it."""
        return max(round(self._until(date.fromisoformat(day) + 2 * _ONE_DAY)), 0) + _KEPT_LONGER_S

    def _date_in(self, seconds: float) -> date:
        return datetime.fromtimestamp(self.now() + seconds, self._zone).date()

    def _until(self, day: date) -> float:
        return datetime.combine(day, time(), self._zone).timestamp() - self.now()
