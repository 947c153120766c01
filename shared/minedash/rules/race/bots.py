"""Bot seats that nobody is playing, because the bots service is down or has none to spare.

Such a bot is treated like a player who has dropped: it is shown as away, the finish waits for one
grace, and it may still come and play.
"""

from collections.abc import Iterator

from minedash.protocol.errors import RefusalError
from minedash.rules.model.board import Racer
from minedash.rules.model.events import Step
from minedash.rules.model.race import Race
from minedash.rules.model.room import Room, Seat
from minedash.rules.race import graces

SHOWN_AWAY_AFTER_MS = 3_000
"""So that passing from one replica of the bots service to another does not show."""


def unplayed(room: Room, race: Race) -> Iterator[tuple[Seat, Racer]]:
    for seat in room.seats.values():
        if seat.bot and seat.holder is None:
            racer = race.racers.get(seat.number)
            if racer and racer.status == "racing":
                yield seat, racer


def settle(step: Step, race: Race, clock_ms: int) -> None:
    if race.held:
        # It may stay so for half an hour, and its bots would count against its address meanwhile.
        _dismiss_all(step)
    for seat, racer in unplayed(step.room, race):
        if racer.grace_until_ms is None:
            graces.grant(step, seat.number)
        elif seat.away_since is None and clock_ms >= _away_from_ms(racer.grace_until_ms):
            seat.away_since = step.now
            step.changed()


def deadlines_ms(room: Room, race: Race) -> Iterator[int]:
    for seat, racer in unplayed(room, race):
        if seat.away_since is None and racer.grace_until_ms is not None:
            yield _away_from_ms(racer.grace_until_ms)


def end(step: Step) -> None:
    """The next race asks for them all afresh."""
    _dismiss_all(step)
    for seat in step.room.seats.values():
        if seat.bot:
            seat.away_since = None


def _away_from_ms(grace_until_ms: int) -> int:
    return grace_until_ms - graces.GRACE_MS + SHOWN_AWAY_AFTER_MS


def _dismiss_all(step: Step) -> None:
    for seat in step.room.seats.values():
        if seat.bot and seat.holder:
            step.dismiss(seat.holder, RefusalError("not_racing"))
            seat.holder = None
            step.changed()
