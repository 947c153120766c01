"""A room's messages, encoded and addressed. When they leave is for `HostedRoom` to say."""

from collections.abc import Collection, Iterator

import orjson

from minedash.protocol.server import Answer, Cheered, Cheers, Error, answer_views
from minedash.rules import views
from minedash.rules.model.race import Race
from minedash.rules.model.room import Connection, Room
from minedash.runtime.metrics import REFUSALS
from minedash_rooms.frontends import Delivery

Audiences = dict[bool, list[Connection]]
"""By whether they may see the miniatures, so that each view is encoded once."""


def refusal_delivery(connection: Connection, error: Error) -> Delivery:
    REFUSALS.labels(error["code"]).inc()
    return Delivery("dismiss" if error["closing"] else "message", [connection], orjson.dumps(error))


def answer_deliveries(
    connection: Connection, command_id: int | None, answer: Answer | None
) -> list[Delivery]:
    said = answer_views(command_id, answer)
    return [Delivery("message", [connection], orjson.dumps(view)) for view in said]


def room_deliveries(room: Room, connections: list[Connection], now: int) -> list[Delivery]:
    deliveries, wanted = [], set(connections)
    seated, watching = players(room, with_bots=True), watchers(room)
    for miniatures in (True, False):
        everyone = watching.get(miniatures, []) + seated.get(miniatures, [])
        if audience := [connection for connection in everyone if connection in wanted]:
            view = views.room_view(room, now, miniatures=miniatures)
            deliveries.append(Delivery("message", audience, orjson.dumps(view)))
    return deliveries


def progress_deliveries(
    race: Race, seats: set[int], audiences: Audiences, now: int
) -> Iterator[Delivery]:
    for miniatures, audience in audiences.items():
        view = views.progress_view(race, seats, now, miniatures=miniatures)
        yield Delivery("message", audience, orjson.dumps(view))


def rival_deliveries(
    room: Room, race: Race, *, of: Collection[int], to: Collection[int]
) -> Iterator[Delivery]:
    """For whoever follows one of the seats in `of`, and for the seats in `to`."""
    for racer in race.racers.values():
        if racer.following in of or racer.seat in to:
            seat = room.seats.get(racer.seat)
            if seat and seat.connection and (view := views.rival_view(race, racer)):
                yield Delivery("message", [seat.connection], orjson.dumps(view))


def cheer_deliveries(room: Room, cheers: list[Cheered]) -> Iterator[Delivery]:
    idle = (seat.holder for seat in room.clients_present() if not room.is_playing(seat))
    if audience := [*filter(None, idle), *room.watchers]:
        yield Delivery("message", audience, orjson.dumps(Cheers(type="cheers", cheers=cheers)))


def watchers(room: Room) -> Audiences:
    return {views.sees_miniatures(room.race, None): list(room.watchers)}


def players(room: Room, *, with_bots: bool = False) -> Audiences:
    audiences: Audiences = {}
    for seat in room.seats.values():
        if (connection := seat.connection) and (with_bots or not seat.bot):
            sees = views.sees_miniatures(room.race, seat.number)
            audiences.setdefault(sees, []).append(connection)
    return audiences
