"""What a step did. The rooms service stores what changed, and only then tells anyone."""

from dataclasses import dataclass, field

from minedash.board.sizes import Shape
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint
from minedash.protocol.server import Error, error_view
from minedash.rules.record import RaceRecord
from minedash.rules.room.state import Connection, Room


@dataclass(slots=True)
class RoomChanged:
    """Everyone needs a whole view."""


@dataclass(slots=True)
class SeatChanged:
    """Something to store that nobody can see, such as which connection holds a seat."""


@dataclass(slots=True)
class BoardChanged:
    seat: int
    public: bool
    """Whether rivals can see a difference."""


@dataclass(slots=True)
class Admitted:
    connection: Connection
    seat: int | None


@dataclass(slots=True)
class Refused:
    """If the error is `closing`, the room has let the connection go."""

    connection: Connection
    error: Error


@dataclass(slots=True)
class HintRequested:
    connection: Connection
    race: int
    shape: Shape
    cells: str


@dataclass(slots=True)
class HintGiven:
    connection: Connection
    hint: Hint


@dataclass(slots=True)
class ReviewRequested:
    connection: Connection
    record: RaceRecord
    seat: int


@dataclass(slots=True)
class ShareRequested:
    connection: Connection
    record: RaceRecord


@dataclass(slots=True)
class RoomExpired:
    pass


Event = (
    RoomChanged
    | SeatChanged
    | BoardChanged
    | Admitted
    | Refused
    | HintRequested
    | HintGiven
    | ReviewRequested
    | ShareRequested
    | RoomExpired
)


@dataclass(slots=True)
class Step:
    """One input being applied to a room at one moment, and the events so far."""

    room: Room
    now: int
    events: list[Event] = field(default_factory=list)

    def changed(self) -> None:
        self.events.append(RoomChanged())

    def refuse(self, connection: Connection, refusal: RefusalError) -> Error:
        error = error_view(refusal)
        self.events.append(Refused(connection, error))
        return error

    def dismiss(self, connection: Connection, refusal: RefusalError) -> None:
        self.events.append(Refused(connection, error_view(refusal, closing=True)))
