"""What a client may send. A socket's first message is an entry; the rest are commands."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from minedash.board.moves import Action
from minedash.board.sizes import Size
from minedash.protocol.codes import parse_code
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.names import parse_name
from minedash.protocol.terms import (
    MAX_HANDICAP_S,
    MAX_MESSAGE_BYTES,
    PROTOCOL_VERSION,
    BotLevel,
    Penalty,
)


def _supported(protocol: int) -> int:
    if protocol != PROTOCOL_VERSION:
        raise RefusalError("unsupported_protocol")
    return protocol


Name = Annotated[str, AfterValidator(parse_name)]
Code = Annotated[str, AfterValidator(parse_code)]
Secret = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{16,64}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class EntryMessage(Message):
    protocol: Annotated[int, AfterValidator(_supported)]
    client: Secret | None = None
    """Random, private and the same across one tab's reconnections, so that they share a seat."""


class Create(EntryMessage):
    """Open a room and take its first seat. `solo` skips the lobby; `classic` admits nobody else."""

    type: Literal["create"] = "create"
    game: Literal["race", "solo", "classic"] = "race"
    name: Name | None = None


class Join(EntryMessage):
    type: Literal["join"] = "join"
    code: Code
    name: Name | None = None
    former_token: Secret | None = None
    """Of a seat that this device had in the room, whose board it gets back if there is one."""


class Rejoin(EntryMessage):
    """Return to a seat. While another `client` is connected to it, this needs `take_over`."""

    type: Literal["rejoin"] = "rejoin"
    code: Code
    token: Secret
    take_over: bool = False


class Watch(EntryMessage):
    type: Literal["watch"] = "watch"
    code: Code


class Restore(EntryMessage):
    """Go on with a saved solo or classic game, in a new room."""

    type: Literal["restore"] = "restore"
    save: Annotated[str, Field(max_length=MAX_MESSAGE_BYTES)]
    clock_ms: Count = 0
    """The last time that the device showed. It can only add to the time in the save."""


class Challenge(EntryMessage):
    """Race a shared board against its ghosts, in a new room."""

    type: Literal["challenge"] = "challenge"
    share: Secret
    name: Name | None = None


class Move(Message):
    type: Literal["move"] = "move"
    race: Count
    seq: Annotated[Count, Field(ge=1)]
    """Counts this seat's moves in this race, from 1."""
    action: Action
    cell: Count


class Ping(Message):
    type: Literal["ping"] = "ping"


class Rename(Message):
    type: Literal["rename"] = "rename"
    name: Name


class Leave(Message):
    type: Literal["leave"] = "leave"


class SetPageHidden(Message):
    """Whether the page is out of sight, which pauses a game played alone."""

    type: Literal["set_page_hidden"] = "set_page_hidden"
    hidden: bool


class Pause(Message):
    type: Literal["pause"] = "pause"


class Resume(Message):
    type: Literal["resume"] = "resume"


class GetHint(Message):
    type: Literal["get_hint"] = "get_hint"


class GetReview(Message):
    type: Literal["get_review"] = "get_review"
    seat: Count


class ShareRace(Message):
    type: Literal["share_race"] = "share_race"


class HostMessage(Message):
    """A command that only the host may give."""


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


class SetOptions(HostMessage):
    """Change the options that are given, and keep the others."""

    type: Literal["set_options"] = "set_options"
    size: Size | None = None
    penalty: Penalty | None = None
    hidden_boards: bool | None = None


class SetHandicap(HostMessage):
    type: Literal["set_handicap"] = "set_handicap"
    seat: Count
    handicap_s: Annotated[int, Field(ge=0, le=MAX_HANDICAP_S)]


class ResetScores(HostMessage):
    type: Literal["reset_scores"] = "reset_scores"


class StartRace(HostMessage):
    """Deal a board with the room's options, from setup or straight from the standings."""

    type: Literal["start_race"] = "start_race"


class EndRace(HostMessage):
    type: Literal["end_race"] = "end_race"


class StartClassic(HostMessage):
    """Begin a new game in a classic room, at any time."""

    type: Literal["start_classic"] = "start_classic"
    size: Size
    no_guess: bool = False


Opening = Create | Restore | Challenge
"""The entries that open a new room."""
Entry = Opening | Join | Rejoin | Watch
Command = (
    Move
    | Rename
    | Leave
    | SetPageHidden
    | Pause
    | Resume
    | GetHint
    | GetReview
    | ShareRace
    | AddBot
    | RemoveSeat
    | SetLocked
    | OpenLobby
    | OpenSetup
    | SetOptions
    | SetHandicap
    | ResetScores
    | StartRace
    | EndRace
    | StartClassic
)
ClientMessage = Entry | Command | Ping

CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)

_UNKNOWN_SECRETS: dict[str, ErrorCode] = {"token": "bad_token", "share": "share_not_found"}
_RANGE_ERRORS = ("greater_than_equal", "less_than", "less_than_equal")


def parse_message(data: bytes, max_bytes: int = MAX_MESSAGE_BYTES) -> ClientMessage:
    if len(data) > max_bytes:
        raise RefusalError("too_large", f"A message can have at most {max_bytes} bytes.")
    try:
        return CLIENT_MESSAGE.validate_json(data)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field = ".".join(map(str, first["loc"][1:]))[:40] or "The message"
        if first["type"] == "union_tag_invalid":
            raise RefusalError("malformed", "That type of message is not known.") from None
        if first["type"] == "string_pattern_mismatch" and field in _UNKNOWN_SECRETS:
            raise RefusalError(_UNKNOWN_SECRETS[field]) from None
        sentence = f"{field}: {first['msg']}."
        if first["type"] in _RANGE_ERRORS:
            raise RefusalError("out_of_range", sentence) from None
        raise RefusalError("malformed", sentence) from None
