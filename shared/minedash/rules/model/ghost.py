"""The players of a shared race, as every room that races them sees them.

A ghost's board depends on nothing but the race clock. So the rooms of one shared race hold the same
`Lineup`, which replays each log once, and only as far as the furthest of them has got.
"""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minedash.board.cells import count_uncovered
from minedash.board.layout import Layout
from minedash.board.moves import play
from minedash.protocol.server import Standing
from minedash.protocol.terms import Penalty
from minedash.rules.model.log import MoveLog, Start
from minedash.rules.model.penalty import freeze_ms


@dataclass(frozen=True)
class Ghost:
    result: Standing
    start_ms: int
    restored: Start | None
    log: MoveLog
    overflowed: bool


class Position(NamedTuple):
    """What can be seen of a ghost."""

    cells: str
    uncovered: int
    frozen_until_ms: int = 0
    out_ms: int | None = None
    cleared_ms: int | None = None


class Replay:
    def __init__(self, ghost: Ghost, layout: Layout, penalty: Penalty) -> None:
        self._ghost, self._layout, self._penalty = ghost, layout, penalty
        self._times_ms = [0]
        self._positions = [Position(layout.opened, layout.opened_count)]
        if start := ghost.restored:
            self._times_ms.append(start.at_ms)
            uncovered = count_uncovered(start.cells)
            self._positions.append(Position(start.cells, uncovered, start.frozen_until_ms))
        self._cells = self._positions[-1].cells
        self._unplayed = iter(ghost.log)
        self._next = next(self._unplayed, None)

    def at(self, clock_ms: int) -> Position:
        while (move := self._next) and move.at_ms <= clock_ms:
            self._next = next(self._unplayed, None)
            outcome = play(self._layout, self._cells, move.action, move.cell, classic=False)
            self._cells = outcome.cells
            if outcome.opened or outcome.hits:
                self._add_position(move.at_ms, hit=bool(outcome.hits), cleared=outcome.cleared)
        return self._positions[bisect_right(self._times_ms, clock_ms) - 1]

    def _add_position(self, at_ms: int, *, hit: bool, cleared: bool) -> None:
        frozen_until_ms, out_ms = self._positions[-1].frozen_until_ms, None
        if hit and not cleared:
            if self._next is None and self._ghost.result["status"] == "out":
                out_ms = at_ms
            else:
                gentle = self._ghost.result["gentle"]
                frozen_until_ms = at_ms + freeze_ms(self._penalty, gentle=gentle)
        cells, cleared_ms = self._cells, at_ms if cleared else None
        self._times_ms.append(at_ms)
        self._positions.append(
            Position(cells, count_uncovered(cells), frozen_until_ms, out_ms, cleared_ms)
        )


@dataclass(frozen=True)
class Lineup:
    layout: Layout
    penalty: Penalty
    ghosts: tuple[Ghost, ...]

    def __hash__(self) -> int:
        return hash(self.layout)

    @cached_property
    def replays(self) -> dict[int, Replay]:
        """By seat."""
        return {g.result["seat"]: Replay(g, self.layout, self.penalty) for g in self.ghosts}

    @cached_property
    def last_change_ms(self) -> int:
        return max((g.log[-1].at_ms if g.log else g.start_ms for g in self.ghosts), default=0)
