"""Sends each request from an edge to its room, and each request from a room on its errand."""

from functools import partial

from minedash.board.layout import Layout
from minedash.bus import wire
from minedash.bus.calls import HintQuery
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Answer, error_view
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Connection
from minedash_rooms.admission import Admission
from minedash_rooms.edges import Delivery
from minedash_rooms.errands import Errands
from minedash_rooms.hosting.hosted import (
    ErrandRequest,
    HostedRoom,
    answer_deliveries,
    refusal_delivery,
)
from minedash_rooms.hosting.shard import Input, Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.cipher import Cipher

_MAX_ERRANDS_PER_ROOM = 40


class Router:
    def __init__(
        self, inbox: Inbox, errands: Errands, cipher: Cipher, admission: Admission
    ) -> None:
        self._inbox, self._errands, self._cipher, self._admission = (
            inbox,
            errands,
            cipher,
            admission,
        )

    def route(self, shard: Shard, connection: Connection, code: str, request: wire.Request) -> None:
        if code in shard.faulty:
            return  # The room is about to be read again, and whatever matters will be resent.
        try:
            if isinstance(request, wire.Enter) and isinstance(request.entry, client.NewRoomEntry):
                self._open_room(shard, connection, code, request.entry, request.token)
            elif hosted := shard.rooms.get(code):
                shard.apply(hosted, _as_input(connection, request))
            elif not isinstance(request, wire.Detach):
                raise RefusalError(shard.unreadable.get(code, "room_not_found"))
        except RefusalError as refusal:
            shard.dismiss(connection, refusal)

    def send_errands(self, shard: Shard, hosted: HostedRoom) -> None:
        """Called after a commit, so that an errand never acts on what Redis lacks."""
        order = hosted.room.board_request
        if order and order != hosted.board_requested:

            def deliver(result: Layout | RefusalError) -> None:
                if hosted.board_requested == order:
                    hosted.board_requested = None
                layout = result if isinstance(result, Layout) else None
                shard.apply(hosted, partial(machine.deliver_board, request=order, layout=layout))

            hosted.board_requested = order
            self._inbox.post_result(self._errands.deal(order), deliver)
        while hosted.requests:
            request = hosted.requests.pop(0)
            command = request.connection, request.id
            # A command that was sent again while its job ran needs no second one.
            if request.id is None or command not in hosted.errands_out:
                hosted.errands_out.append(command)
                answer = partial(_answer, shard, hosted, *command)
                self._inbox.post_result(self._errand(request, len(hosted.errands_out)), answer)

    async def _errand(self, request: ErrandRequest, errands_out: int) -> Answer:
        if errands_out > _MAX_ERRANDS_PER_ROOM:
            raise RefusalError("busy", retry_after_ms=1000)
        match request:
            case events.HintRequested(shape=shape):
                query = HintQuery(shape.width, shape.height, shape.mines, request.cells)
                return await self._errands.hint(request.race, query)
            case events.ReviewRequested():
                return await self._errands.review(request.record, request.seat)
            case events.ShareRequested():
                return await self._errands.share(request.record)

    def _open_room(
        self,
        shard: Shard,
        connection: Connection,
        code: str,
        entry: client.NewRoomEntry,
        token: str,
    ) -> None:
        def open_with(first: Input) -> None:
            hosted = shard.rooms.get(code)
            if hosted and any(seat.holder == connection for seat in hosted.room.seats.values()):
                shard.apply(hosted, partial(machine.renew, connection=connection, token=token))
            elif hosted or code in shard.unreadable or code in shard.faulty:
                shard.tell(Delivery("code_taken", [connection], code.encode()))
            else:
                self._admission.count_new_room()
                shard.apply(shard.add(machine.new_room(code)), first)

        def open_challenge(entry: client.Challenge, record: RaceRecord | RefusalError) -> None:
            try:
                if isinstance(record, RefusalError):
                    raise record
                open_with(
                    lambda r, now: machine.challenge(r, now, connection, entry, token, record)
                )
            except RefusalError as refusal:
                shard.dismiss(connection, refusal)

        match entry:
            case client.Create():
                open_with(lambda room, now: machine.create(room, now, connection, entry, token))
            case client.Restore():
                save = self._cipher.decrypt(entry.save)
                open_with(lambda r, now: machine.restore(r, now, connection, entry, token, save))
            case client.Challenge():
                reading = self._errands.read_share(entry.share)
                self._inbox.post_result(reading, partial(open_challenge, entry))


def _as_input(connection: Connection, request: wire.Request) -> Input:
    match request:
        case wire.Enter(entry=entry, token=token):
            assert not isinstance(entry, client.NewRoomEntry)
            return lambda room, now: machine.enter(room, now, connection, entry, token)
        case wire.Renew(token=token):
            return lambda room, now: machine.renew(room, now, connection, token)
        case wire.TakeBotSeat(seat=seat):
            return lambda room, now: machine.take_bot_seat(room, now, connection, seat)
        case wire.Detach():
            return lambda room, now: machine.drop(room, now, [connection])
        case command:
            return lambda room, now: machine.command(room, now, connection, command)


def _answer(
    shard: Shard,
    hosted: HostedRoom,
    connection: Connection,
    command_id: int | None,
    result: Answer | RefusalError,
) -> None:
    hosted.errands_out.remove((connection, command_id))
    if isinstance(result, RefusalError):
        shard.tell(refusal_delivery(connection, error_view(result, command_id=command_id)))
    elif result["type"] == "hint":
        hint = result
        shard.apply(
            hosted, lambda r, now: machine.deliver_hint(r, now, connection, command_id, hint)
        )
    else:
        for delivery in answer_deliveries(connection, command_id, result):
            shard.tell(delivery)
