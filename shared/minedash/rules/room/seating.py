"""Seats: taking one, dropping, returning and leaving.

Invariants:

1. A seat belongs to a token, and at most one connection, its `holder`, acts for it. Commands from
   any other connection are ignored, so a socket that has been replaced can do no harm.
2. Any entry may arrive twice, or after a later one from the same device, because gateways repeat
   entries until they hear an answer. None may take a second seat.
3. Leaving is no way to a fresh board.
4. Whether a seat is a declared bot's is settled when it is first taken.

| From           | On                                | To                                     |
|----------------|-----------------------------------|----------------------------------------|
| none           | join                              | present                                |
| present        | its connection closes or lapses   | away: the finish waits for one grace   |
| away           | rejoin, renew                     | present                                |
| present        | rejoin: same client, or take_over | present, and the old holder is told    |
| away for 30 s  | a newcomer finds the room full    | released                               |
| present, away  | leave, remove_seat                | released: the board stays, if it left  |
| released       | join with its token, in that race | present, with the same number and board|
| released       | the same, later in that match     | present, with the same team and points |

Why a `client` beside the token: whoever never heard their welcome has no token, so only the client
shows that a second join is the same person (2). It also tells a tab that is reconnecting, which may
displace its own dead socket, from a second tab, which must ask. When a client displaces itself,
the entry that won may be a late one from a socket that is already closed. So the loser is told to
enter again, rather than that it was replaced. A late join also brings a token that nobody ever
heard, so the client alone is enough for a rejoin, which puts the known token back.
"""

from collections.abc import Mapping
from hashlib import sha256

from minedash.protocol.client import UNNAMED_CLIENT, Join, NewPlayerMessage, Rejoin
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.names import ANIMAL_NAMES, animal_for
from minedash.protocol.terms import MAX_SEATS, MAX_WATCHERS, Animal, BotLevel
from minedash.rules.match import teams
from minedash.rules.model.events import Admitted, SeatChanged, Step
from minedash.rules.model.room import Connection, FormerSeat, Room, Seat
from minedash.rules.race import deal, graces, tables
from minedash.rules.room.identity import animals_taken, free_colour, free_name, rename

_MAX_FORMER_SEATS = 2 * MAX_SEATS


def digest(secret: str | None) -> str:
    """Rooms keep only this, so a copy of Redis gives nobody a seat."""
    return sha256(secret.encode()).hexdigest()[:32] if secret else ""


def add_player(step: Step, entry: NewPlayerMessage) -> Seat:
    names = entry.animal_names
    return add_seat(step, entry.name, entry.animal, animal_names=names, declared_bot=entry.bot)


def add_seat(
    step: Step,
    name: str | None,
    animal: Animal | None = None,
    *,
    animal_names: Mapping[Animal, str] | None = None,
    bot: BotLevel | None = None,
    declared_bot: bool = False,
    number: int | None = None,
) -> Seat:
    """With a `number`, the seat is one that was given up."""
    room = step.room
    if len(room.seats) == MAX_SEATS:
        release(step, _longest_absent(step), "room_full")
    if number is None:
        number, room.next_seat = room.next_seat, room.next_seat + 1
    if bot or declared_bot:
        name, animal = name or "Bot", None
    else:
        suggested = {**ANIMAL_NAMES, **(animal_names or {})}
        animal = animal or animal_for(name, animals_taken(room, suggested), suggested)
        name = name or suggested[animal]
    seat = Seat(number, free_name(room, name, number), free_colour(room, number), bot, animal)
    seat.arrived_at, seat.declared_bot = step.now, declared_bot
    teams.place(room, seat, step.now)
    room.seats[number] = seat
    step.changed()
    return seat


def join(step: Step, connection: Connection, entry: Join, token: str) -> None:
    # Someone who never heard their welcome, or whose `leave` never came, must not get two seats.
    seat = next((seat for seat in step.room.seats.values() if _is_theirs(seat, entry)), None)
    if seat is None:
        if step.room.locked:
            raise RefusalError("room_locked")
        seat = _come_back(step, entry)
        seat = seat or add_player(step, entry)
    elif entry.name and entry.former_token:
        rename(step, seat, entry.name, entry.animal)
    occupy(step, seat, connection, token, entry.client)


def _come_back(step: Step, entry: Join) -> Seat | None:
    """Leaving is no way to a fresh board, another team, or a second life in a knockout."""
    room = step.room
    racers = room.race.racers if room.race else {}
    for former in room.former_seats:
        racer = racers.get(former.number)
        if _is_theirs(former, entry) and (racer or (room.live_match and not former.removed)):
            name, animal = (racer.name, racer.animal) if racer else (None, None)
            name, animal = entry.name or name, entry.animal or animal
            seat = add_seat(
                step, name, animal, declared_bot=former.declared_bot, number=former.number
            )
            rename(step, seat, seat.name, seat.animal)
            if former.team and former.team <= room.options.teams:
                seat.team = former.team
            seat.score, seat.handicap_s = former.score, former.handicap_s
            seat.gentle, seat.hints = former.gentle, former.hints
            if racer:
                racer.colour = seat.colour
                graces.grant(step, seat.number, None)
            room.former_seats = [each for each in room.former_seats if each is not former]
            return seat
    return None


