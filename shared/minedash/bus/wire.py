"""The traffic between rooms and its frontends: the gateways and the bots services.

A frontend sends a `Heartbeat` to all replicas. Each answers with a numbered stream of `Frame`s,
which say what shards it owns, and so where to send requests. Nothing here is assumed to arrive.
"""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal, NamedTuple

import orjson
from pydantic import Field, OnErrorOmit, TypeAdapter

from minedash.protocol.client import Command, Entry, Message
from minedash.protocol.terms import BotLevel

HEARTBEAT_S = 0.5


def random_id(rng: Random) -> str:
    """For a replica, a frontend or a stream. None is used again after a restart."""
    return rng.randbytes(6).hex()


class Enter(Message):
    type: Literal["enter"] = "enter"
    entry: Annotated[Entry, Field(discriminator="type")]
    token: str
    """The secret of the seat that this entry takes or returns to."""
    address: str = ""
    """Stands for the client's address, so that work is shared fairly. Empty if that is exempt."""


class Renew(Message):
    """Ask for a whole view of a seat that this connection was admitted to."""

    type: Literal["renew"] = "renew"
    token: str
    address: str = ""


class TakeBotSeat(Message):
    type: Literal["take_bot_seat"] = "take_bot_seat"
    seat: int


class Detach(Message):
    type: Literal["detach"] = "detach"


Request = Enter | Renew | TakeBotSeat | Detach | Command

Addressed = tuple[int, str, Annotated[Request, Field(discriminator="type")]]
"""(channel number, room code, request)"""
_REQUESTS = TypeAdapter(tuple[str, list[OnErrorOmit[Addressed]]])


def read_requests(data: bytes) -> tuple[str, list[Addressed]]:
    """The frontend, and its requests. What only a newer one knows is skipped, and the rest kept."""
    return _REQUESTS.validate_json(data, extra="ignore")


class OpenChannels(NamedTuple):
    """A channel with a lower number than the next, and that is not listed, has closed."""

    next_number: int
    numbers: list[int]


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """Its JSON keeps the field names of release 1.0."""

    frontend: str
    channels: OpenChannels | None

    def encode(self) -> bytes:
        channels = self.channels and tuple(self.channels)
        return orjson.dumps({"edge": self.frontend, "roll_call": channels})

    @classmethod
    def decode(cls, data: bytes) -> "Heartbeat":
        fields = orjson.loads(data)
        return cls(fields["edge"], fields["roll_call"] and OpenChannels(*fields["roll_call"]))


@dataclass(frozen=True)
class BotOffer:
    """A bot seat in a live race that nobody is playing."""

    code: str
    seat: int
    level: BotLevel
    others: tuple[tuple[int, BotLevel], ...] = ()
    """The room's other such seats. Release 1.0 ignores them, and so takes one at each offer."""
    address: str = ""
    """The host's, as in `Enter`."""
    paces_ms: dict[int, int] = field(default_factory=dict)
    """By seat, for those that have their own. Release 1.0 plays them at their level's."""


BOT_OFFER = TypeAdapter(BotOffer)

DeliveryKind = Literal["message", "admit", "dismiss", "code_taken"]
"""The payload is a message to pass on; the seat number; a last error; the code."""

Address = tuple[DeliveryKind, int, list[int]]
"""(kind, epoch of the sender's lease, channel numbers)"""


@dataclass(frozen=True, slots=True)
class Frame:
    """A line of JSON, then a payload per line, so that a frontend passes payloads on unparsed."""

    replica: str
    stream: str
    seq: int
    leases: list[tuple[int, int]] | None
    """(shard, epoch) for leases that the replica has just renewed, as it does twice a second."""
    addresses: list[Address]
    payloads: list[bytes]

    def encode(self) -> bytes:
        head = orjson.dumps((self.replica, self.stream, self.seq, self.leases, self.addresses))
        return b"\n".join([head, *self.payloads])

    @classmethod
    def decode(cls, data: bytes) -> "Frame":
        head, *payloads = data.split(b"\n")
        replica, stream, seq, leases, addresses = orjson.loads(head)
        return cls(replica, stream, seq, leases, addresses, payloads)
