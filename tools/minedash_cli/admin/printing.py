"""Rooms as text for a terminal. A name comes last in its line, where it can disturb no column."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from minedash.bus.admin import RoomDetails, RoomSummary, SeatDetails
from minedash_cli.plurals import counted

# Emoji and some scripts are spelt with these.
_JOINERS = "\u200c\u200d"


def as_text(text: str) -> str:
    """Whatever a terminal might act on, or would not show, is written as an escape."""
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


def as_json(rooms: RoomDetails | list[RoomSummary]) -> str:
    return json.dumps(rooms, default=asdict, indent=2)


def totals(rooms: list[RoomSummary]) -> str:
    players, racing = sum(room.players for room in rooms), sum(map(_is_racing, rooms))
    return (
        f"{counted(len(rooms), 'room')}, {counted(players, 'player')}, {counted(racing, 'race')}."
    )


def room_lines(rooms: list[RoomSummary]) -> Iterator[str]:
    rows = [
        (r.code, r.mode, _state(r), r.players, r.bots, r.watchers, r.host or "-")
        if r.mode
        else (r.code, "-", _state(r), "-", "-", "-", "-")
        for r in rooms
    ]
    return _table(("CODE", "MODE", "STATE", "PLAYERS", "BOTS", "WATCHERS", "HOST"), rows)


def details_lines(room: RoomDetails) -> Iterator[str]:
    lock = ", locked" if room.locked else ""
    yield f"{room.code}: {room.mode}, {room.phase}{lock}, {counted(room.watchers, 'watcher')}"
    yield f"Board: {room.width} by {room.height}, {room.mines} mines, penalty {room.penalty}"
    if race := room.race:
        yield f"Race {race.number}: {race.clock_s:.1f} s on the clock"
        if race.day:
            yield f"Day: {race.day}"
        if race.share:
            yield f"Shared race: {race.share}"
    yield ""
    rows = [
        (seat.seat, _role(seat), _link(seat), _board(seat), seat.score, seat.name)
        for seat in room.seats
    ]
    yield from _table(("SEAT", "ROLE", "LINK", "BOARD", "SCORE", "NAME"), rows)


def _is_racing(room: RoomSummary) -> bool:
    is_attended = room.players + room.bots > 0 and room.deserted_s is None
    return is_attended and room.phase in ("countdown", "racing")


def _state(room: RoomSummary) -> str:
    if not room.readable:
        return "unreadable"
    if room.deserted_s is not None:
        return f"deserted {_duration(room.deserted_s)}"
    return room.phase or "not yet read"


def _role(seat: SeatDetails) -> str:
    if not seat.host:
        return seat.kind
    return "bot host" if seat.kind == "bot" else "host"


def _link(seat: SeatDetails) -> str:
    return "here" if seat.away_s is None else f"away {_duration(seat.away_s)}"


def _board(seat: SeatDetails) -> str:
    return f"{seat.status} {seat.percent}%" if seat.status else "-"


def _duration(seconds: int) -> str:
    return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    cells = [[as_text(str(cell)) for cell in row] for row in (headings, *rows)] if rows else []
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(str.ljust, row, widths)).rstrip(" ")