def _is_theirs(seat: Seat | FormerSeat, entry: Join) -> bool:
    has_token = bool(entry.former_token) and seat.token_digest == digest(entry.former_token)
    return has_token or _is_same_client(seat, entry.client)


def rejoin(step: Step, connection: Connection, entry: Rejoin) -> None:
    room = step.room
    seat = _seat_with_token(room, entry.token) or _seat_of_client(room, entry.client)
    seat = seat or tables.seat_with_key(room, entry.token)
    if seat is None:
        raise RefusalError.of("was_removed" if _was_removed(room, entry.token) else "bad_token")
    same_client = _is_same_client(seat, entry.client)
    if seat.connection not in (None, connection) and not (same_client or entry.take_over):
        raise RefusalError("seat_in_use")
    occupy(step, seat, connection, entry.token, entry.client)


def renew(step: Step, connection: Connection, token: str) -> None:
    seat = _seat_with_token(step.room, token)
    if seat is None and _was_removed(step.room, token):
        raise RefusalError.of("was_removed")
    if seat is None or seat.holder != connection:
        raise _enter_again()
    _admit(step, seat, connection)


def occupy(step: Step, seat: Seat, connection: Connection, token: str, client: str | None) -> None:
    if seat.connection and seat.connection != connection:
        same_client = _is_same_client(seat, client)
        step.dismiss(seat.connection, _enter_again() if same_client else RefusalError("replaced"))
    if seat.client_digest != digest(client):
        _forget_other_client(step.room, seat, client)
    seat.holder, seat.hidden, seat.lookahead = connection, False, False
    seat.token_digest, seat.client_digest = digest(token), digest(client)
    step.events.append(SeatChanged())
    _admit(step, seat, connection)


def _forget_other_client(room: Room, seat: Seat, client: str | None) -> None:
    if room.board_request and room.board_request.first_cell is not None:
        # The uncover that is waiting for its mines was the other tab's move.
        room.board_request = None
    # One that gives no name may be the same one, back to send its commands again.
    if client and not client.startswith(UNNAMED_CLIENT):
        seat.receipts = []


def watch(step: Step, connection: Connection) -> None:
    room = step.room
    if room.variant.access == "private":
        raise RefusalError("room_locked")
    if connection not in room.watchers:
        if len(room.watchers) == MAX_WATCHERS:
            raise RefusalError.of("watchers_full")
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
    graces.grant(step, number, None)
    if seat.away_since is not None:
        seat.away_since = None
        step.changed()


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
    room = step.room
    del room.seats[seat.number]
    removed, has_board = why == "removed", room.race and seat.number in room.race.racers
    if not seat.bot and (removed or has_board or room.live_match):
        room.former_seats = [*room.former_seats, FormerSeat.of(seat, removed=removed)][
            -_MAX_FORMER_SEATS:
        ]
    if room.is_between_races:
        teams.level(room, list(room.seats.values()))
    step.changed()


def _admit(step: Step, seat: Seat, connection: Connection) -> None:
    step.events.append(Admitted(connection, seat.number))
    if seat.is_long_gone(step.now):
        seat.arrived_at = step.now
        teams.place_on_return(step.room, seat, step.now)
    if seat.away_since is not None:
        seat.away_since = None
        graces.grant(step, seat.number, None)
        step.changed()
    deal.bring_in(step, seat)


def _is_same_client(seat: Seat | FormerSeat, client: str | None) -> bool:
    return bool(client) and seat.client_digest == digest(client)


def _enter_again() -> RefusalError:
    """For a socket that may have lost its seat only to a late entry from one already given up."""
    return RefusalError("unavailable", retry_after_ms=250)


def _seat_with_token(room: Room, token: str) -> Seat | None:
    wanted = digest(token)
    return next((seat for seat in room.seats.values() if seat.token_digest == wanted), None)


def _seat_of_client(room: Room, client: str | None) -> Seat | None:
    return next((seat for seat in room.seats.values() if _is_same_client(seat, client)), None)


def _was_removed(room: Room, token: str) -> bool:
    return any(f.removed and f.token_digest == digest(token) for f in room.former_seats)


def _longest_absent(step: Step) -> Seat:
    """The seat that a full room reuses. Someone who has only just dropped keeps theirs."""
    absent = [
        seat for seat in step.room.seats.values() if seat.is_long_gone(step.now) and not seat.bot
    ]
    if not absent:
        raise RefusalError("room_full")
    return min(absent, key=lambda seat: seat.away_since or 0)
