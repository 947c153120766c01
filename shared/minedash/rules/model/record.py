"""A finished race, whole: what reviews, shared links and ghosts are made from."""

from dataclasses import dataclass
from typing import NamedTuple

from minedash.board.layout import Layout
from minedash.board.moves import Action
from minedash.board.sizes import BoardSpec
from minedash.protocol.server import Standing
from minedash.protocol.terms import Mode, Penalty


class LoggedMove(NamedTuple):
    """A move that the rules accepted, with the race time and the percentage that it left."""

    at_ms: int
    action: Action
    cell: int
    percent: int
    seat: int
    """Who made it."""


@dataclass(frozen=True)
class Start:
    """Where a log begins: at the deal, after a handicap, at a late join, or at a restore."""

    at_ms: int
    cells: str
    frozen_until_ms: int = 0


@dataclass(frozen=True)
class RacerRecord:
    standing: Standing
    start: Start
    moves: list[LoggedMove]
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
