"""A room in a replica's memory: it turns the rules' events into a write and some messages."""

from collections.abc import Iterable

import orjson

from minedash.protocol.server import Answer, Error, answer_views
from minedash.rules import views
from minedash.rules.model import events
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest, Connection, Room
from minedash.rules.race.saves import to_save
from minedash.runtime.metrics import REFUSALS
from minedash_rooms.frontends import Delivery
from minedash_rooms.metrics import HELD_VIEWS
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWrite, RoomWriter

JobRequest = events.HintRequested | events.ReviewRequested | events.ShareRequested

# A rate limit on the whole views that go to everyone in a room. Past its burst a view is held back,
# and only the latest is sent.
_VIEW_BYTES_PER_MS = 2_000
_LEAST_VIEW_COST_MS = 100
_VIEW_BURST_MS = 2_500


def refusal_delivery(connection: Connection, error: Error) -> Delivery:
    REFUSALS.labels(error["code"]).inc()
    return Delivery("dismiss" if error["closing"] else "message", [connection], orjson.dumps(error))


def answer_deliveries(
    connection: Connection, command_id: int | None, answer: Answer | None
) -> list[Delivery]:
    said = answer_views(command_id, answer)
    return [Delivery("message", [connection], orjson.dumps(view)) for view in said]


class HostedRoom:
    def __init__(self, room: Room, cipher: Cipher, *, write_whole: bool, idle_ms: int = 0) -> None:
        self.room = room
        self.idle_ms = idle_ms
        """How much of its shard's idle time the room has allowed for."""
        self.expired = False
        self.job_requests: list[JobRequest] = []
        """What players asked for that needs another service."""
        self.jobs_running: list[tuple[Connection, int | None]] = []
        """The commands that those are for, until they are answered."""
        self.board_requested: BoardRequest | None = None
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
        self._progressed: set[int] = set()

    def note_address(self, connection: Connection, address: str) -> None:
        holders = {seat.holder for seat in self.room.seats.values()}
        self.addresses = {c: known for c, known in self.addresses.items() if c in holders}
        self.addresses[connection] = address

    def note(self, happened: Iterable[events.Event]) -> None:
        for event in happened:
            match event:
                case events.BoardChanged():
                    self._boards.add(event.seat)
                    if event.public:
                        self._progressed.add(event.seat)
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
                    self.job_requests.append(event)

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
            deliveries += self._whole_views(newcomers, now) if newcomers else ()
        if newcomers:
            boards |= {s.number for s in self.room.seats.values() if s.connection in newcomers}
        self._add_boards(deliveries, boards, now)
        if self._answers and not self._tell_everyone:
            deliveries += self._answers
            self._answers = []
        return deliveries

    @property
    def view_is_held(self) -> bool:
        """After `take_deliveries`: whether it must be called again soon."""
        return self._tell_everyone

    def _views_for_everyone(self, now: int) -> list[Delivery]:
        self._tell_everyone, self._race_told = False, self.room.race
        self._progressed.clear()
        deliveries = self._whole_views(self.room.connections(), now)
        size = sum(len(each.payload) * len(each.connections) for each in deliveries)
        cost_ms = max(size // _VIEW_BYTES_PER_MS, _LEAST_VIEW_COST_MS)
        self._views_paid_at = max(self._views_paid_at, now) + cost_ms
        return deliveries

    def _whole_views(self, connections: list[Connection], now: int) -> list[Delivery]:
        deliveries = []
        for miniatures, audience in self._audiences(bots=True, only=set(connections)):
            view = views.room_view(self.room, now, miniatures=miniatures)
            deliveries.append(Delivery("message", audience, orjson.dumps(view)))
        return deliveries

    def take_progress(self, now: int) -> list[Delivery]:
        race = self.room.race
        if self.progress_must_wait or self._tell_everyone or not self._progressed or race is None:
            return []
        seats, self._progressed = self._progressed, set()
        deliveries = []
        for miniatures, audience in self._audiences(bots=False):
            view = views.progress_view(race, seats, now, miniatures=miniatures)
            deliveries.append(Delivery("message", audience, orjson.dumps(view)))
        return deliveries

    def _add_boards(self, deliveries: list[Delivery], seats: set[int], now: int) -> None:
        race = self.room.race
        for number in seats:
            seat = self.room.seats.get(number)
            if race and number in race.racers and seat and (connection := seat.connection):
                view = views.board_view(race, race.racers[number], lookahead=seat.lookahead)
                if save := to_save(race, race.racers[number], now):
                    view["save"] = self._cipher.encrypt(save)
                deliveries.append(Delivery("message", [connection], orjson.dumps(view)))

    def _audiences(
        self, *, bots: bool, only: set[Connection] | None = None
    ) -> list[tuple[bool, list[Connection]]]:
        """Those who may see the miniatures and those who may not: each view is encoded once."""
        race = self.room.race
        groups: dict[bool, list[Connection]] = {True: [], False: []}
        groups[views.sees_miniatures(race, None)] += self.room.watchers
        for seat in self.room.seats.values():
            if (connection := seat.connection) and (bots or not seat.bot):
                groups[views.sees_miniatures(race, seat.number)].append(connection)
        if only is not None:
            groups = {sees: [c for c in group if c in only] for sees, group in groups.items()}
        return [(sees, group) for sees, group in groups.items() if group]
