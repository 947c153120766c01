"""How long the finish waits for a player who is away, on the race clock.

The server's own trouble never uses a grace up. A long outage holds the race, and so needs nothing
here. A race runs through a short one, which `give_back` and `keep_open` make up for.
"""

from minedash.rules.model.events import SeatChanged, Step
from minedash.rules.model.race import Race

GRACE_MS = 30_000


def grant(step: Step, seat: int, grace_ms: int | None = GRACE_MS) -> None:
    """Wait only so much longer for this seat; or, with None, as long as it takes."""
    race = step.room.live_race
    if race and race.variant.has_graces and seat in race.racers:
        until_ms = None if grace_ms is None else race.clock.read(step.now) + grace_ms
        race.racers[seat].grace_until_ms = until_ms


def give_back(race: Race, since: int, outage_ms: int) -> None:
    """After the room itself went untended from `since`, for a time that is known."""
    for racer in race.racers.values():
        if racer.grace_until_ms is not None and racer.grace_until_ms > race.clock.read(since):
            racer.grace_until_ms += outage_ms


def keep_open(step: Step, race: Race, at_least_ms: int) -> None:
    """While a gateway is silent, and it is too soon to tell for how long."""
    clock_ms = race.clock.read(step.now)
    for racer in race.racers.values():
        if clock_ms < (racer.grace_until_ms or 0) < clock_ms + at_least_ms:
            racer.grace_until_ms = clock_ms + at_least_ms
            step.events.append(SeatChanged())
