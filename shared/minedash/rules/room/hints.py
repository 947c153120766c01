"""Hints: in a game that has them, or for a racer whom the host has allowed them."""

from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules.model.events import HintRequested, Step
from minedash.rules.model.room import Room, Seat
from minedash.rules.room import lookup


def are_granted(room: Room, seat: Seat) -> bool:
    racer = room.race.racers.get(seat.number) if room.race else None
    return racer is not None and racer.hints


def ask(step: Step, seat: Seat, command: client.GetHint) -> None:
    race = lookup.live_race(step.room)
    racer = race.racers[seat.number]
    if race.covered:
        raise RefusalError("paused")
    if racer.waiting or racer.status != "racing":
        raise RefusalError("not_racing")
    asker = lookup.connection(seat), command.id
    step.events.append(HintRequested(*asker, race.number, race.spec, racer.board.cells))


def charge(step: Step, seat: Seat, race_number: int) -> None:
    """Once it has been found, so that a hint which never comes costs nothing."""
    race = lookup.live_race(step.room)
    if not are_granted(step.room, seat):
        lookup.check_variant(step.room, client.GetHint)
    if race.number != race_number:
        raise RefusalError.of("race_over")
    if not (racer := race.racers[seat.number]).hinted:
        racer.hinted = True
        step.changed()
