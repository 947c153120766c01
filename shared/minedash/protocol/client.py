"""What a client may send. A socket's first message is an entry; the rest are commands."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from minedash.board.moves import Action
from minedash.board.sizes import MAX_SIDE, MIN_SIDE, Shape, Size
from minedash.protocol.codes import parse_code
from minedash.protocol.errors import ErrorCode, ErrorKey, RefusalError
from minedash.protocol.names import parse_name
from minedash.protocol.terms import (
    MAX_HANDICAP_S,
    MAX_MESSAGE_BYTES,
    MAX_RECENT_TIMES,
    MAX_TEAMS,
    PROTOCOL_VERSION,
    SECRET_PATTERN,
    Animal,
    BotLevel,
    CheerKind,
    ClosingTime,
    Format,
    Penalty,
)


def _supported(protocol: int) -> int:
    if protocol != PROTOCOL_VERSION:
        raise RefusalError("unsupported_protocol")
    return protocol


Name = Annotated[str, AfterValidator(parse_name)]
Code = Annotated[str, AfterValidator(parse_code)]
Secret = Annotated[str, Field(pattern=SECRET_PATTERN)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
CommandId = Annotated[int, Field(gt=-(2**53), lt=2**53)]

# What the validators below check, for the JSON Schema.
_ONLY_THIS_VERSION = {"type": "integer", "const": PROTOCOL_VERSION}
_SHAPE = ("width", "height", "mines")
_SHAPE_ONLY_IF_CUSTOM: dict[str, Any] = {
    "if": {"required": ["size"], "properties": {"size": {"const": "custom"}}},
    "then": {"required": [*_SHAPE], "properties": {name: {"type": "integer"} for name in _SHAPE}},
    "else": {"properties": {name: {"type": "null"} for name in _SHAPE}},
}

UNNAMED_CLIENT = "unnamed-"
"""Starts the `client` that a gateway makes up for an entry without one."""


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class EntryMessage(Message):
    protocol: Annotated[int, AfterValidator(_supported), WithJsonSchema(_ONLY_THIS_VERSION)]
    client: Secret | None = None
    """Random, private and the same across one tab's reconnections, so that they share a seat."""


class NewSeatMessage(EntryMessage):
    """An entry that takes a seat, rather than returning to one."""

    bot: bool = False
    """A program plays the seat: it is shown as a bot for good, and its runs are in no table."""


class NewPlayerMessage(NewSeatMessage):
    """An entry that names its player. The server picks whatever is left out."""

    name: Name | None = None
    animal: Animal | None = None
    animal_names: dict[Animal, Name] = {}
    """The animals in the player's language, for the server to pick a name from."""


class TableEntryMessage(NewPlayerMessage):
    """An entry to a game that may have a table: the day's board, or a challenge."""

    key: Secret | None = None
    """Random, private and kept by the device. Without it, the run is in no table."""
    show_name: bool = False


class Create(TableEntryMessage):
    """Open a room and take its first seat. `solo` skips the lobby; the others admit nobody else."""

    type: Literal["create"] = "create"
    game: Literal["race", "solo", "classic", "daily"] = "race"


class Join(NewPlayerMessage):
    type: Literal["join"] = "join"
    code: Code
    former_token: Secret | None = None
    """Of a seat that this device had in the room, whose board it gets back if there is one."""


class Rejoin(EntryMessage):
    """Return to a seat. While another `client` is connected to it, this needs `take_over`."""

    type: Literal["rejoin"] = "rejoin"
    code: Code
    token: Secret
    """For an attempt at the day's board, its key will also do."""
    take_over: bool = False


class Watch(EntryMessage):
    type: Literal["watch"] = "watch"
    code: Code


class Restore(NewSeatMessage):
    """Go on with a saved solo or classic game, in a new room."""

    type: Literal["restore"] = "restore"
    save: Annotated[str, Field(max_length=MAX_MESSAGE_BYTES)]
    clock_ms: Count = 0
    """The last time that the device showed. It can only add to the time in the save."""
    animal: Animal | None = None


