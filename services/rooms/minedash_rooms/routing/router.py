"""Turns a request into one of the rules' inputs, and applies it to its room."""

from minedash.bus import wire
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules import machine
from minedash.rules.model.room import Connection
from minedash_rooms.hosting.shard import Input, Shard
from minedash_rooms.routing.new_rooms import RoomOpener


class Router:
    def __init__(self, opener: RoomOpener) -> None:
        self._opener = opener

    def route(self, shard: Shard, connection: Connection, code: str, request: wire.Request) -> None:
        if code in shard.faulty:
            return  # The room is about to be read again, and whatever matters will be resent.
        try:
            if isinstance(request, wire.Enter) and isinstance(request.entry, client.NewRoomEntry):
                self._opener.open(shard, connection, code, request.entry, request)
            elif hosted := shard.rooms.get(code):
                shard.apply(hosted, _as_input(connection, request))
            elif not isinstance(request, wire.Detach):
                raise RefusalError(shard.unreadable.get(code, "room_not_found"))
        except RefusalError as refusal:
            shard.dismiss(connection, refusal)
        if isinstance(request, wire.Enter | wire.Renew) and (hosted := shard.rooms.get(code)):
            hosted.note_address(connection, request.address)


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
