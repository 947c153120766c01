"""A finished race, whole: what reviews, shared links and ghosts are made from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.protocol.names import unique_name
from minedash.protocol.server import Standing
from minedash.protocol.terms import MAX_SEATS, Mode, Penalty
from minedash.rules.model.ghost import Ghost, Lineup
from minedash.rules.model.log import MoveLog, Start


@dataclass(frozen=True)
class RacerRecord:
    standing: Standing
    start: Start
    moves: MoveLog
    """Of the board, so the same for teammates."""
    restored: bool
    """The game came from a device's save, so the moves before `start` are missing."""
    overflowed: bool
    """The log filled up, so the moves after its last are missing."""


@dataclass(frozen=True)
class RaceRecord:
    race: int
    mode: Mode
    spec: BoardSpec
    penalty: Penalty
    layout: Layout
    duration_ms: int
    racers: list[RacerRecord]
    """In the order of the standings."""

    @cached_property
    def lineup(self) -> Lineup:
        """Its best boards as ghosts, in a new room's first seats, with one left for a visitor."""
        ghosts: list[Ghost] = []
        racers = {racer.standing["seat"]: racer for racer in self.racers}
        boards = by_board(racer.standing for racer in self.racers)
        for seat, team in enumerate(boards[: MAX_SEATS - 1], 1):
            racer, result = racers[team[0]["seat"]], _as_one(team)
            result["seat"], result["kind"], result["points"] = seat, "ghost", 0
            result["name"] = unique_name(result["name"], (g.result["name"] for g in ghosts))
            restored = racer.start if result["resumed"] else None
            log = racer.moves.credited_to(seat)
            ghosts.append(Ghost(result, racer.start.at_ms, restored, log, racer.overflowed))
        return Lineup(self.layout, self.penalty, tuple(ghosts))


def by_board(standings: Iterable[Standing]) -> list[list[Standing]]:
    """Teammates together and anyone else alone, in the order in which they first appear."""
    boards: dict[int, list[Standing]] = {}
    for standing in standings:
        boards.setdefault(standing["team"] or -standing["seat"], []).append(standing)
    return list(boards.values())


def _as_one(teammates: list[Standing]) -> Standing:
    result = teammates[0].copy()
    if result["team"] is None:
        return result
    result["team"], result["name"] = None, " + ".join(each["name"] for each in teammates)
    for total in ("hits", "taps"):
        result[total] = sum(each[total] for each in teammates)
    for helped in ("gentle", "hints", "hinted"):
        result[helped] = any(each[helped] for each in teammates)
    if any(each["status"] == "racing" for each in teammates):
        result["status"] = "racing"
    result["opened_count"] = sum(each["opened_count"] or 0 for each in teammates)
    result["handicap_s"] = min(each["handicap_s"] for each in teammates)
    result["late"] = all(each["late"] for each in teammates)
    last_out_ms = max(each["out_ms"] or 0 for each in teammates)
    result["out_ms"] = last_out_ms if result["status"] == "out" else None
    return result
