"""Turns a request into one of the rules' inputs, and applies it to its room."""

from functools import partial

from minedash.bus import wire
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules import machine
from minedash.rules.model.room import Connection, Room
from minedash_rooms.hosting.shard import Input, Shard
from minedash_rooms.routing.admission import Admission
from minedash_rooms.routing.new_rooms import RoomOpener


class Router:
    def __init__(self, opener: RoomOpener, admission: Admission) -> None:
        self._opener, self._admission = opener, admission

    def route(self, shard: Shard, connection: Connection, code: str, request: wire.Request) -> None:
        if type(request) is client.Move and (hosted := shard.rooms.get(code)):
            # Nearly all traffic, and each `isinstance` that fails on a model is slow.
            shard.apply(hosted, lambda room, now: machine.command(room, now, connection, request))
            return
        if shard.must_read(code):
            shard.reads.add(code, partial(self.route, shard, connection, code, request))
            return
        try:
            if isinstance(request, wire.Enter) and isinstance(request.entry, client.NewRoomEntry):
                self._opener.open(shard, connection, code, request.entry, request)
            elif hosted := shard.rooms.get(code):
                if isinstance(request, wire.Enter) and _is_newcomer(
                    hosted.room, connection, request
                ):
                    self._admission.admit_player()
                shard.apply(hosted, _as_input(connection, request))
            elif not isinstance(request, wire.Detach):
                raise RefusalError(shard.unreadable.get(code, "room_not_found"))
        except RefusalError as refusal:
            shard.dismiss(connection, refusal)
        if isinstance(request, wire.Enter | wire.Renew) and (hosted := shard.rooms.get(code)):
            hosted.note_address(connection, request.address)


def _is_newcomer(room: Room, connection: Connection, handshake: wire.Enter) -> bool:
    """Watchers are left to the gateway: here their renewals look like entries."""
    return isinstance(handshake.entry, client.Join) and not room.has_admitted(connection)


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
