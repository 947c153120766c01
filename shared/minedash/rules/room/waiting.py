"""What there is to do once your own race is over: watch a rival, and cheer."""

from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules.model.events import CheerGiven, Followed, SeatChanged, Step
from minedash.rules.model.room import Seat
from minedash.rules.room import lookup

CHEER_EVERY_MS = 1_000
CHEER_BURST = 3


def follow(step: Step, seat: Seat, command: client.Follow) -> None:
    """Only a clear has shown every number already."""
    race = lookup.live_race(step.room)
    racer = race.racers.get(seat.number)
    if racer is None or racer.status != "cleared":
        raise RefusalError.of("not_cleared")
    if command.seat is not None and command.seat not in race.racers:
        raise RefusalError.of("seat_not_in_race")
    racer.following = command.seat
    step.events += (SeatChanged(), Followed(seat.number))


def cheer(step: Step, seat: Seat, command: client.Cheer) -> None:
    if step.room.is_playing(seat):
        raise RefusalError.of("still_racing")
    paid_at = max(seat.cheers_paid_at, step.now) + CHEER_EVERY_MS
    if paid_at - step.now > CHEER_BURST * CHEER_EVERY_MS:
        raise RefusalError.of("cheered_too_often")
    seat.cheers_paid_at = paid_at
    step.events.append(CheerGiven(seat.number, command.cheer))
