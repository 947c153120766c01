"""A race, as data.

Two kinds of time appear. Names that end in `_ms` are on the race clock, which stands still in a
pause or a hold, and so stops freezes, graces and the time limit with it. Names that end in `_at`
or `since` are wall time.
"""

from dataclasses import dataclass, field

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, Size
from minedash.protocol.server import Blast, Standing
from minedash.protocol.terms import Ending, Mode, Penalty, RacerKind, Status
from minedash.rules.record import LoggedMove, Start


@dataclass(slots=True)
class Clock:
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
class Racer:
    """One board in the race. It outlives its seat: someone who leaves is still placed."""

    seat: int
    name: str
    colour: int
    kind: RacerKind
    cells: str
    uncovered: int
    late: bool = False
    handicap_s: int = 0
    start_ms: int = 0
    """When the board came into play: after the handicap, or at a late join."""
    waiting: bool = False
    """Sitting out a handicap or, for a ghost, the time before its game was resumed."""
    seq: int = 0
    """The last move number used. For a ghost, how much of its log has been played."""
    taps: int = 0
    hits: int = 0
    blast: Blast | None = None
    frozen_until_ms: int = 0
    last_safe_ms: int = 0
    status: Status = "racing"
    stopped_ms: int | None = None
    """When the board was cleared, or its player went out."""
    grace_until_ms: int | None = None
    """While the player is absent, how long the finish waits for them."""
    restored: Start | None = None
    """Where a save was taken up."""
    overflowed: bool = False
    log: list[LoggedMove] = field(default_factory=list)

    @property
    def time_ms(self) -> int | None:
        if self.status == "cleared" and self.stopped_ms is not None:
            return hundredths(self.stopped_ms)
        return None


@dataclass(slots=True)
class Race:
    number: int
    mode: Mode
    size: Size
    penalty: Penalty
    layout: Layout | None
    """None only in classic, until the first uncover."""
    hidden_boards: bool = False
    no_guess: bool = True
    hinted: bool = False
    deferred_penalty: Penalty | None = None
    """What the host chose, while solo has put a freeze in its place."""
    clock: Clock = field(default_factory=Clock)
    limit_ms: int | None = None
    started: bool = False
    countdown_ends_at: int | None = None
    paused_by: str | None = None
    held: bool = False
    ending: Ending | None = None
    standings_at: int | None = None
    standings: list[Standing] | None = None
    ghost_results: list[Standing] = field(default_factory=list)
    racers: dict[int, Racer] = field(default_factory=dict)

    @property
    def classic(self) -> bool:
        return self.mode == "classic"

    @property
    def alone(self) -> bool:
        return self.mode != "race"

    @property
    def shape(self) -> Shape:
        return CLASSIC_SHAPES[self.size] if self.classic else RACE_SHAPES[self.size]

    @property
    def dealt_count(self) -> int:
        """How many cells were open before anyone moved."""
        return self.layout.opened_count if self.layout and not self.classic else 0

    @property
    def covered(self) -> bool:
        """Whether every board is withheld: in a countdown, a pause or a hold."""
        if self.ending:
            return not self.started
        return not (self.clock.running or self.classic)

    def percent(self, racer: Racer) -> int:
        return self.percent_of(racer.uncovered)

    def percent_of(self, uncovered: int) -> int:
        shape, dealt = self.shape, self.dealt_count
        return 100 * (uncovered - dealt) // (shape.area - shape.mines - dealt)


def hundredths(time_ms: int) -> int:
    """A time as it is shown, and so as it is compared."""
    return time_ms - time_ms % 10
