"""A room in a replica's memory: it turns the rules' events into a write and some messages."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from minedash.protocol.server import Cheered
from minedash.rules import views
from minedash.rules.model import events
from minedash.rules.model.entry import Posting
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest, Connection, Room
from minedash.rules.race.saves import to_save
from minedash_rooms.frontends import Delivery
from minedash_rooms.hosting.deliveries import (
    answer_deliveries,
    cheer_deliveries,
    players,
    progress_deliveries,
    refusal_delivery,
    rival_deliveries,
    room_deliveries,
    watchers,
)
from minedash_rooms.hosting.life import RoomLife
from minedash_rooms.hosting.progress_pace import ProgressPace
from minedash_rooms.metrics import HELD_VIEWS
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWrite, RoomWriter

JobRequest = events.HintRequested | events.ReviewRequested | events.ShareRequested

# A rate limit on the whole views that go to everyone in a room. Past its burst a view is held back,
# and only the latest is sent.
_VIEW_BYTES_PER_MS = 2_000
_LEAST_VIEW_COST_MS = 100
_VIEW_BURST_MS = 2_500

_SMALL_TEAM = 4
"""A larger one hears of each other's moves with the progress, or the cost would be its square."""


@dataclass(slots=True)
class _Unsent:
    """All that nobody is waiting for, and so is sent only a few times a second."""

    progressed: set[int] = field(default_factory=set)
    teammates: set[int] = field(default_factory=set)
    """Seats whose own board is to be sent."""
    followers: set[int] = field(default_factory=set)
    """Seats whose rival's board is, even if that has not changed."""
    cheers: list[Cheered] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.progressed or self.teammates or self.followers or self.cheers)


class RoomJobs(NamedTuple):
    """What a room wanted done, as of one commit."""

    hosted: "HostedRoom"
    board_request: BoardRequest | None
    posting: Posting | None
    queries: list[JobRequest]


