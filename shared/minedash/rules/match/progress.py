"""The course of a match or a knockout.

Both work by putting sides out until one is left. A knockout puts the last out after every race. A
match puts out all but the leaders after its last race, and after each deciding race.

A room that plays together has one side, and the clock for its rival. It wins a match by clearing
most of the boards, and a knockout by clearing them all.
"""

from math import ceil

from minedash.protocol.server import Standing
from minedash.protocol.terms import MAX_SEATS, Format
from minedash.rules.match import awards, sides
from minedash.rules.model.events import Step
from minedash.rules.model.match import Match, Side
from minedash.rules.model.room import Room

MOST_RACES: dict[Format, int] = {"match_3": 3, "match_5": 5, "match_7": 7, "knockout": 7}
"""Deciding races aside."""
_NOT_DEALT = 2 * MAX_SEATS + 1
"""The place of a side that was away: below any other."""


def begin(room: Room) -> None:
    """At a deal, unless one is under way."""
    if room.match is None and room.options.format in MOST_RACES:
        room.match = Match(room.options.format, room.options.teams)


def count_race(room: Room, standings: list[Standing]) -> None:
    match = room.live_match
    if match is None:
        return
    results = {sides.number_of(match, each["seat"], each["team"]): each for each in standings}
    # Whoever is here without a result came after the finish, and is still a newcomer.
    away = (s for s in room.seats.values() if s.away_since is not None and sides.has_part(room, s))
    for number in {*results, *(sides.number_of(match, seat.number, seat.team) for seat in away)}:
        match.sides.setdefault(number, Side(number))
    for number, result in results.items():
        match.sides[number].points += result["points"]
    awards.count_race(match, standings)
    if match.is_knockout and not match.against_the_clock:
        _knock_out(room, match, results)
    else:
        _count_points(room, match)
    _forget_those_gone(room, match)


def settle(step: Step) -> None:
    """Between races: end a match that nobody is left to contest, or that never began."""
    room, match = step.room, step.room.live_match
    if match is None or not room.is_between_races:
        return
    if not match.has_begun:
        room.match = None
        step.changed()
    elif _is_decided(room, match):
        finish(step, match)


def finish(step: Step, match: Match) -> None:
    room = step.room
    match.podium, match.deciding = sides.players(room, match), False
    # From the podium the host can start another, which the lobby would not allow.
    room.stage, room.board_request = "setup", None
    step.changed()


def winners(match: Match) -> list[int] | None:
    if match.podium is None:
        return None
    ranked = sides.ranked(match, match.podium)
    best = [side for side in ranked if sides.merit(match, side) == sides.merit(match, ranked[0])]
    if match.against_the_clock:
        needed = match.played if match.is_knockout else match.played // 2 + 1
        best = [side for side in best if side.points >= needed]
    return [player["seat"] for side in best for player in match.podium[side.number]]


def dropping(match: Match, contenders: int) -> int:
    """After a knockout's next race: as few as leave two for the last."""
    if not match.is_knockout or match.against_the_clock or match.podium is not None:
        return 0
    before_the_last = MOST_RACES["knockout"] - match.played - 1
    if before_the_last <= 0:
        return max(contenders - 1, 0)
    return max(ceil((contenders - 2) / before_the_last), 1)


def length(match: Match, contenders: int) -> int:
    most = MOST_RACES[match.format]
    if not match.is_knockout or match.against_the_clock:
        return most
    return min(match.played + max(contenders - 1, 0), most)


def _count_points(room: Room, match: Match) -> None:
    match.played += 1
    if match.played >= MOST_RACES[match.format] and not match.against_the_clock:
        seated = sides.contenders(room, match)
        leaders = [side.number for side in seated if side.points == seated[0].points]
        for side in match.sides.values():
            if side.out_after is None and side.number not in leaders:
                side.out_after = match.played
        match.deciding = True


def _knock_out(room: Room, match: Match, results: dict[int, Standing]) -> None:
    """Those who are level go or stay together, and first place always stays."""
    seated = sides.players(room, match)
    places = {
        number: results[number]["place"] if number in results and number in seated else _NOT_DEALT
        for number, side in match.sides.items()
        if side.out_after is None and (number in seated or number in results)
    }
    order = sorted(places.values())
    if len(order) > 1 and order[0] == order[-1]:
        match.deciding = True  # Nothing is decided, so it is run again.
        return
    cut = order[-dropping(match, len(order))] if order else 0
    match.played += 1
    match.deciding = match.played >= MOST_RACES["knockout"]
    for number, side in match.sides.items():
        place = places.get(number, _NOT_DEALT)
        if side.out_after is None and place >= cut and [place] != order[:1]:
            side.out_after, side.out_place = match.played, place


def _is_decided(room: Room, match: Match) -> bool:
    left = sides.contenders(room, match)
    if not (match.against_the_clock and left):
        return len(left) < 2
    has_failed = match.is_knockout and left[0].points < match.played
    return has_failed or match.played >= MOST_RACES[match.format]


def _forget_those_gone(room: Room, match: Match) -> None:
    """Of those who have left, it keeps as many as the room would know again."""
    known = {seat.number for seat in room.known_seats}
    match.tallies = {seat: tally for seat, tally in match.tallies.items() if seat in known}
    if not match.teams:
        match.sides = {seat: side for seat, side in match.sides.items() if seat in known}
