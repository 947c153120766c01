"""What the server sends.

`room` and `board` are always whole, so a client replaces what it had and never merges.
Times that end in `_ms` are on the race clock, except `countdown_ms` and `retry_after_ms`,
which run from the moment of sending.
"""

from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from minedash.board.sizes import Size
from minedash.protocol.errors import ErrorCode, ErrorKey, RefusalError
from minedash.protocol.review import Hint, Review
from minedash.protocol.terms import (
    Animal,
    AwardKind,
    BotLevel,
    CheerKind,
    ClosingTime,
    Ending,
    Format,
    Mode,
    Penalty,
    Phase,
    RacerKind,
    Status,
)


class Notice(TypedDict):
    """A message from whoever runs the server."""

    id: str
    """Another one for each announcement, even of the same text."""
    text: str


class Announcement(TypedDict):
    """The notice has changed since the `welcome`."""

    type: Literal["announcement"]
    notice: Notice | None


class Welcome(TypedDict):
    """The answer to an entry. `room` follows, and then `board` if the seat has one."""

    type: Literal["welcome"]
    protocol: int
    build: str
    """Names the web client that this server hands out. An open page compares its own."""
    code: str
    seat: int | None
    token: str | None
    command_ids: bool
    """Commands may have an `id`. Release 1.0, which refuses one, lacks this field."""
    notice: NotRequired[Notice]


class OptionsView(TypedDict):
    size: Size
    width: int
    height: int
    mines: int
    time_limit_s: int | None
    """For a race that has rivals."""
    penalty: Penalty
    hidden_boards: bool
    format: Format
    teams: int
    teams_arranged: bool
    """The host has moved someone, so the teams are no longer kept level."""
    closing_s: ClosingTime


class SeatView(TypedDict):
    seat: int
    name: str
    colour: int
    """0 to 31, and different for every seat in the room."""
    animal: Animal | None
    """Null for a bot."""
    team: int | None
    """From 1."""
    kind: RacerKind
    bot: BotLevel | None
    """The level of a bot that the server plays. Null for a client that declared itself one."""
    pace_ms: int | None
    """The mean time for a move of a bot that `race_bots` paced. `bot` is the nearest level."""
    away: bool
    handicap_s: int
    gentle: bool
    hints: bool
    score: int


class RacerProgress(TypedDict):
    seat: int
    percent: int
    status: Status
    hits: int
    frozen_until_ms: int
    time_ms: int | None
    """When the board was cleared."""
    miniature: str | None
    """Hex, four cells a character, the first in the highest bit. Null while withheld."""


class RacerView(RacerProgress):
    name: str
    colour: int
    animal: Animal | None
    team: int | None
    """Teammates have the same board, and so the same `percent`, `time_ms` and `miniature`."""
    kind: RacerKind
    away: bool
    late: bool
    handicap_s: int
    """This racer gets the board when the clock reaches so many seconds."""
    gentle: bool
    hints: bool
    """This racer may ask for hints, even if the race's `can_hint` is false."""
    known_from_ms: int
    """Until then, the progress of a ghost whose game went on from a save is not known."""


class Standing(TypedDict):
    seat: int
    name: str
    colour: int
    animal: Animal | None
    team: int | None
    """Teammates share a place, which counts teams, and all that is said of the board."""
    kind: RacerKind
    place: int
    status: Status
    time_ms: int | None
    out_ms: int | None
    """When a mine put this racer out. Null in a result of release 1.0."""
    percent: int
    uncovered_count: int
    opened_count: int | None
    """How many cells this racer's own moves uncovered. Null in a result of release 1.0."""
    hits: int
    last_safe_ms: int
    tie_break: bool
    """Whether `last_safe_ms` decided this place, and so should be shown."""
    late: bool
    handicap_s: int
    gentle: bool
    hints: bool
    hinted: bool
    resumed: bool
    """The game went on from a save."""
    taps: int
    three_bv: int | None
    """The fewest taps that clear the board as it was dealt. Null in a result of release 1.0."""
    three_bv_done: int | None
    """How much of that the racer opened."""
    three_bv_per_s: float
    points: int
    """What this race added to the seat's score."""
    timeline: list[tuple[int, int]]
    """(time, percent) whenever the percentage rose; first of all, where a resumed game went on."""


