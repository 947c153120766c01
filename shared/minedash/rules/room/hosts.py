"""Which seat is the host's."""

from collections.abc import Iterator

from minedash.rules.model.events import Step
from minedash.rules.model.room import LONG_GONE_MS, Room

_OPENERS_SEAT = 1


def settle(step: Step) -> None:
    room = step.room
    eligible = _eligible_hosts(room)
    hosts = [number for number in room.hosts if number in eligible]
    present = [seat.number for seat in room.clients_present() if seat.number in eligible]
    if back := next((number for number in hosts if number in present), None):
        del hosts[hosts.index(back) + 1 :]
    elif present and (not hosts or room.seats[hosts[-1]].is_long_gone(step.now)):
        hosts.append(min(present, key=lambda number: room.seats[number].arrived_at))
    if hosts != room.hosts:
        room.hosts = hosts
        step.changed()


def _eligible_hosts(room: Room) -> set[int]:
    """A bot that is a guest may never start a race, so it hosts only while no person is there."""
    if all(seat.declared_bot for seat in room.clients_present()):
        return set(room.seats)
    return {n for n, seat in room.seats.items() if not seat.declared_bot or n == _OPENERS_SEAT}


def handover_deadlines(room: Room) -> Iterator[int]:
    away_since = None if room.host is None else room.seats[room.host].away_since
    if away_since is not None and room.clients_present():
        yield away_since + LONG_GONE_MS