class Challenge(TableEntryMessage):
    """Race a shared board against its ghosts, in a new room."""

    type: Literal["challenge"] = "challenge"
    share: Secret


class CommandMessage(Message):
    id: CommandId | None = None
    """Asks for `done` or `error` with this id, and makes the command safe to send again."""


class Move(CommandMessage):
    type: Literal["move"] = "move"
    race: Count
    seq: Annotated[Count, Field(ge=1)]
    """Counts this seat's moves in this race, from 1."""
    action: Action
    cell: Count
    flags: Annotated[list[Count], Field(max_length=8)] | None = None
    """For a chord on a team's board: the flags and shown mines that the player saw around it."""


class Ping(CommandMessage):
    type: Literal["ping"] = "ping"


class Rename(CommandMessage):
    type: Literal["rename"] = "rename"
    name: Name
    animal: Animal | None = None


class Leave(CommandMessage):
    type: Literal["leave"] = "leave"


class SetPageHidden(CommandMessage):
    """Whether the page is out of sight, which pauses a game played alone."""

    type: Literal["set_page_hidden"] = "set_page_hidden"
    hidden: bool


class SetLookahead(CommandMessage):
    """Whether this connection's `board` messages carry `ahead`."""

    type: Literal["set_lookahead"] = "set_lookahead"
    on: bool


class Pause(CommandMessage):
    type: Literal["pause"] = "pause"


class Resume(CommandMessage):
    type: Literal["resume"] = "resume"


class GetHint(CommandMessage):
    type: Literal["get_hint"] = "get_hint"


class Follow(CommandMessage):
    """After a clear: get `rival_board` for this seat, or with null for none."""

    type: Literal["follow"] = "follow"
    seat: Count | None


class Cheer(CommandMessage):
    type: Literal["cheer"] = "cheer"
    cheer: CheerKind


class GetReview(CommandMessage):
    type: Literal["get_review"] = "get_review"
    seat: Count


class ShareRace(CommandMessage):
    type: Literal["share_race"] = "share_race"


class HostMessage(CommandMessage):
    """A command that only the host may give."""


class BoardChoice(HostMessage):
    """A preset's name, or `custom` with all three of the other fields."""

    model_config = ConfigDict(json_schema_extra=_SHAPE_ONLY_IF_CUSTOM)

    size: Size | None = None
    width: Side | None = None
    height: Side | None = None
    mines: Annotated[Count, Field(ge=1)] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        given = {value is not None for value in (self.width, self.height, self.mines)}
        if given != {self.size == "custom"}:
            raise RefusalError.of("custom_needs_shape")
        return self

    @property
    def custom_shape(self) -> Shape | None:
        if self.width and self.height and self.mines:
            return Shape(self.width, self.height, self.mines)
        return None


class AddBot(HostMessage):
    type: Literal["add_bot"] = "add_bot"
    level: BotLevel


class RemoveSeat(HostMessage):
    type: Literal["remove_seat"] = "remove_seat"
    seat: Count


class SetLocked(HostMessage):
    type: Literal["set_locked"] = "set_locked"
    locked: bool


class OpenLobby(HostMessage):
    type: Literal["open_lobby"] = "open_lobby"


class OpenSetup(HostMessage):
    type: Literal["open_setup"] = "open_setup"


class SetOptions(BoardChoice):
    """Change the options that are given, and keep the others."""

    type: Literal["set_options"] = "set_options"
    penalty: Penalty | None = None
    hidden_boards: bool | None = None
    format: Format | None = None
    teams: Annotated[int, Field(ge=0, le=MAX_TEAMS)] | None = None
    closing_s: ClosingTime | None = None


class SetHandicap(HostMessage):
    type: Literal["set_handicap"] = "set_handicap"
    seat: Count
    handicap_s: Annotated[int, Field(ge=0, le=MAX_HANDICAP_S)]


