"""What a step did. The rooms service stores what changed, and only then tells anyone."""

from dataclasses import dataclass, field

from minedash.board.sizes import Shape
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Answer, Error, error_view
from minedash.protocol.terms import CheerKind
from minedash.rules.model.board import Racer
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Connection, Room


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
class TeammateMoved:
    """The seat's board has changed, but it is waiting for no answer."""

    seat: int
    public: bool
    team_size: int


@dataclass(slots=True)
class Followed:
    """The seat needs the board that it now watches."""

    seat: int


@dataclass(slots=True)
class CheerGiven:
    seat: int
    cheer: CheerKind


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
class Done:
    """A command has been carried out. One with neither an `id` nor an answer needs no event."""

    connection: Connection
    id: int | None
    answer: Answer | None = None


@dataclass(slots=True)
class JobRequested:
    """A question for another service. Whoever runs the job answers the command."""

    connection: Connection
    id: int | None


@dataclass(slots=True)
class HintRequested(JobRequested):
    race: int
    shape: Shape
    cells: str


@dataclass(slots=True)
class ReviewRequested(JobRequested):
    record: RaceRecord
    seat: int


@dataclass(slots=True)
class ShareRequested(JobRequested):
    record: RaceRecord


@dataclass(slots=True)
class RoomExpired:
    pass


Event = (
    RoomChanged
    | SeatChanged
    | BoardChanged
    | TeammateMoved
    | Followed
    | CheerGiven
    | Admitted
    | Refused
    | Done
    | HintRequested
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

    def moved(self, racer: Racer, *, public: bool) -> None:
        self.events.append(BoardChanged(racer.seat, public))
        seats = racer.board.seats
        for seat in seats:
            if seat != racer.seat:
                self.events.append(TeammateMoved(seat, public, len(seats)))

    def refuse(
        self, connection: Connection, refusal: RefusalError, command_id: int | None = None
    ) -> Error:
        error = error_view(refusal, command_id=command_id)
        self.events.append(Refused(connection, error))
        return error

    def dismiss(self, connection: Connection, refusal: RefusalError) -> None:
        self.events.append(Refused(connection, error_view(refusal, closing=True)))
