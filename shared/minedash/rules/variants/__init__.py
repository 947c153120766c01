"""The kinds of game. Code outside this package asks a variant what it does, never which it is."""

from minedash.protocol.terms import Mode
from minedash.rules.model.room import Seat
from minedash.rules.model.variant import Variant
from minedash.rules.variants.challenge import CHALLENGE
from minedash.rules.variants.classic import CLASSIC
from minedash.rules.variants.daily import DAILY
from minedash.rules.variants.race import RACE
from minedash.rules.variants.solo import SOLO

__all__ = ["BY_NAME", "CHALLENGE", "DEFAULT", "for_seats"]

BY_NAME: dict[Mode, Variant] = {each.name: each for each in (RACE, SOLO, CHALLENGE, CLASSIC, DAILY)}
DEFAULT = RACE


def for_seats(seats: list[Seat], *, in_match: bool) -> Variant:
    """What `start_race` deals."""
    return SOLO if len(seats) == 1 and not seats[0].bot and not in_match else RACE
