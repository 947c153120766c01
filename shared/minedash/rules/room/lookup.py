"""What a command names, or the refusal if there is no such thing."""

from minedash.protocol.errors import RefusalError
from minedash.rules.model.race import Race
from minedash.rules.model.room import Connection, Room, Seat


def live_race(room: Room) -> Race:
    if room.live_race is None:
        raise RefusalError.of("race_over")
    return room.live_race


def seat(room: Room, number: int) -> Seat:
    if number not in room.seats:
        raise RefusalError.of("no_such_seat")
    return room.seats[number]


def connection(seat: Seat) -> Connection:
    assert seat.holder, "only a held seat gives commands"
    return seat.holder


def check_variant(room: Room, kind: type) -> None:
    if kind not in room.variant.commands:
        raise RefusalError.of(room.variant.refusals.get(kind, "out_of_turn"))
