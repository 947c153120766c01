"""Who is on which team. They are kept level until the host moves someone, or a match begins."""

from collections.abc import Iterable
from typing import get_args

from minedash.protocol.terms import BotLevel
from minedash.rules.match import sides
from minedash.rules.model.room import Room, Seat

_BOT_LEVELS = get_args(BotLevel)


def balance(room: Room, now: int) -> None:
    """Deal everyone out afresh, the best first, there and back: 1, 2, 2, 1, 1."""

    def strength(seat: Seat) -> tuple[bool, int, int]:
        bot_level = _BOT_LEVELS.index(seat.bot) if seat.bot else len(_BOT_LEVELS)
        return not seat.is_long_gone(now), bot_level, seat.score

    room.options.teams_arranged = False
    there_and_back = [*_numbers(room), *reversed(_numbers(room))] or [None]
    for turn, seat in enumerate(sorted(room.seats.values(), key=strength, reverse=True)):
        seat.team = there_and_back[turn % len(there_and_back)]


def place(room: Room, seat: Seat, now: int) -> None:
    """Put a newcomer on the smallest team that still has something to play for."""
    others = [s for s in room.seats.values() if s is not seat and not s.is_long_gone(now)]
    in_the_match = room.live_match.sides if room.live_match else {}

    def need(team: int) -> tuple[int, ...]:
        members = _members(others, team)
        alike = sum(member.kind == seat.kind for member in members)
        is_out = not sides.is_open(room, team), team not in in_the_match, _is_done(room, team)
        return *is_out, len(members), team != seat.team, alike

    seat.team = min(_numbers(room), key=need, default=None)


def place_on_return(room: Room, seat: Seat, now: int) -> None:
    """The teams were levelled without someone who was long gone, so they count as a newcomer."""
    race, match = room.live_race, room.live_match
    has_raced = (race and seat.number in race.racers) or (match and seat.number in match.tallies)
    if (race or match) and not has_raced and not room.options.teams_arranged:
        place(room, seat, now)


def lacks_a_rival_team(room: Room) -> bool:
    options, in_use = room.options, {seat.team for seat in room.seats.values()}
    is_match = options.format != "single" and len(room.seats) > 1
    return is_match and options.teams > 1 and options.teams_arranged and len(in_use) < 2


def level(room: Room, seats: list[Seat]) -> None:
    """Even out the teams' shares of these seats, moving bots and the latest to come first."""
    if room.options.teams_arranged or room.live_match or not room.options.teams:
        return
    while True:
        teams = {team: _members(seats, team) for team in _numbers(room)}
        smallest = min(teams, key=lambda team: len(teams[team]))
        largest = max(teams.values(), key=len)
        if len(largest) - len(teams[smallest]) < 2:
            return
        max(largest, key=lambda seat: (bool(seat.bot), seat.number)).team = smallest


def _numbers(room: Room) -> range:
    return range(1, room.options.teams + 1)


def _members(seats: Iterable[Seat], team: int) -> list[Seat]:
    return [seat for seat in seats if seat.team == team]


def _is_done(room: Room, team: int) -> bool:
    racers = room.live_race.racers.values() if room.live_race else ()
    statuses = {racer.status for racer in racers if racer.board.team == team}
    return bool(statuses) and "racing" not in statuses
