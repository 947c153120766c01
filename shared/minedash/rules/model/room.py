"""A room, as data.

A seat is played either by a client or by the bots service. A client that has declared itself a bot
is a client like any other: only its `kind` differs, which is what people are shown.

These hold between any two steps:
- A room has at most MAX_SEATS seats, each with its own colour and name.
- While a client is present the room's host is a client, who is present or only just away.
- A race clock that can stop runs only while a client is present and nobody has paused, unless it
  is one that runs unattended.
- Every client who is present has a board in a race that is still being run, unless they have no
  part left in its match.
- With teams every seat is on one, and without them none is.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from minedash.board.sizes import RACE_PRESETS, BoardSpec
from minedash.protocol.errors import ErrorKey
from minedash.protocol.terms import Animal, BotLevel, ClosingTime, Format, Penalty, Phase, RacerKind
from minedash.rules.model.entry import Posting, TableEntry
from minedash.rules.model.match import Match
from minedash.rules.model.race import Race
from minedash.rules.model.variant import Variant

LONG_GONE_MS = 30_000
"""After so long away, a player hands over as host, misses a deal, and may lose their seat."""

Connection = tuple[str, int]
"""A frontend, and its number for one socket or bot."""


class Receipt(NamedTuple):
    """How a command with an `id` was answered, in case it comes again."""

    id: int
    checksum: int
    refusal: ErrorKey | None
    params: dict[str, str | int]


@dataclass(slots=True)
class Seat:
    number: int
    name: str
    colour: int
    bot: BotLevel | None = None
    """The level at which the bots service plays it. None for a client's seat."""
    animal: Animal | None = None
    pace_ms: int | None = None
    """A bot's mean time for a move, if that is not its level's."""
    declared_bot: bool = False
    team: int | None = None
    token_digest: str = ""
    client_digest: str = ""
    arrived_at: int = 0
    """When the player came, or came back from more than a short drop."""
    holder: Connection | None = None
    """The last connection admitted. No other may act for the seat."""
    away_since: int | None = None
    hidden: bool = False
    lookahead: bool = False
    """The holder has asked for it."""
    handicap_s: int = 0
    gentle: bool = False
    hints: bool = False
    score: int = 0
    receipts: list[Receipt] = field(default_factory=list)
    cheers_paid_at: int = field(default=0, compare=False)
    """For their rate limit. It is not stored."""

    @property
    def kind(self) -> RacerKind:
        return "bot" if self.bot or self.declared_bot else "human"

    @property
    def connection(self) -> Connection | None:
        return self.holder if self.away_since is None else None

    def is_long_gone(self, now: int) -> bool:
        return self.away_since is not None and now >= self.away_since + LONG_GONE_MS


@dataclass(slots=True)
class FormerSeat:
    """What it takes to know someone again after their seat has gone, and to give it back."""

    number: int
    token_digest: str
    client_digest: str
    removed: bool
    team: int | None
    score: int
    handicap_s: int
    gentle: bool
    hints: bool
    declared_bot: bool

    @classmethod
    def of(cls, seat: Seat, *, removed: bool) -> "FormerSeat":
        known_by = seat.number, seat.token_digest, seat.client_digest
        helps = seat.handicap_s, seat.gentle, seat.hints
        return cls(*known_by, removed, seat.team, seat.score, *helps, seat.declared_bot)


@dataclass(slots=True)
class Options:
    spec: BoardSpec = RACE_PRESETS["medium"]
    penalty: Penalty = "freeze_5"
    hidden_boards: bool = False
    format: Format = "single"
    teams: int = 0
    teams_arranged: bool = False
    closing_s: ClosingTime = 0


@dataclass(frozen=True, slots=True)
class BoardRequest:
    """A board that the room is waiting for. Being data, it survives a change of owner."""

    race: int
    spec: BoardSpec
    first_cell: int | None = None
    """On a covered board, the uncover that is waiting for its mines."""
    no_guess: bool = True
    entry: TableEntry | None = None
    """It is for that day's board, and for the attempt at it."""


@dataclass(slots=True)
class Room:
    code: str
    opened_for: Variant
    stage: Literal["lobby", "setup"] = "lobby"
    """Where the room is while it has no race."""
    locked: bool = False
    options: Options = field(default_factory=Options)
    seats: dict[int, Seat] = field(default_factory=dict)
    former_seats: list[FormerSeat] = field(default_factory=list)
    """The latest of those who were removed, or who left this race or this match."""
    next_seat: int = 1
    next_race: int = 1
    hosts: list[int] = field(default_factory=list)
    """The host is last. Before them come hosts who are away, and get the role back on return."""
    deserted_since: int | None = None
    board_request: BoardRequest | None = None
    race: Race | None = None
    match: Match | None = None
    posting: Posting | None = None
    """A result that its table does not have yet."""
    watchers: list[Connection] = field(default_factory=list)
    due_at: int | None = None
    """The next deadline, in wall time."""

    @property
    def variant(self) -> Variant:
        return self.race.variant if self.race else self.opened_for

    @property
    def phase(self) -> Phase:
        if self.race is None:
            return self.stage
        if self.race.standings is not None:
            return "standings"
        return "racing" if self.race.started else "countdown"

    @property
    def host(self) -> int | None:
        return self.hosts[-1] if self.hosts else None

    @property
    def live_race(self) -> Race | None:
        return self.race if self.race and self.race.ending is None else None

    @property
    def race_under_way(self) -> Race | None:
        return self.live_race if self.race and self.race.has_begun else None

    @property
    def live_match(self) -> Match | None:
        return self.match if self.match and self.match.podium is None else None

    @property
    def is_between_races(self) -> bool:
        return self.race is None or self.race.standings is not None

    @property
    def is_out_of_reach(self) -> bool:
        """Every client has left, and the lock keeps others out."""
        return self.locked and all(seat.bot for seat in self.seats.values())

    @property
    def known_seats(self) -> list[Seat | FormerSeat]:
        return [*self.seats.values(), *self.former_seats]

    def is_playing(self, seat: Seat) -> bool:
        racer = self.live_race.racers.get(seat.number) if self.live_race else None
        return racer is not None and racer.status == "racing"

    def clients_present(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot and seat.connection]

    def seat_of(self, connection: Connection) -> Seat | None:
        for seat in self.seats.values():
            if seat.holder == connection and seat.away_since is None:
                return seat
        return None

    def has_admitted(self, connection: Connection) -> bool:
        """To a seat, even if it has dropped since."""
        return any(seat.holder == connection for seat in self.seats.values())

    def connections(self) -> list[Connection]:
        return [each for seat in self.seats.values() if (each := seat.connection)] + self.watchers
