"""A room's life, for the logs and the metrics: opened, races started and ended, closed.

Each report waits for the commit that makes it true, so a change of owner repeats none.
"""

import logging
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Literal, get_args

from minedash.protocol.terms import Mode
from minedash.rules import variants
from minedash.rules.model.race import Race
from minedash.rules.model.room import Room
from minedash_rooms import metrics

log = logging.getLogger(__name__)

Report = Callable[[], None]
WhyClosed = Literal["left", "expired", "evicted", "operator"]
Outcome = Literal["cleared", "not_cleared", "time_limit", "ended_early", "abandoned"]


def start_counts_at_zero() -> None:
    """Prometheus misses the first increase of a series that it has not seen at 0."""
    for why in get_args(WhyClosed):
        metrics.ROOMS_CLOSED.labels(why)
    for mode, outcome in product(get_args(Mode), get_args(Outcome)):
        metrics.ROOMS_OPENED.labels(mode)
        metrics.RACES_STARTED.labels(mode)
        metrics.RACES_ENDED.labels(mode, outcome)


class RoomLife:
    """Looks at a room after each step, and notes what has become of its race."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._last_begun = room.race if room.race and room.race.has_begun else None
        self._under_way = room.race_under_way
        self._is_new = False
        self._reports: list[Report] = []

    def note_opening(self) -> None:
        self._is_new = True

    def look(self) -> None:
        room, race = self._room, self._room.race
        if self._is_new:
            self._is_new = False
            self._reports.append(partial(_report_opened, room.code, room.variant.name))
            if race and race.ending:
                self._last_begun = race  # A save of a game that was over.
        self._look_for_an_end()
        if race and race is not self._last_begun and race.has_begun:
            self._last_begun = self._under_way = race
            self._reports.append(_started(room.code, race))
            self._look_for_an_end()

    @property
    def mode_under_way(self) -> Mode | None:
        return self._under_way.variant.name if self._under_way else None

    def take_reports(self) -> list[Report]:
        reports, self._reports = self._reports, []
        return reports

    def _look_for_an_end(self) -> None:
        race = self._under_way
        if race and (race.ending or race is not self._room.race):
            self._under_way = None
            seconds = {"seconds": race.clock.base_ms / 1000} if race.ending else {}
            facts = {"race": race.number, **seconds}
            self._reports.append(
                partial(_report_ended, self._room.code, race.variant.name, _outcome(race), facts)
            )


def report_closed(code: str, why: WhyClosed, mode_under_way: Mode | None) -> None:
    if mode_under_way:
        _report_ended(code, mode_under_way, "abandoned", {})
    metrics.ROOMS_CLOSED.labels(why).inc()
    log.info("room closed", extra={"room": code, "why": why})


def _outcome(race: Race) -> Outcome:
    if race.ending is None:
        return "abandoned"
    if any(board.cleared_ms is not None for board in race.boards):
        return "cleared"
    if race.ending == "finished":
        return "not_cleared"
    return "time_limit" if race.ending == "time_limit" else "ended_early"


def _started(code: str, race: Race) -> Report:
    mode, kinds = race.variant.name, [racer.kind for racer in race.racers.values()]
    is_attempt = bool(race.entry and race.entry.day and race.entry.run)
    facts = {"room": code, "mode": mode, "race": race.number, "size": race.spec.size}
    facts |= {"humans": kinds.count("human"), "bots": kinds.count("bot")}

    def report() -> None:
        metrics.RACES_STARTED.labels(mode).inc()
        metrics.DAILY_ATTEMPTS.inc(is_attempt)
        log.log(_level_for(mode), "race started", extra=facts)

    return report


def _report_opened(code: str, mode: Mode) -> None:
    metrics.ROOMS_OPENED.labels(mode).inc()
    log.info("room opened", extra={"room": code, "mode": mode})


def _report_ended(code: str, mode: Mode, outcome: Outcome, facts: dict[str, float]) -> None:
    metrics.RACES_ENDED.labels(mode, outcome).inc()
    extra = {"room": code, "mode": mode, "outcome": outcome, **facts}
    log.log(_level_for(mode), "race ended", extra=extra)


def _level_for(mode: Mode) -> int:
    """Someone who plays alone may start afresh every few seconds."""
    return logging.DEBUG if variants.BY_NAME[mode].saved else logging.INFO