class TableEntryView(TypedDict):
    """Where a run may be listed: under a `day`, or under a `share`."""

    day: str | None
    share: str | None
    counts: bool
    """False without a key. On the day's board, also after that key's one attempt."""
    pending: bool
    """The race is over, and its result is not in the table yet."""


class RaceView(TypedDict):
    race: int
    """Counts the room's races, from 1."""
    mode: Mode
    """For display. What the game allows and does is in the fields that follow."""
    can_pause: bool
    can_hint: bool
    can_end: bool
    can_lock: bool
    can_question: bool
    can_restart: bool
    openings_lift_flags: bool
    has_countdown: bool
    clock_stops: bool
    """For a pause, and for an outage."""
    waits_for_player: bool
    """It also stops while the one player's page is out of sight or offline."""
    ranked: bool
    scored: bool
    save_key: str | None
    """Under what a device keeps this game's `save`, if it has one."""
    best_time_key: str | None
    table: TableEntryView | None
    size: Size
    width: int
    height: int
    mines: int
    penalty: Penalty
    hidden_boards: bool
    teams: int
    closing_s: ClosingTime
    closing: bool
    """A first clear has brought `limit_ms` forward."""
    no_guess: bool
    counts_for_best: bool
    """Whether a clear may stand as a best time: solo or classic, a preset, and without hints."""
    hinted: bool
    clock_ms: int
    running: bool
    """Whether the clock is advancing from `clock_ms`."""
    limit_ms: int | None
    countdown_ms: int | None
    """Time left until the race starts or resumes."""
    paused_by: str | None
    held: bool
    """Standing still until a player is back."""
    ending: Ending | None
    """Set from the moment that moves are void, which may be just before the standings."""
    called_off: bool
    """Ended before anyone saw the board. Its standings mean nothing, and it has no review."""
    racers: list[RacerView]
    standings: list[Standing] | None


class MatchPlayer(TypedDict):
    seat: int
    name: str
    colour: int
    animal: Animal | None
    kind: RacerKind


class MatchRow(TypedDict):
    """A player, or a team."""

    team: int | None
    players: list[MatchPlayer]
    place: int
    points: int
    playing: bool
    """In the race that is being run, or else in the next."""
    out_after: int | None
    """In a knockout: the race of the match, from 1, after which it dropped out."""


class Award(TypedDict):
    award: AwardKind
    seats: list[int]
    value: int


class MatchView(TypedDict):
    format: Format
    teams: int
    races: int
    """How many it takes, deciding races aside. In a knockout, as far as can be told."""
    played: int
    deciding: bool
    """The race that is being run, or else the next, is to settle a tie at the top."""
    dropping: int
    """In a knockout: how many rows drop out after that race, ties aside."""
    rows: list[MatchRow]
    """Best first."""
    winners: list[int] | None
    """Null until it is over. Empty if the clock has beaten a room that played together."""
    awards: list[Award]


class RoomView(TypedDict):
    type: Literal["room"]
    code: str
    phase: Phase
    host: int | None
    locked: bool
    dealing: bool
    """The host has asked for a board, and it has not come yet."""
    options: OptionsView
    seats: list[SeatView]
    next_race: int
    race: RaceView | None
    """Null in the lobby and in setup."""
    match: MatchView | None
    """From its first deal until the host moves on from its podium."""


class Blast(TypedDict):
    """The latest hit: the cell that was tapped, and the mines that went off."""

    cell: int
    mines: tuple[int, ...]