class HostedRoom:
    def __init__(self, room: Room, cipher: Cipher, *, write_whole: bool, idle_ms: int = 0) -> None:
        self.room = room
        self.idle_ms = idle_ms
        """How much of its shard's idle time the room has allowed for."""
        self.expired = False
        self.life = RoomLife(room)
        self.jobs_running: list[tuple[Connection, int | None]] = []
        """The commands that need another service, until they are answered."""
        self.board_requested: BoardRequest | None = None
        self.is_posting = False
        self.progress_must_wait = False
        self.addresses: dict[Connection, str] = {}
        """As the handshakes gave them. A change of owner repeats those, so they are not stored."""

        self._cipher = cipher
        self._writer = RoomWriter(None if write_whole else room)
        self._write_whole = write_whole
        self._store_everything = False
        self._tell_everyone = False
        self._views_paid_at = 0
        self._race_told: Race | None = None
        self._boards: set[int] = set()
        self._newcomers: list[Connection] = []
        self._notices: list[Delivery] = []
        self._answers: list[Delivery] = []
        """Sent after the views, so that a command's effect shows before its `done`."""
        self._unsent = _Unsent()
        self._pace = ProgressPace()
        self._queries: list[JobRequest] = []

    def note_address(self, connection: Connection, address: str) -> None:
        holders = {seat.holder for seat in self.room.seats.values()}
        self.addresses = {c: known for c, known in self.addresses.items() if c in holders}
        self.addresses[connection] = address

    @property
    def host_address(self) -> str:
        """Whose share pays for what the whole room asks for. If the host is away, a guest's."""
        present = sorted(self.room.clients_present(), key=lambda s: s.number != self.room.host)
        known = (self.addresses[seat.holder] for seat in present if seat.holder in self.addresses)
        return next(known, "")

    def note(self, happened: Iterable[events.Event]) -> None:
        for event in happened:
            match event:
                case events.BoardChanged() | events.TeammateMoved():
                    self._note_move(event)
                case events.Followed():
                    self._unsent.followers.add(event.seat)
                case events.CheerGiven():
                    self._unsent.cheers.append(Cheered(seat=event.seat, cheer=event.cheer))
                case events.RoomChanged():
                    self._store_everything = self._tell_everyone = True
                case events.SeatChanged():
                    self._store_everything = True
                case events.Admitted():
                    self._newcomers.append(event.connection)
                    seat = orjson.dumps(event.seat)
                    self._notices.append(Delivery("admit", [event.connection], seat))
                case events.Refused():
                    self._note_refusal(event)
                case events.Done():
                    self._answers += answer_deliveries(event.connection, event.id, event.answer)
                case events.RoomExpired():
                    self.expired = True
                case _:
                    self._queries.append(event)
        if self._store_everything:
            self.life.look()

    def _note_move(self, moved: events.BoardChanged | events.TeammateMoved) -> None:
        can_wait = isinstance(moved, events.TeammateMoved) and moved.team_size > _SMALL_TEAM
        (self._unsent.teammates if can_wait else self._boards).add(moved.seat)
        if moved.public:
            self._unsent.progressed.add(moved.seat)

    def _note_refusal(self, refused: events.Refused) -> None:
        if refused.error["closing"]:
            self._notices += (a for a in self._answers if a.connections == [refused.connection])
            self._answers = [a for a in self._answers if a.connections != [refused.connection]]
        self._notices.append(refusal_delivery(refused.connection, refused.error))

    def take_write(self) -> RoomWrite | None:
        """What must be in Redis before `take_deliveries`' messages may leave."""
        if self.expired:
            return RoomWrite(self.room.code, replace=True)
        if self._store_everything:
            write = self._writer.everything(self.room)
            write.replace |= self._write_whole
            self._store_everything = self._write_whole = False
            return write
        write = self._writer.moves(self.room, self._boards)
        return write if write and write.fields else None

    def take_deliveries(self, now: int) -> list[Delivery]:
        deliveries, self._notices = self._notices, []
        boards, self._boards = self._boards, set()
        newcomers, self._newcomers = self._newcomers, []
        if self._tell_everyone and self._views_paid_at - now <= _VIEW_BURST_MS:
            newcomers = self.room.connections()
            deliveries += self._views_for_everyone(now)
        else:
            if self._tell_everyone:
                HELD_VIEWS.inc()
                if self.room.race is not self._race_told:
                    boards.clear()
            deliveries += room_deliveries(self.room, newcomers, now) if newcomers else ()
        if newcomers:
            told = {s.number for s in self.room.seats.values() if s.connection in newcomers}
            boards |= told
            self._unsent.followers |= told
        self._add_boards(deliveries, boards, now)
        if self._answers and not self._tell_everyone:
            deliveries += self._answers
            self._answers = []
        return deliveries

    def take_jobs(self) -> RoomJobs | None:
        room = self.room
        if not (room.board_request or room.posting or self._queries):
            return None
        queries, self._queries = self._queries, []
        return RoomJobs(self, room.board_request, room.posting, queries)

    @property
    def holds_news(self) -> bool:
        """After `take_deliveries` and `take_progress`: whether to call them again soon."""
        return self._tell_everyone or bool(self._pace.waiting)

    def _views_for_everyone(self, now: int) -> list[Delivery]:
        self._tell_everyone, self._race_told = False, self.room.race
        self._unsent.progressed.clear()
        self._pace.waiting.clear()
        deliveries = room_deliveries(self.room, self.room.connections(), now)
        size = sum(len(each.payload) * len(each.connections) for each in deliveries)
        cost_ms = max(size // _VIEW_BYTES_PER_MS, _LEAST_VIEW_COST_MS)
        self._views_paid_at = max(self._views_paid_at, now) + cost_ms
        return deliveries

    def take_progress(self, now: int) -> list[Delivery]:
        if self._tell_everyone or not (self._pace.waiting or self._unsent):
            return []
        room, unsent, self._unsent = self.room, self._unsent, _Unsent()
        deliveries = list(cheer_deliveries(room, unsent.cheers)) if unsent.cheers else []
        if race := room.race:
            self._add_boards(deliveries, unsent.teammates, now)
            deliveries += rival_deliveries(room, race, of=unsent.progressed, to=unsent.followers)
            if room.watchers and unsent.progressed:
                deliveries += progress_deliveries(race, unsent.progressed, watchers(room), now)
            if seats := self._pace.take(race, unsent.progressed, now):
                deliveries += progress_deliveries(race, seats, players(room), now)
        return deliveries

    def _add_boards(self, deliveries: list[Delivery], seats: set[int], now: int) -> None:
        race = self.room.race
        self._unsent.teammates -= seats
        for number in seats:
            seat = self.room.seats.get(number)
            if race and number in race.racers and seat and (connection := seat.connection):
                view = views.board_view(race, race.racers[number], lookahead=seat.lookahead)
                if save := to_save(race, race.racers[number], now):
                    view["save"] = self._cipher.encrypt(save)
                deliveries.append(Delivery("message", [connection], orjson.dumps(view)))
