"""The room's inputs. Each takes the time, changes the room in place, and returns the events.

Before an input is applied, every deadline up to its time fires, each at its own moment. So the
outcome never depends on how punctually `tick` was called.
"""

from collections.abc import Callable

from minedash.board.layout import Layout
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint
from minedash.rules.events import Event, RoomExpired, Step
from minedash.rules.race import deal, flow, ghosts, graces, play, saves
from minedash.rules.record import RaceRecord
from minedash.rules.room import commands, seating
from minedash.rules.room.state import Connection, Options, Order, Room

EXPIRY_MS = 30 * 60_000
SHORT_OUTAGE_MS = 3_000
"""A race runs through an outage up to this long. A longer one holds it from the outage's start."""


def create(
    room: Room, now: int, connection: Connection, entry: client.Create, token: str
) -> list[Event]:
    step = Step(room, now)
    room.classic = room.locked = entry.game == "classic"
    room.stage = "lobby" if entry.game == "race" else "setup"
    seating.occupy(step, seating.add_seat(step, entry.name), connection, token, entry.client)
    return _settle(step)


def restore(
    room: Room,
    now: int,
    connection: Connection,
    entry: client.Restore,
    token: str,
    save: saves.Save,
) -> list[Event]:
    step = Step(room, now)
    room.classic = room.locked = save.mode == "classic"
    room.options = Options(save.size, save.deferred_penalty or save.penalty)
    seat = seating.add_seat(step, save.name)
    deal.install(room, saves.from_save(save, room.next_race, seat, entry.clock_ms, now))
    seating.occupy(step, seat, connection, token, entry.client)
    return _settle(step)


def challenge(
    room: Room,
    now: int,
    connection: Connection,
    entry: client.Challenge,
    token: str,
    record: RaceRecord,
) -> list[Event]:
    step = Step(room, now)
    room.locked, room.options = True, Options(record.size, record.penalty)
    race = ghosts.haunt(room, record)
    deal.install(room, race)
    seat = seating.add_seat(step, entry.name)
    layout = record.layout
    race.racers[seat.number] = deal.new_racer(seat, layout.opened, layout.opened_count)
    seating.occupy(step, seat, connection, token, entry.client)
    return _settle(step)


def enter(
    room: Room,
    now: int,
    connection: Connection,
    entry: client.Join | client.Rejoin | client.Watch,
    token: str,
) -> list[Event]:
    match entry:
        case client.Join():
            return _admit(
                room, now, connection, lambda s: seating.join(s, connection, entry, token)
            )
        case client.Rejoin():
            return _admit(room, now, connection, lambda s: seating.rejoin(s, connection, entry))
        case client.Watch():
            return _admit(room, now, connection, lambda s: seating.watch(s, connection))


def renew(room: Room, now: int, connection: Connection, token: str) -> list[Event]:
    return _admit(room, now, connection, lambda step: seating.renew(step, connection, token))


def take_bot_seat(room: Room, now: int, connection: Connection, seat: int) -> list[Event]:
    return _admit(room, now, connection, lambda s: seating.take_bot_seat(s, connection, seat))


def command(room: Room, now: int, connection: Connection, sent: client.Command) -> list[Event]:
    step = _catch_up(room, now)
    seat = room.seat_of(connection)
    try:
        if seat is None:
            # Anyone else has lost their seat, and has been or is about to be told.
            if connection in room.watchers:
                raise RefusalError("not_seated")
        elif not isinstance(sent, client.Move):
            commands.obey(step, seat, sent)
            _settle(step)
        elif play.make_move(step, seat.number, connection, sent):
            _settle(step)
    except RefusalError as refusal:
        error = step.refuse(connection, refusal)
        if isinstance(sent, client.Move):
            error["seq"] = sent.seq
    return step.events


def drop(room: Room, now: int, connections: list[Connection]) -> list[Event]:
    step = _catch_up(room, now)
    for connection in connections:
        seating.drop(step, connection)
    return _settle(step)


def fill_order(room: Room, now: int, order: Order, layout: Layout | None) -> list[Event]:
    """Hand over the board for `order`, or None if there is none to be had."""
    step = _catch_up(room, now)
    if order == room.order and layout:
        deal.take_delivery(step, layout)
    elif order == room.order:
        deal.cancel_order(step)
    return _settle(step)


def give_hint(room: Room, now: int, connection: Connection, hint: Hint) -> list[Event]:
    """Hand over the hint that was found, if whoever asked is still there."""
    step = _catch_up(room, now)
    try:
        if room.seat_of(connection):
            commands.give_hint(step, connection, hint)
    except RefusalError as refusal:
        step.refuse(connection, refusal)
    return step.events


def tick(room: Room, now: int) -> list[Event]:
    return _catch_up(room, now).events


def keep_graces_open(room: Room, now: int) -> list[Event]:
    """An outage may be beginning: let no grace run out before that is known."""
    step = _catch_up(room, now)
    if room.live_race:
        graces.keep_open(step, room.live_race, SHORT_OUTAGE_MS)
    return _settle(step)


def recover(room: Room, now: int, since: int) -> list[Event]:
    """Take up a room that nobody has tended `since` then, so that the outage costs little."""
    step = _catch_up(room, since)
    outage_ms = now - since
    if outage_ms > SHORT_OUTAGE_MS:
        for connection in room.connections():
            seating.drop(step, connection)
        _settle(step)
    elif room.race and room.race.clock.running:
        graces.give_back(room.race, since, outage_ms)
    for seat in room.seats.values():
        if seat.away_since is not None:
            seat.away_since += outage_ms
    if room.deserted_since is not None:
        room.deserted_since += outage_ms
    step.changed()
    return _settle(step) + tick(room, now)


def _admit(
    room: Room, now: int, connection: Connection, seat_them: Callable[[Step], None]
) -> list[Event]:
    step = _catch_up(room, now)
    if RoomExpired() in step.events:
        step.dismiss(connection, RefusalError("room_not_found"))
        return step.events
    try:
        seat_them(step)
    except RefusalError as refusal:
        step.dismiss(connection, refusal)
    return _settle(step)


def _catch_up(room: Room, now: int) -> Step:
    step = Step(room, now)
    while room.due_at is not None and room.due_at <= now:
        step.now = room.due_at
        _settle(step)
    step.now = now
    return step


def _settle(step: Step) -> list[Event]:
    """Draw every consequence of the room's state at `step.now`, and find the next deadline."""
    room = step.room
    seating.settle_host(step)
    deadlines: list[int | None] = [*seating.handover_deadlines(room)]
    if room.race:
        flow.settle(step, room.race)
        deadlines += flow.deadlines(room.race, step.now)

    if room.humans_present():
        room.deserted_since = None
    elif room.deserted_since is None:
        room.deserted_since = step.now
    if room.deserted_since is not None:
        deadlines.append(room.deserted_since + EXPIRY_MS)
        sealed = room.locked and all(seat.bot for seat in room.seats.values())
        if sealed or step.now >= room.deserted_since + EXPIRY_MS:
            deadlines.clear()
            step.events.append(RoomExpired())

    room.due_at = min((at for at in deadlines if at is not None), default=None)
    return step.events
