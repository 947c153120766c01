"""Exactly what is stored. Changing anything here makes a new version, with an upgrade."""

from typing import Literal

from typing_extensions import TypedDict

from minedash.board.sizes import Size
from minedash.protocol.errors import ErrorKey
from minedash.protocol.terms import (
    Animal,
    BotLevel,
    ClosingTime,
    Ending,
    Format,
    Mode,
    Penalty,
    RacerKind,
    Status,
)

PackedLog = str
"""Rows of a `MoveLog`, through `packing.pack_rows`."""
PackedJson = str
"""Another record, through `packing.pack_json`."""


class StoredSpec(TypedDict):
    size: Size
    width: int
    height: int
    mines: int
    limit_s: int | None


class StoredLayout(TypedDict):
    width: int
    height: int
    mines: tuple[int, ...]
    opening: int


class StoredStart(TypedDict):
    at_ms: int
    cells: str
    frozen_until_ms: int


class StoredBlast(TypedDict):
    cell: int
    mines: tuple[int, ...]


class StoredStanding(TypedDict):
    seat: int
    name: str
    colour: int
    animal: Animal | None
    team: int | None
    kind: RacerKind
    place: int
    status: Status
    time_ms: int | None
    out_ms: int | None
    percent: int
    uncovered_count: int
    opened_count: int | None
    hits: int
    last_safe_ms: int
    tie_break: bool
    late: bool
    handicap_s: int
    gentle: bool
    hints: bool
    hinted: bool
    resumed: bool
    taps: int
    three_bv: int | None
    three_bv_done: int | None
    three_bv_per_s: float
    points: int
    timeline: list[tuple[int, int]]


class StoredRacer(TypedDict):
    seat: int
    name: str
    colour: int
    kind: RacerKind
    animal: Animal | None
    late: bool
    handicap_s: int
    gentle: bool
    hints: bool
    hinted: bool
    start_ms: int
    waiting: bool
    hits: int
    blast: StoredBlast | None
    frozen_until_ms: int
    out_ms: int | None
    last_seen: tuple[str, str] | None
    """Its cells and its authors."""
    following: int | None
    grace_until_ms: int | None


class StoredTeammate(StoredRacer):
    seq: int
    taps: int
    opened: int


class StoredBoard(TypedDict):
    team: int | None
    cleared_ms: int | None
    restored: StoredStart | None
    overflowed: bool
    racer: StoredRacer
    teammates: int
    """How many more it has."""


StoredPosition = tuple[str, int, str, int, int, int, int, str]
"""What an ordinary move changes, without names: a board's `cells`, `uncovered`, `authors` and
`last_safe_ms`; its first racer's `seq`, `taps` and `opened`; and in base64, the rows of its log
that are not packed yet."""


class StoredGhost(TypedDict):
    result: StoredStanding
    start_ms: int
    restored: StoredStart | None
    log: PackedLog
    overflowed: bool


class StoredLineup(TypedDict):
    layout: StoredLayout
    penalty: Penalty
    ghosts: list[StoredGhost]


class StoredTableEntry(TypedDict):
    day: str | None
    share: str | None
    run: str | None
    show_name: bool


StoredResult = tuple[str | None, Animal | None, int | None, int, int, bool, bool]
"""`RunResult`'s fields in order, without their names: a day may have 100,000."""


class StoredPosting(TypedDict):
    entry: StoredTableEntry
    result: StoredResult


class StoredClock(TypedDict):
    base_ms: int
    since: int | None


class StoredRace(TypedDict):
    number: int
    variant: Mode
    spec: StoredSpec
    chosen_penalty: Penalty
    layout: StoredLayout | None
    hidden_boards: bool
    teams: int
    closing_s: ClosingTime
    closing: bool
    no_guess: bool
    clock: StoredClock
    limit_ms: int | None
    started: bool
    countdown_ends_at: int | None
    paused_by: str | None
    held: bool
    ending: Ending | None
    standings_at: int | None
    entry: StoredTableEntry | None
    ghosts_ms: int
    racers: list[int]
    """Their seats, in order. The racers themselves are stored with their boards, or as ghosts."""


class StoredSeat(TypedDict):
    number: int
    name: str
    colour: int
    bot: BotLevel | None
    pace_ms: int | None
    declared_bot: bool
    animal: Animal | None
    team: int | None
    token_digest: str
    client_digest: str
    arrived_at: int
    holder: tuple[str, int] | None
    away_since: int | None
    hidden: bool
    lookahead: bool
    handicap_s: int
    gentle: bool
    hints: bool
    score: int
    receipts: list[tuple[int, int, ErrorKey | None, dict[str, str | int]]]


class StoredFormerSeat(TypedDict):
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


class StoredOptions(TypedDict):
    spec: StoredSpec
    penalty: Penalty
    hidden_boards: bool
    format: Format
    teams: int
    teams_arranged: bool
    closing_s: ClosingTime


class StoredSide(TypedDict):
    number: int
    points: int
    out_after: int | None
    out_place: int


class StoredTally(TypedDict):
    seat: int
    races: int
    hits: int
    opened: int
    fastest_ms: int | None
    closest_ms: int | None
    last_place: int
    best_climb: int


class StoredMatchPlayer(TypedDict):
    seat: int
    name: str
    colour: int
    animal: Animal | None
    kind: RacerKind


class StoredMatch(TypedDict):
    format: Format
    teams: int
    played: int
    deciding: bool
    sides: list[StoredSide]
    tallies: list[StoredTally]
    podium: list[tuple[int, list[StoredMatchPlayer]]] | None


class StoredBoardRequest(TypedDict):
    race: int
    spec: StoredSpec
    first_cell: int | None
    no_guess: bool
    entry: StoredTableEntry | None


class StoredRoom(TypedDict):
    """Without its watchers: their gateways bring them back after any change of owner."""

    code: str
    opened_for: Mode
    stage: Literal["lobby", "setup"]
    locked: bool
    options: StoredOptions
    seats: list[StoredSeat]
    former_seats: list[StoredFormerSeat]
    next_seat: int
    next_race: int
    hosts: list[int]
    deserted_since: int | None
    board_request: StoredBoardRequest | None
    race: StoredRace | None
    match: StoredMatch | None
    posting: StoredPosting | None
    due_at: int | None


class StoredRoomHash(TypedDict):
    """The fields of a room's hash, grouped by the word before their first colon."""

    room: StoredRoom
    board: dict[int, StoredBoard]
    position: dict[int, StoredPosition]
    teammate: dict[str, StoredTeammate]
    log: dict[int, PackedLog]
    ghosts: PackedJson | None
    """A `StoredLineup`."""
    standings: PackedJson | None
    """A list of `StoredStanding`, with the names and animals that the racers had at the finish."""


class StoredRun(TypedDict):
    standing: StoredStanding
    start: StoredStart
    moves: PackedLog
    """Empty for all but the first of a team."""
    restored: bool
    overflowed: bool


class StoredShare(TypedDict):
    race: int
    mode: Mode
    spec: StoredSpec
    penalty: Penalty
    layout: StoredLayout
    duration_ms: int
    racers: list[StoredRun]


class StoredSave(TypedDict):
    name: str
    variant: Mode
    spec: StoredSpec
    chosen_penalty: Penalty
    no_guess: bool
    hinted: bool
    solution: str | None
    opening: int
    saved_at: int
    clock_ms: int
    cells: str
    taps: int
    hits: int
    blast: StoredBlast | None
    frozen_until_ms: int
    last_safe_ms: int
    declared_bot: bool
