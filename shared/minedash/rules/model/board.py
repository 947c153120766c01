"""A board, and a racer who plays on it. What a move does to the squares is the board's; what it
does to whoever made it is the racer's."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minedash.board.lookahead import Lookahead
from minedash.protocol.server import Blast
from minedash.protocol.terms import Animal, RacerKind, Status
from minedash.rules.model.log import MoveLog, Start

NOBODY = "."
AUTHORS = "0123456789abcdefghijklmnopqrstuv"
"""By colour."""


@dataclass(slots=True)
class Board:
    number: int
    """Used again once the board has left the race, so that its successor is stored over it."""
    cells: str
    uncovered: int
    seats: list[int] = field(default_factory=list)
    """Of the racers who play on it."""
    team: int | None = None
    authors: str = ""
    """On a team's board, as in `BoardView`."""
    last_safe_ms: int = 0
    cleared_ms: int | None = None
    restored: Start | None = None
    """Where a save was taken up."""
    overflowed: bool = False
    log: MoveLog = field(default_factory=MoveLog)
    lookahead: Lookahead | None = field(default=None, compare=False)
    """Only saves work, so it is not stored."""

    def give_to(self, team: int) -> "Board":
        self.team, self.authors = team, NOBODY * len(self.cells)
        return self


class SeenBoard(NamedTuple):
    cells: str
    authors: str


@dataclass(slots=True)
class Racer:
    """A participant. It outlives its seat: someone who leaves is still placed."""

    seat: int
    name: str
    colour: int
    kind: RacerKind
    board: Board
    animal: Animal | None = None
    late: bool = False
    handicap_s: int = 0
    gentle: bool = False
    hints: bool = False
    hinted: bool = False
    start_ms: int = 0
    """When the racer came into play: after the handicap, or at a late join."""
    waiting: bool = False
    """Sitting out a handicap."""
    seq: int = 0
    """The last move number used."""
    taps: int = 0
    hits: int = 0
    opened: int = 0
    blast: Blast | None = None
    frozen_until_ms: int = 0
    out_ms: int | None = None
    last_seen: SeenBoard | None = None
    """A team's board as it was when the racer went out: they learn no more of it until the end."""
    following: int | None = None
    """The seat whose board they watch, having cleared."""
    grace_until_ms: int | None = None
    """While the player is absent, how long the finish waits for them."""

    @property
    def status(self) -> Status:
        if self.board.cleared_ms is not None:
            return "cleared"
        return "racing" if self.out_ms is None else "out"

    @property
    def stopped_ms(self) -> int | None:
        return self.board.cleared_ms if self.out_ms is None else self.out_ms

    @property
    def time_ms(self) -> int | None:
        return None if self.board.cleared_ms is None else hundredths(self.board.cleared_ms)


def hundredths(time_ms: int) -> int:
    """A time as it is shown, and so as it is compared."""
    return time_ms - time_ms % 10
