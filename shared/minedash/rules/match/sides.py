"""Who is in a match, who can still win it, and in what order they stand."""

import math
from collections.abc import Iterable

from minedash.protocol.server import MatchPlayer
from minedash.rules.model.match import Match, Side
from minedash.rules.model.room import Room, Seat


def number_of(match: Match, seat: int, team: int | None) -> int:
    return team if match.teams and team else seat


def has_part(room: Room, seat: Seat) -> bool:
    match = room.live_match
    return match is None or is_open(room, number_of(match, seat.number, seat.team))


def is_open(room: Room, number: int) -> bool:
    """Whether this side plays on. A new one may, until the field has begun to narrow."""
    match = room.live_match
    if match is None:
        return True
    if side := match.sides.get(number):
        return side.out_after is None
    is_racing_off = match.deciding and not match.is_knockout
    return not is_racing_off and all(side.out_after is None for side in match.sides.values())


def players(room: Room, match: Match) -> dict[int, list[MatchPlayer]]:
    """By side. One that everybody has left is not listed, and one that came too late neither."""
    if match.podium is not None:
        return match.podium
    listed: dict[int, list[MatchPlayer]] = {}
    for seat in room.seats.values():
        number = number_of(match, seat.number, seat.team)
        if number in match.sides or is_open(room, number):
            player = MatchPlayer(
                seat=seat.number,
                name=seat.name,
                colour=seat.colour,
                animal=seat.animal,
                kind=seat.kind,
            )
            listed.setdefault(number, []).append(player)
    return listed


def ranked(match: Match, numbers: Iterable[int]) -> list[Side]:
    """Best first. A newcomer has no points yet."""
    found = (match.sides.get(number) or Side(number) for number in numbers)
    return sorted(found, key=lambda side: (merit(match, side), -side.points, side.number))


def contenders(room: Room, match: Match) -> list[Side]:
    return [side for side in ranked(match, players(room, match)) if side.out_after is None]


def merit(match: Match, side: Side) -> tuple[float, int]:
    """The lowest is best."""
    lasted = math.inf if side.out_after is None else side.out_after
    return -lasted, side.out_place if match.is_knockout else -side.points