class SetHelp(HostMessage):
    """Change the kinds of help that are given, and keep the others."""

    type: Literal["set_help"] = "set_help"
    seat: Count
    gentle: bool | None = None
    hints: bool | None = None


class SetTeam(HostMessage):
    """Move a player. The teams then stay as they are, until `balance_teams`."""

    type: Literal["set_team"] = "set_team"
    seat: Count
    team: Annotated[int, Field(ge=1, le=MAX_TEAMS)]


class BalanceTeams(HostMessage):
    type: Literal["balance_teams"] = "balance_teams"


class EndMatch(HostMessage):
    """Between two races: go to the podium as things stand."""

    type: Literal["end_match"] = "end_match"


class ResetScores(HostMessage):
    type: Literal["reset_scores"] = "reset_scores"


class StartRace(HostMessage):
    """Deal a board with the room's options, from setup or straight from the standings."""

    type: Literal["start_race"] = "start_race"


class RaceBots(BoardChoice):
    """Deal a race against three bots, paced to be a fair match for the host."""

    type: Literal["race_bots"] = "race_bots"
    recent_ms: Annotated[list[Count], Field(max_length=MAX_RECENT_TIMES)] = []
    """The host's latest times on a board of this size, newest first."""


class Restart(HostMessage):
    """Give up a solo game, finished or not, for a fresh board."""

    type: Literal["restart"] = "restart"


class EndRace(HostMessage):
    type: Literal["end_race"] = "end_race"


class StartClassic(BoardChoice):
    """Begin a new game in a classic room, at any time."""

    type: Literal["start_classic"] = "start_classic"
    size: Size
    no_guess: bool = False


NewRoomEntry = Create | Restore | Challenge
Opening = NewRoomEntry
"""Its name in release 1.0."""
Query = GetHint | GetReview | ShareRace
"""The commands that have an answer of their own."""
Preference = SetPageHidden | SetLookahead
"""The commands that hold for one connection, and that each entry resets."""
Entry = NewRoomEntry | Join | Rejoin | Watch
Command = (
    Move
    | Rename
    | Leave
    | SetPageHidden
    | SetLookahead
    | Pause
    | Resume
    | GetHint
    | Follow
    | Cheer
    | GetReview
    | ShareRace
    | AddBot
    | RemoveSeat
    | SetLocked
    | OpenLobby
    | OpenSetup
    | SetOptions
    | SetHandicap
    | SetHelp
    | SetTeam
    | BalanceTeams
    | EndMatch
    | ResetScores
    | StartRace
    | RaceBots
    | Restart
    | EndRace
    | StartClassic
)
ClientMessage = Entry | Command | Ping

CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)

_UNKNOWN_SECRETS: dict[str, ErrorCode] = {"token": "bad_token", "share": "share_not_found"}
_RANGE_ERRORS = ("greater_than", "greater_than_equal", "less_than", "less_than_equal")


def parse_message(data: bytes, max_bytes: int = MAX_MESSAGE_BYTES) -> ClientMessage:
    if len(data) > max_bytes:
        raise RefusalError.of("message_too_large", {"count": max_bytes})
    try:
        return CLIENT_MESSAGE.validate_json(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(map(str, first["loc"][1:]))[:40] or "The message"
        if first["type"] == "union_tag_invalid":
            raise RefusalError.of("unknown_type") from None
        if first["type"] == "string_pattern_mismatch" and field in _UNKNOWN_SECRETS:
            raise RefusalError(_UNKNOWN_SECRETS[field]) from None
        key: ErrorKey = "field_out_of_range" if first["type"] in _RANGE_ERRORS else "bad_field"
        raise RefusalError.of(key, {"field": field, "problem": first["msg"]}) from None


def id_of(data: bytes) -> int | None:
    """Of a message that may be wrong in every other way, so that its error can carry it."""
    try:
        return CommandMessage.model_validate_json(data, extra="ignore").id
    except ValidationError:
        return None
