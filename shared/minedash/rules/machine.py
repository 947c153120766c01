"""The room's inputs. Each takes the time, changes the room in place, and returns the events.

Before an input is applied, every deadline up to its time fires, each at its own moment. So the
outcome never depends on how punctually `tick` was called.
"""

from collections.abc import Callable

from minedash.board.layout import Layout
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint
from minedash.rules import variants
from minedash.rules.match import progress
from minedash.rules.model.events import Done, Event, RoomExpired, Step
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest, Connection, Options, Room
from minedash.rules.model.variant import Variant
from minedash.rules.race import deal, flow, ghosts, graces, play, saves, tables
from minedash.rules.room import hints, hosts, receipts, seating

EXPIRY_MS = 30 * 60_000
SHORT_OUTAGE_MS = 3_000
"""A race runs through an outage up to this long. A longer one holds it from the outage's start."""


def new_room(code: str) -> Room:
    """For `create`, `restore` or `challenge` to fill."""
    return Room(code, variants.DEFAULT)


def create(
    room: Room, now: int, connection: Connection, entry: client.Create, token: str, today: str
) -> list[Event]:
    step = _open_for(variants.BY_NAME[entry.game], room, now)
    if room.variant.days_board:
        tables.ask_for_days_board(room, today, entry)
    seat = seating.add_player(step, entry)
    seating.occupy(step, seat, connection, token, entry.client)
    return _settle(step)


def restore(
    room: Room,
    now: int,
    connection: Connection,
    entry: client.Restore,
    token: str,
    save: saves.Save,
) -> list[Event]:
    step = _open_for(save.variant, room, now)
    room.options = Options(save.spec, save.chosen_penalty)
    declared_bot = save.declared_bot or entry.bot
    seat = seating.add_seat(step, save.name, entry.animal, declared_bot=declared_bot)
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
    room.locked, room.options = True, Options(record.spec, record.penalty)
    race = ghosts.race_against(room, record)
    race.entry = tables.challenge_entry(entry)
    deal.install(room, race)
    seat = seating.add_player(step, entry)
    deal.add_racer(race, seat)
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
            receipts.handle_once(step, seat, connection, sent)
            _settle(step)
        else:
            if play.make_move(step, seat.number, sent):
                _settle(step)
            if sent.id is not None:
                step.events.append(Done(connection, sent.id))
    except RefusalError as refusal:
        error = step.refuse(connection, refusal, sent.id)
        if isinstance(sent, client.Move):
            error["seq"] = sent.seq
        if isinstance(refusal, play.MissingMoveError):
            error["next_seq"] = refusal.next_seq
    return step.events


def drop(room: Room, now: int, connections: list[Connection]) -> list[Event]:
    step = _catch_up(room, now)
    for connection in connections:
        seating.drop(step, connection)
    return _settle(step)


def cut_off(room: Room, now: int, connections: list[Connection], silent_ms: int) -> list[Event]:
    """As `drop`, but it is their gateway that has gone, after being silent for so long."""
    step = _catch_up(room, now)
    flow.excuse(step, now - silent_ms, now)
    flow.hold(step)
    return step.events + drop(room, now, connections)


def deliver_board(
    room: Room, now: int, request: BoardRequest, layout: Layout | None
) -> list[Event]:
    """Hand over the board for `request`, or None if there is none to be had."""
    step = _catch_up(room, now)
    if request == room.board_request and layout:
        deal.take_board(step, request, layout)
    elif request == room.board_request:
        deal.cancel_request(step, request)
    return _settle(step)


def deliver_days_board(room: Room, now: int, layout: Layout, counts: bool) -> list[Event]:
    step = _catch_up(room, now)
    if room.board_request:
        deal.start_days_board(step, room.board_request, layout, counts=counts)
    return _settle(step)


def refuse_days_board(room: Room, now: int, refusal: RefusalError) -> list[Event]:
    """The room has no other use, so it closes."""
    step = _catch_up(room, now)
    for connection in room.connections():
        step.dismiss(connection, refusal)
    room.seats.clear()
    return _settle(step)


def confirm_posting(room: Room, now: int) -> list[Event]:
    step = _catch_up(room, now)
    room.posting = None
    step.changed()
    return _settle(step)


def deliver_hint(
    room: Room, now: int, connection: Connection, command_id: int | None, hint: Hint
) -> list[Event]:
    """Hand over the hint that was found, if whoever asked is still there."""
    step = _catch_up(room, now)
    try:
        if seat := room.seat_of(connection):
            hints.charge(step, seat, hint["race"])
            step.events.append(Done(connection, command_id, hint))
    except RefusalError as refusal:
        step.refuse(connection, refusal, command_id)
    return step.events


def tick(room: Room, now: int) -> list[Event]:
    return _catch_up(room, now).events


def allow_for_silence(room: Room, now: int, silent_ms: int) -> list[Event]:
    """A gateway's outage may be beginning: let it cost nothing before that is known."""
    step = _catch_up(room, now)
    flow.excuse(step, now - silent_ms, now)
    if room.live_race:
        graces.keep_open(step, room.live_race, SHORT_OUTAGE_MS)
    return _settle(step)


def recover(room: Room, now: int, since: int) -> list[Event]:
    """Take up a room that nobody has tended `since` then.

    The server's trouble must cost no player anything, so no deadline may fire because of it. The
    room is first brought up to `since`, which repeats whatever the last owner did without a commit.
    After a long outage everyone is dropped as of that moment, which holds the race there until
    they are back. A short one is run through, to spare a countdown at every restart, and the
    graces get the time back. Either way, the outage does not count as time away, nor on a clock
    that runs unattended.
    """
    step = _catch_up(room, since)
    outage_ms = now - since
    if outage_ms > SHORT_OUTAGE_MS:
        flow.hold(step)
        for connection in room.connections():
            seating.drop(step, connection)
        _settle(step)
    elif room.race and room.race.clock.running:
        graces.give_back(room.race, since, outage_ms)
    flow.excuse(step, since, now)
    for seat in room.seats.values():
        if seat.away_since is not None:
            seat.away_since += outage_ms
    if room.deserted_since is not None:
        room.deserted_since += outage_ms
    step.changed()
    return _settle(step) + tick(room, now)


def _open_for(variant: Variant, room: Room, now: int) -> Step:
    room.opened_for, room.stage, room.locked = variant, variant.opens_in, variant.access != "open"
    return Step(room, now)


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
        _settle(step, present=now)
    step.now = now
    return step


def _settle(step: Step, present: int | None = None) -> list[Event]:
    """Draw every consequence of the room's state at `step.now`, and find the next deadline."""
    room = step.room
    hosts.settle(step)
    deadlines: list[int | None] = [*hosts.handover_deadlines(room)]
    if room.race:
        flow.settle(step, room.race)
        deadlines += flow.deadlines(room, room.race, step.now, present or step.now)
    progress.settle(step)

    if room.clients_present() or tables.is_owed_a_result(room):
        room.deserted_since = None
    elif room.deserted_since is None:
        room.deserted_since = step.now
    if room.deserted_since is not None:
        deadlines.append(room.deserted_since + EXPIRY_MS)
        if room.is_out_of_reach or step.now >= room.deserted_since + EXPIRY_MS:
            deadlines.clear()
            step.events.append(RoomExpired())

    room.due_at = min((at for at in deadlines if at is not None), default=None)
    return step.events
