"""The three bots of "Race now". They are the seats that have a pace of their own."""

from collections.abc import Sequence

from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import MAX_SEATS
from minedash.rules.model.events import Step
from minedash.rules.model.room import Room, Seat
from minedash.rules.race import pacing
from minedash.rules.room import seating

_NAMES = ("Bot · Ace", "Bot · Kit", "Bot · Zip")


def seat_missing(step: Step) -> None:
    """Nobody loses a seat to them, and a match goes on with those that it has."""
    room, seated = step.room, _seated(step.room)
    if room.live_match:
        if not seated:
            raise RefusalError.of("match_running")
        return
    missing = len(_NAMES) - len(seated)
    if len(room.seats) + missing > MAX_SEATS:
        raise RefusalError("room_full")
    taken = {seat.name for seat in seated}
    for name in [name for name in _NAMES if name not in taken][:missing]:
        seating.add_seat(step, name, bot="easy").pace_ms = pacing.LEVEL_PACES_MS["easy"]


def set_paces(room: Room, recent_ms: Sequence[int]) -> None:
    """They take turns at being the fastest."""
    paces_ms = pacing.matched_paces_ms(room.options.spec, room.options.penalty, recent_ms)
    for turn, seat in enumerate(_seated(room), room.next_race):
        seat.pace_ms = paces_ms[turn % len(paces_ms)]
        seat.bot = pacing.nearest_level(seat.pace_ms)


def _seated(room: Room) -> list[Seat]:
    return [seat for seat in room.seats.values() if seat.pace_ms]
