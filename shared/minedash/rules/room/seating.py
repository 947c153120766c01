"""Seats: taking one, dropping, returning and leaving; and which of them is the host's."""

from collections.abc import Iterator
from hashlib import sha256

from minedash.protocol.client import Join, Rejoin
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.names import unique_name
from minedash.protocol.terms import MAX_SEATS, MAX_WATCHERS, BotLevel
from minedash.rules.events import Admitted, SeatChanged, Step
from minedash.rules.race import deal, graces
from minedash.rules.room.state import LONG_GONE_MS, Connection, Room, Seat


def digest(secret: str | None) -> str:
    """Rooms keep only this, so a copy of Redis gives nobody a seat."""
    return sha256(secret.encode()).hexdigest()[:32] if secret else ""


def add_seat(step: Step, name: str | None, bot: BotLevel | None = None) -> Seat:
    room = step.room
    if len(room.seats) == MAX_SEATS:
        release(step, _longest_absent(step), "room_full")
    colours = {seat.colour for seat in room.seats.values()}
    in_race = {racer.colour for racer in room.race.racers.values()} if room.race else set()
    colour = min(set(range(MAX_SEATS)) - colours, key=lambda free: (free in in_race, free))
    seat = Seat(room.next_seat, free_name(room, name, room.next_seat), colour, bot)
    seat.arrived_at = step.now
    room.seats[seat.number] = seat
    room.next_seat += 1
    step.changed()
    return seat


def free_name(room: Room, wanted: str | None, seat: int) -> str:
    racers = room.live_race.racers if room.live_race else {}
    taken = [racer.name for racer in racers.values() if racer.seat != seat]
    taken += (other.name for other in room.seats.values() if other.number != seat)
    return unique_name(wanted, taken)


def join(step: Step, connection: Connection, entry: Join, token: str) -> None:
    client = digest(entry.client)
    # The same client again never heard its welcome, and must not end up with two seats.
    seat = next((s for s in step.room.seats.values() if client and s.client_digest == client), None)
    if seat is None:
        if step.room.locked:
            raise RefusalError("room_locked")
        seat = add_seat(step, entry.name)
    occupy(step, seat, connection, token, entry.client)


def rejoin(step: Step, connection: Connection, entry: Rejoin) -> None:
    seat = _seat_for(step.room, entry.token)
    same_client = _is_same_client(seat, entry.client)
    if seat.connection not in (None, connection) and not (same_client or entry.take_over):
        raise RefusalError("seat_in_use")
    occupy(step, seat, connection, entry.token, entry.client)


def renew(step: Step, connection: Connection, token: str) -> None:
    seat = _seat_for(step.room, token)
    if seat.holder != connection:
        raise _enter_again()
    _admit(step, seat, connection)


def occupy(step: Step, seat: Seat, connection: Connection, token: str, client: str | None) -> None:
    if seat.connection and seat.connection != connection:
        same_client = _is_same_client(seat, client)
        step.dismiss(seat.connection, _enter_again() if same_client else RefusalError("replaced"))
    if step.room.classic and seat.client_digest != digest(client):
        # The uncover that is waiting for its mines was the other tab's move.
        step.room.order = None
    seat.holder, seat.hidden = connection, False
    seat.token_digest, seat.client_digest = digest(token), digest(client)
    step.events.append(SeatChanged())
    _admit(step, seat, connection)


def watch(step: Step, connection: Connection) -> None:
    room = step.room
    if room.classic:
        raise RefusalError("room_locked")
    if connection not in room.watchers:
        if len(room.watchers) == MAX_WATCHERS:
            raise RefusalError("room_full", "That room has as many watchers as it can take.")
        room.watchers.append(connection)
    step.events.append(Admitted(connection, None))


def take_bot_seat(step: Step, connection: Connection, number: int) -> None:
    seat = step.room.seats.get(number)
    if seat is None or not seat.bot or step.room.live_race is None:
        raise RefusalError("not_racing")
    if seat.holder not in (None, connection):
        raise RefusalError("seat_in_use")
    seat.holder = connection
    step.events += (SeatChanged(), Admitted(connection, number))


def drop(step: Step, connection: Connection) -> None:
    seat = step.room.seat_of(connection)
    if seat is None:
        if connection in step.room.watchers:
            step.room.watchers.remove(connection)
    elif seat.bot:
        seat.holder = None
        step.events.append(SeatChanged())
    else:
        seat.away_since = step.now
        graces.grant(step, seat.number)
        step.changed()


def release(step: Step, seat: Seat, why: ErrorCode) -> None:
    """Give up a seat for good. Its token stops working."""
    if seat.connection:
        step.dismiss(seat.connection, RefusalError(why))
    graces.grant(step, seat.number, 0)
    del step.room.seats[seat.number]
    step.changed()


def settle_host(step: Step) -> None:
    room = step.room
    hosts = [number for number in room.hosts if number in room.seats]
    present = [seat.number for seat in room.humans_present()]
    if back := next((number for number in hosts if number in present), None):
        del hosts[hosts.index(back) + 1 :]
    elif present and (not hosts or room.seats[hosts[-1]].is_long_gone(step.now)):
        hosts.append(min(present, key=lambda number: room.seats[number].arrived_at))
    if hosts != room.hosts:
        room.hosts = hosts
        step.changed()


def handover_deadlines(room: Room) -> Iterator[int]:
    away_since = None if room.host is None else room.seats[room.host].away_since
    if away_since is not None and room.humans_present():
        yield away_since + LONG_GONE_MS


def _admit(step: Step, seat: Seat, connection: Connection) -> None:
    step.events.append(Admitted(connection, seat.number))
    if seat.is_long_gone(step.now):
        seat.arrived_at = step.now
    if seat.away_since is not None:
        seat.away_since = None
        graces.grant(step, seat.number, None)
        step.changed()
    deal.bring_in(step, seat)


def _is_same_client(seat: Seat, client: str | None) -> bool:
    return bool(client) and seat.client_digest == digest(client)


def _enter_again() -> RefusalError:
    """For a socket that may have lost its seat only to a late entry from one already given up."""
    return RefusalError("unavailable", retry_after_ms=250)


def _seat_for(room: Room, token: str) -> Seat:
    wanted = digest(token)
    for seat in room.seats.values():
        if seat.token_digest == wanted:
            return seat
    raise RefusalError("bad_token")


def _longest_absent(step: Step) -> Seat:
    """The seat that a full room reuses. Someone who has only just dropped keeps theirs."""
    absent = [seat for seat in step.room.seats.values() if seat.is_long_gone(step.now)]
    if not absent:
        raise RefusalError("room_full")
    return min(absent, key=lambda seat: seat.away_since or 0)
