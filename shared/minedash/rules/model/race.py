"""A race, as data.

Two kinds of time appear. Names that end in `_ms` are on the race clock, which stands still in a
pause or a hold, and so stops freezes, graces and the time limit with it. Names that end in `_at`
or `since` are wall time.
"""

from dataclasses import dataclass, field
from itertools import count

from minedash.board.cells import COVERED
from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.protocol.server import Standing
from minedash.protocol.terms import ClosingTime, Ending, Penalty
from minedash.rules.model.board import Board, Racer
from minedash.rules.model.entry import TableEntry
from minedash.rules.model.ghost import Lineup
from minedash.rules.model.variant import Variant


@dataclass(slots=True)
class RaceClock:
    base_ms: int = 0
    since: int | None = None
    """When the clock last started from `base_ms`; None while it stands still."""

    @property
    def running(self) -> bool:
        return self.since is not None

    def read(self, now: int) -> int:
        return self.base_ms if self.since is None else self.base_ms + now - self.since

    def start(self, now: int) -> None:
        self.since = now

    def stop(self, now: int) -> None:
        self.base_ms, self.since = self.read(now), None


@dataclass(slots=True)
class Race:
    number: int
    variant: Variant
    spec: BoardSpec
    chosen_penalty: Penalty
    layout: Layout | None
    """None until the first uncover, if the variant starts covered."""
    hidden_boards: bool = False
    teams: int = 0
    closing_s: ClosingTime = 0
    closing: bool = False
    no_guess: bool = True
    clock: RaceClock = field(default_factory=RaceClock)
    limit_ms: int | None = None
    started: bool = False
    countdown_ends_at: int | None = None
    paused_by: str | None = None
    held: bool = False
    ending: Ending | None = None
    standings_at: int | None = None
    standings: list[Standing] | None = None
    entry: TableEntry | None = None
    lineup: Lineup | None = None
    ghosts_ms: int = 0
    """The time at which the ghosts are shown."""
    racers: dict[int, Racer] = field(default_factory=dict)

    @property
    def penalty(self) -> Penalty:
        return self.variant.penalty_swaps.get(self.chosen_penalty, self.chosen_penalty)

    @property
    def has_begun(self) -> bool:
        """Its countdown is over, or its first uncover has laid the mines."""
        return self.started and self.layout is not None

    @property
    def hinted(self) -> bool:
        return any(racer.hinted for racer in self.racers.values())

    @property
    def boards(self) -> list[Board]:
        """Each once, the ghosts' aside."""
        racers = (racer for racer in self.racers.values() if racer.kind != "ghost")
        return [racer.board for racer in racers if racer.seat == racer.board.seats[0]]

    @property
    def dealt_cells(self) -> str:
        """A board before anyone has moved."""
        if self.layout is None or self.variant.starts_covered:
            return COVERED * self.spec.area
        return self.layout.opened

    @property
    def dealt_count(self) -> int:
        return 0 if self.layout is None or self.variant.starts_covered else self.layout.opened_count

    @property
    def covered(self) -> bool:
        """Whether every board is withheld: in a countdown, a pause or a hold."""
        if self.ending:
            return not self.started
        return self.variant.clock_stops and not self.clock.running

    def percent(self, uncovered: int) -> int:
        spec, dealt = self.spec, self.dealt_count
        return 100 * (uncovered - dealt) // (spec.area - spec.mines - dealt)

    def new_board(self) -> Board:
        used = {racer.board.number for racer in self.racers.values()}
        number = next(number for number in count(1) if number not in used)
        return Board(number, self.dealt_cells, self.dealt_count)

    def board_for(self, team: int | None) -> Board:
        """The team's, if it has one already."""
        if team is None:
            return self.new_board()
        boards = (racer.board for racer in self.racers.values() if racer.board.team == team)
        return next(boards, None) or self.new_board().give_to(team)

    def add(self, racer: Racer) -> Racer:
        self.racers[racer.seat] = racer
        racer.board.seats.append(racer.seat)
        return racer

    def remove(self, seat: int) -> None:
        self.racers.pop(seat).board.seats.remove(seat)