class BoardView(TypedDict):
    """The seat's own board. It acknowledges every move up to `seq`."""

    type: Literal["board"]
    race: int
    seq: int
    cells: str | None
    """Null while withheld: in a countdown, a pause, a hold or a handicap."""
    status: Status
    hits: int
    taps: int
    frozen_until_ms: int
    blast: Blast | None
    authors: NotRequired[str]
    """On a team's board: the `colour`, in base 32, of who uncovered, flagged or hit each cell."""
    ahead: NotRequired[str]
    """After `set_lookahead`: the digits that safe taps would show, and `.` elsewhere."""
    dealt_count: NotRequired[int]
    """With `ahead`: how many cells the deal uncovered, which the percentage leaves out."""
    save: NotRequired[str]
    """In an unfinished solo or classic game: keep the latest, for `restore`."""


class Progress(TypedDict):
    """The racers that changed, at most five times a second."""

    type: Literal["progress"]
    race: int
    clock_ms: int
    racers: list[RacerProgress]


class RivalBoard(TypedDict):
    """The board of the seat that `follow` named, whole, at most five times a second."""

    type: Literal["rival_board"]
    race: int
    seat: int
    cells: str | None
    """Without its flags. Null while withheld."""


class Cheered(TypedDict):
    seat: int
    cheer: CheerKind


class Cheers(TypedDict):
    """For watchers, and for those whose board is not in play."""

    type: Literal["cheers"]
    cheers: list[Cheered]


class Shared(TypedDict):
    """The finished race is at `c/SHARE`."""

    type: Literal["shared"]
    race: int
    share: str
    id: NotRequired[int]


class Availability(TypedDict):
    """The room cannot be reached, or can again. The socket stays open throughout."""

    type: Literal["availability"]
    available: bool


class Pong(TypedDict):
    type: Literal["pong"]
    id: NotRequired[int]


class Done(TypedDict):
    """The command with this `id` has taken effect. Its views and its answer have been sent."""

    type: Literal["done"]
    id: int


class Error(TypedDict):
    type: Literal["error"]
    code: ErrorCode
    key: ErrorKey
    params: dict[str, str | int]
    """With `key`, what `message` was made from."""
    message: str
    closing: bool
    """The socket closes next. Reconnect only if `retry_after_ms` is given."""
    retry_after_ms: NotRequired[int]
    id: NotRequired[int]
    """The command that was refused."""
    seq: NotRequired[int]
    """The move that was refused."""
    next_seq: NotRequired[int]
    """With `out_of_sequence`: the move to send."""


Answer = Hint | Review | Shared | Pong
ServerMessage = (
    Welcome
    | RoomView
    | BoardView
    | Progress
    | RivalBoard
    | Cheers
    | Answer
    | Availability
    | Announcement
    | Done
    | Error
)


class ServerInfo(TypedDict):
    """`GET api/info`."""

    version: str
    protocol: int
    build: str
    public_url: str | None
    """If set, invites start with it. It ends in a slash, as `lan_url` does."""
    lan_url: str | None
    """For invites from a page that was opened as localhost."""


class SharedRace(TypedDict):
    """`GET api/shares/SHARE`."""

    size: Size
    width: int
    height: int
    mines: int
    penalty: Penalty
    duration_ms: int
    standings: list[Standing]


def answer_views(command_id: int | None, answer: Answer | None) -> list[Answer | Done]:
    """All that is said of a command that has been carried out."""
    if command_id is None:
        return [answer] if answer else []
    done = Done(type="done", id=command_id)
    return [cast(Answer, {**answer, "id": command_id}), done] if answer else [done]


def error_view(
    refusal: RefusalError, *, closing: bool = False, command_id: int | None = None
) -> Error:
    error = Error(
        type="error",
        code=refusal.code,
        key=refusal.key,
        params=refusal.params,
        message=refusal.message,
        closing=closing,
    )
    if command_id is not None:
        error["id"] = command_id
    if refusal.retry_after_ms is not None:
        error["retry_after_ms"] = refusal.retry_after_ms
    return error
