"""How a race begins, and how a player gets a board in it."""

from minedash.board.cells import COVERED
from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Size
from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import MAX_SEATS, SOLO_FREEZE, RacerKind
from minedash.rules.events import Step
from minedash.rules.race import flow, graces, play
from minedash.rules.race.state import Race, Racer
from minedash.rules.room.state import Room, Seat


def install(room: Room, race: Race) -> None:
    room.race, room.order = race, None
    room.next_race = race.number + 1
    room.former_seats = [former for former in room.former_seats if former.removed]


def new_racer(seat: Seat, cells: str, uncovered: int) -> Racer:
    kind: RacerKind = "bot" if seat.bot else "human"
    return Racer(seat.number, seat.name, seat.colour, kind, cells, uncovered)


def start_classic(step: Step, seat: Seat, size: Size, *, no_guess: bool) -> None:
    race = Race(step.room.next_race, "classic", size, "out", None, no_guess=no_guess, started=True)
    race.racers[seat.number] = new_racer(seat, COVERED * CLASSIC_SHAPES[size].area, 0)
    install(step.room, race)


def take_delivery(step: Step, layout: Layout) -> None:
    """The ordered board has come."""
    room = step.room
    if room.classic and room.race:
        (racer,) = room.race.racers.values()
        room.race.layout, room.order = layout, None
        room.race.clock.start(step.now)
        play.accept(step, room.race, racer, "uncover", layout.opening)
    else:
        _start_race(step, layout)
    step.changed()


def cancel_order(step: Step) -> None:
    """No board could be had: tell the host, who can try again."""
    room = step.room
    room.order = None
    host = None if room.host is None else room.seats[room.host].connection
    if room.classic and room.race:
        (racer,) = room.race.racers.values()
        play.refuse_for_good(step, racer, host, "no_board")
    elif host:
        step.refuse(host, RefusalError("no_board"))
    step.changed()


def _start_race(step: Step, layout: Layout) -> None:
    room, options = step.room, step.room.options
    race = Race(room.next_race, "race", options.size, options.penalty, layout)
    seats = [seat for seat in room.seats.values() if not seat.is_long_gone(step.now)]
    if len(seats) == 1 and not seats[0].bot:
        race.mode = "solo"
        if race.penalty == "out":
            race.penalty, race.deferred_penalty = SOLO_FREEZE, "out"
    else:
        race.limit_ms = RACE_SHAPES[race.size].limit_s * 1000
    race.hidden_boards = options.hidden_boards
    for seat in seats:
        _add_racer(race, layout, seat, 0)
    install(room, race)
    for seat in seats:
        if seat.away_since is not None:
            graces.grant(step, seat.number)


def bring_in(step: Step, seat: Seat) -> None:
    """Give a human who has just arrived a board, if a race is on and they lack one."""
    race = step.room.live_race
    if race is None or race.layout is None or race.mode not in ("race", "solo"):
        return
    if seat.number in race.racers:
        return
    if race.mode == "solo":
        # Still solo here, so a hold lifts without a countdown.
        flow.steer_clock(step, race)
        race.mode = "race"
        race.penalty, race.deferred_penalty = race.deferred_penalty or race.penalty, None
        race.limit_ms = race.clock.read(step.now) + RACE_SHAPES[race.size].limit_s * 1000
    if len(race.racers) >= MAX_SEATS:
        _make_space(step.room, race)
    _add_racer(race, race.layout, seat, race.clock.read(step.now))


def _make_space(room: Room, race: Race) -> None:
    """Drop the weakest board whose player has gone for good. A clear is kept, within reason."""
    gone = (racer for racer in race.racers.values() if racer.seat not in room.seats)
    weakest = min(gone, key=lambda racer: (racer.uncovered, -(racer.stopped_ms or 0)))
    if weakest.status != "cleared" or len(race.racers) >= 2 * MAX_SEATS:
        del race.racers[weakest.seat]


def _add_racer(race: Race, layout: Layout, seat: Seat, at_ms: int) -> None:
    racer = race.racers[seat.number] = new_racer(seat, layout.opened, layout.opened_count)
    racer.late = race.started
    racer.handicap_s = 0 if race.alone else seat.handicap_s
    racer.start_ms = max(at_ms, racer.handicap_s * 1000)
    racer.waiting = racer.start_ms > at_ms
