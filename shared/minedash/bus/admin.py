"""What `minedash admin` asks of the rooms service. No answer holds a layout or a token."""

from dataclasses import dataclass
from types import NoneType

from minedash.bus import subjects
from minedash.bus.calls import Call
from minedash.protocol.terms import Mode, Penalty, Phase, RacerKind, Status


@dataclass(frozen=True)
class RoomsQuery:
    shard: int
    after: str = ""
    """The last code of the page before."""


@dataclass(frozen=True)
class RoomSummary:
    code: str
    mode: Mode | None = None
    """None, as `phase` and `host` are, for a room that is only in Redis or cannot be read."""
    phase: Phase | None = None
    players: int = 0
    """People who are connected."""
    bots: int = 0
    watchers: int = 0
    host: str | None = None
    deserted_s: int | None = None
    readable: bool = True


@dataclass(frozen=True)
class RoomsPage:
    rooms: list[RoomSummary]
    has_more: bool
    draining: bool
    """As the shard's owner has it."""


@dataclass(frozen=True)
class SeatDetails:
    seat: int
    name: str
    kind: RacerKind
    host: bool
    away_s: int | None
    score: int
    status: Status | None
    """None, as `percent` is, without a board."""
    percent: int | None


@dataclass(frozen=True)
class RaceDetails:
    number: int
    clock_s: float
    day: str | None
    """Of the day's board."""
    share: str | None
    """Of a challenge."""


@dataclass(frozen=True)
class RoomDetails:
    code: str
    mode: Mode
    phase: Phase
    locked: bool
    watchers: int
    width: int
    height: int
    mines: int
    penalty: Penalty
    race: RaceDetails | None
    seats: list[SeatDetails]


@dataclass(frozen=True)
class Unlisting:
    name: str
    share: str | None = None
    day: str | None = None
    """With neither, every day that is kept."""


@dataclass(frozen=True)
class Announcing:
    text: str | None
    """None withdraws the one that is showing."""
    seconds: int


# Every replica hears these three, and the shard's owner answers.
LIST_ROOMS = Call(subjects.ADMIN_ROOMS, RoomsQuery, RoomsPage, timeout_s=2)
SHOW_ROOM = Call(subjects.ADMIN_SHOW, str, RoomDetails, timeout_s=4)
CLOSE_ROOM = Call(subjects.ADMIN_CLOSE, str, int, timeout_s=4)
"""Answers with how many players and watchers were told."""

UNSHARE = Call(subjects.ADMIN_UNSHARE, str, NoneType, timeout_s=10)
UNLIST = Call(subjects.ADMIN_UNLIST, Unlisting, int, timeout_s=60)
"""Answers with how many rows had the name."""
ANNOUNCE = Call(subjects.ADMIN_ANNOUNCE, Announcing, NoneType, timeout_s=5)
SET_DRAINING = Call(subjects.ADMIN_DRAIN, bool, NoneType, timeout_s=5)
