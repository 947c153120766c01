"""What tells the players of a room apart: a name, an animal and a colour."""

from collections.abc import Mapping
from itertools import chain

from minedash.protocol.names import unique_name
from minedash.protocol.server import MatchPlayer, Standing
from minedash.protocol.terms import MAX_SEATS, Animal
from minedash.rules.model.events import Step
from minedash.rules.model.room import Room, Seat


def rename(step: Step, seat: Seat, wanted: str, animal: Animal | None) -> None:
    """Also in a finished race, so that it is shared under the new name, and on a podium."""
    race, match, before = step.room.race, step.room.match, seat.name
    seat.name = free_name(step.room, wanted, seat.number)
    if animal and not seat.declared_bot:
        seat.animal = animal
    if race and (racer := race.racers.get(seat.number)):
        racer.name, racer.animal = seat.name, seat.animal
    standings = (race and race.standings) or []
    podium = (match and match.podium) or {}
    results: list[Standing | MatchPlayer] = [*standings, *chain(*podium.values())]
    for result in results:
        if result["seat"] == seat.number:
            result["name"], result["animal"] = seat.name, seat.animal
    if race and race.paused_by == before:
        race.paused_by = seat.name
    step.changed()


def animals_taken(room: Room, suggested: Mapping[Animal, str]) -> list[Animal | None]:
    """Also those that someone is named after, so that a suggested name needs no number."""
    racers = room.live_race.racers.values() if room.live_race else ()
    players = [*room.seats.values(), *racers]
    names = {player.name.casefold() for player in players}
    namesakes = [each for each, name in suggested.items() if name.casefold() in names]
    return [player.animal for player in players] + namesakes


def free_colour(room: Room, seat: int) -> int:
    """That of the seat's board if it has one, and otherwise one that no board has."""
    free = set(range(MAX_SEATS)) - {other.colour for other in room.seats.values()}
    owners = {racer.colour: racer.seat for racer in room.race.racers.values()} if room.race else {}
    return min(free, key=lambda colour: (owners.get(colour) != seat, colour in owners, colour))


def free_name(room: Room, wanted: str, seat: int) -> str:
    race = room.race if room.race and seat in room.race.racers else room.live_race
    racers = race.racers if race else {}
    taken = [racer.name for racer in racers.values() if racer.seat != seat]
    taken += (other.name for other in room.seats.values() if other.number != seat)
    return unique_name(wanted, taken)
