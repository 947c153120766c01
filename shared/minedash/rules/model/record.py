"""A finished race, whole: what reviews, shared links and ghosts are made from."""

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
        """Its best players as ghosts, in a new room's first seats, with one left for a visitor."""
        ghosts: list[Ghost] = []
        for seat, racer in enumerate(self.racers[: MAX_SEATS - 1], 1):
            result = racer.standing.copy()
            result["seat"], result["kind"], result["points"] = seat, "ghost", 0
            result["name"] = unique_name(result["name"], (g.result["name"] for g in ghosts))
            restored = racer.start if result["resumed"] else None
            log = racer.moves.credited_to(seat)
            ghosts.append(Ghost(result, racer.start.at_ms, restored, log, racer.overflowed))
        return Lineup(self.layout, self.penalty, tuple(ghosts))
