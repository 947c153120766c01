"""How a race begins, and how a player gets a board in it."""

from dataclasses import replace

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.protocol.errors import ErrorKey, RefusalError
from minedash.protocol.terms import MAX_SEATS
from minedash.rules import variants
from minedash.rules.match import progress, sides, teams
from minedash.rules.model.board import Racer
from minedash.rules.model.events import BoardChanged, Step
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest, Room, Seat
from minedash.rules.race import flow, graces, play


def install(room: Room, race: Race) -> None:
    room.race, room.board_request = race, None
    room.next_race = race.number + 1
    if not (room.live_match and room.live_match.has_begun):
        room.former_seats = [former for former in room.former_seats if former.removed]


def add_racer(race: Race, seat: Seat) -> Racer:
    board = race.board_for(seat.team if race.teams else None)
    return race.add(Racer(seat.number, seat.name, seat.colour, seat.kind, board, seat.animal))


def seats_to_deal(step: Step) -> list[Seat]:
    room = step.room
    here = (seat for seat in room.seats.values() if not seat.is_long_gone(step.now))
    return [seat for seat in here if sides.has_part(room, seat)]


def start_covered(step: Step, seat: Seat, spec: BoardSpec, *, no_guess: bool) -> None:
    """A game whose mines are laid round its first uncover, and in which one of them ends it."""
    room = step.room
    race = Race(room.next_race, room.variant, spec, "out", None, no_guess=no_guess, started=True)
    add_racer(race, seat)
    install(room, race)


def take_board(step: Step, request: BoardRequest, layout: Layout) -> None:
    room = step.room
    if room.race and request.first_cell is not None:
        (racer,) = room.race.racers.values()
        room.race.layout, room.board_request = layout, None
        room.race.clock.start(step.now)
        play.accept(step, room.race, racer, "uncover", layout.opening)
    elif room.live_match and not seats_to_deal(step):
        cancel_request(step, request, "nobody_to_race")
    else:
        _start_race(step, request.spec, layout)
    step.changed()


def start_days_board(step: Step, request: BoardRequest, layout: Layout, *, counts: bool) -> None:
    room, entry = step.room, request.entry
    race = Race(request.race, room.variant, request.spec, room.options.penalty, layout)
    race.entry = entry and replace(entry, run=entry.run if counts else None)
    _set_limit(race, step.now)
    for seat in room.seats.values():
        add_racer(race, seat)
    install(room, race)
    step.changed()


def cancel_request(step: Step, request: BoardRequest, why: ErrorKey = "no_board") -> None:
    """Tell the host, who can try again."""
    room = step.room
    room.board_request = None
    host = None if room.host is None else room.seats[room.host].connection
    error = step.refuse(host, RefusalError.of(why)) if host else None
    if room.race and request.first_cell is not None:
        (racer,) = room.race.racers.values()
        racer.seq += 1
        step.events.append(BoardChanged(racer.seat, public=False))
        if error:
            error["seq"] = racer.seq
    step.changed()


def bring_in(step: Step, seat: Seat) -> None:
    """Give a client who has just arrived a board, if a race is on and they lack one."""
    race = step.room.live_race
    if race is None or race.variant.access != "open" or seat.number in race.racers:
        return
    if not sides.has_part(step.room, seat):
        return
    if successor := race.variant.becomes_when_joined:
        # Still under the old variant here, so a hold lifts without a countdown.
        flow.steer_clock(step, race)
        # A restart that is still being dealt would take the newcomer's board away.
        race.variant, step.room.board_request = successor, None
        _set_limit(race, step.now)
        _take_party_options(step.room, race)
    if len(race.racers) >= MAX_SEATS:
        _make_space(step.room, race)
    _line_up(race, seat, race.clock.read(step.now))
    step.changed()


def _start_race(step: Step, spec: BoardSpec, layout: Layout) -> None:
    room, options = step.room, step.room.options
    room.match, seats = room.live_match, seats_to_deal(step)
    variant = variants.for_seats(seats, in_match=room.match is not None)
    race = Race(room.next_race, variant, spec, options.penalty, layout)
    race.hidden_boards = options.hidden_boards
    if variant.has_party_options:
        teams.level(room, seats)
        progress.begin(room)
        _take_party_options(room, race)
    _set_limit(race, step.now)
    for seat in seats:
        _line_up(race, seat, 0)
    install(room, race)
    for seat in seats:
        if seat.away_since is not None:
            graces.grant(step, seat.number)


def _take_party_options(room: Room, race: Race) -> None:
    race.teams, race.closing_s = room.options.teams, room.options.closing_s
    # Someone who was playing alone.
    for racer in race.racers.values():
        if seat := room.seats.get(racer.seat):
            racer.gentle, racer.hints = seat.gentle, seat.hints
        if race.teams:
            racer.board.give_to((seat and seat.team) or 1)


def _set_limit(race: Race, now: int) -> None:
    if race.variant.has_time_limit and race.spec.limit_s is not None:
        race.limit_ms = race.clock.read(now) + race.spec.limit_s * 1000


def _make_space(room: Room, race: Race) -> None:
    """Drop the weakest board whose player has gone for good. A clear is kept, within reason."""
    gone = (racer for racer in race.racers.values() if racer.seat not in room.seats)
    weakest = min(gone, key=lambda racer: (racer.board.uncovered, -(racer.stopped_ms or 0)))
    if weakest.status != "cleared" or len(race.racers) >= 2 * MAX_SEATS:
        race.remove(weakest.seat)
        room.former_seats = [each for each in room.former_seats if each.number != weakest.seat]


def _line_up(race: Race, seat: Seat, at_ms: int) -> None:
    racer = add_racer(race, seat)
    racer.late = race.started
    if race.variant.has_party_options:
        racer.handicap_s, racer.gentle, racer.hints = seat.handicap_s, seat.gentle, seat.hints
    racer.start_ms = max(at_ms, racer.handicap_s * 1000)
    racer.waiting = racer.start_ms > at_ms
