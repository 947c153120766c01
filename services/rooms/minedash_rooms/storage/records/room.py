"""A room as a Redis hash, split so that a move writes little.

room           the envelope: the room without its boards. Its version is that of the whole hash
position:N     what an ordinary move changes: a board's squares, its counts and its last few moves
board:N        the rest of that board, and of its first racer
teammate:N.I   each of its other racers, counted from 1
log:N          its earlier moves, if any
ghosts         in a challenge. Written once: their boards follow from the race clock
standings      written once, at the finish

A race has at most 64 boards. One that has left the race stays until its number is used again.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import orjson
from pydantic import TypeAdapter

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.rules import variants
from minedash.rules.model.board import Board, Racer, SeenBoard
from minedash.rules.model.entry import TableEntry
from minedash.rules.model.log import ROW, Start
from minedash.rules.model.race import Race, RaceClock
from minedash.rules.model.room import BoardRequest, FormerSeat, Options, Receipt, Room, Seat
from minedash.rules.race import ghosts
from minedash_rooms.storage.records import packing, schema, version_1
from minedash_rooms.storage.records.fields import dump, dump_standing, load
from minedash_rooms.storage.records.formats import StoredFormat, unwrap, validate
from minedash_rooms.storage.records.lineup import pack_lineup, unpack_lineup
from minedash_rooms.storage.records.match import dump_match, load_match
from minedash_rooms.storage.records.tables import dump_posting, load_posting

ROOM_FORMAT = StoredFormat(schema.StoredRoomHash, [version_1.upgrade_room])
_OF_THE_BOARD = [n for n in schema.StoredBoard.__annotations__ if n not in ("racer", "teammates")]
_board_values = attrgetter(*_OF_THE_BOARD)
_racer_values = attrgetter(*schema.StoredRacer.__annotations__)
_board_position = attrgetter("cells", "uncovered", "authors", "last_safe_ms")
_racer_position = attrgetter("seq", "taps", "opened")
_STANDINGS = TypeAdapter(list[schema.StoredStanding])

# Packing a log is too slow to do at every move.
_PACKED_EVERY_BYTES = 16 * ROW.size


@dataclass(slots=True)
class RoomWrite:
    code: str
    replace: bool
    """Delete the hash first. With no fields, that deletes the room."""
    fields: dict[str, bytes] = field(default_factory=dict)

    @property
    def has_envelope(self) -> bool:
        return "room" in self.fields


@dataclass(slots=True)
class _WrittenBoard:
    board: Board
    packed_bytes: int | None
    """How much of its log is in the `log` field. None until that has been written."""
    position: object = None
    rest: object = None
    teammates: dict[int, object] = field(default_factory=dict)
    """These three hold values to compare, which is far cheaper than building the records."""


class RoomWriter:
    """Remembers what Redis holds of one room, so as to write only what has changed."""

    def __init__(self, stored: Room | None) -> None:
        race = stored.race if stored else None
        self._race = race.number if race else None
        boards = race.boards if race else []
        self._boards = {b.number: _WrittenBoard(b, _packed_bytes(b)) for b in boards}
        self._has_standings = race is not None and race.standings is not None

    def moves(self, room: Room, seats: Collection[int]) -> RoomWrite:
        """After a step that changed nothing but these seats' racers and boards."""
        write = RoomWrite(room.code, replace=False)
        if race := room.race:
            racers = (race.racers[seat] for seat in seats)
            for board in {r.board.number: r.board for r in racers if r.kind != "ghost"}.values():
                self._add_board(write, race, board, seats)
        return write

    def everything(self, room: Room) -> RoomWrite:
        race = room.race
        number = race.number if race else None
        write = RoomWrite(room.code, replace=number != self._race)
        if write.replace:
            self._race, self._boards, self._has_standings = number, {}, False
        write.fields["room"] = ROOM_FORMAT.wrap(_dump_room(room))
        if race is None:
            return write
        for board in race.boards:
            self._add_board(write, race, board, board.seats)
        if race.lineup and write.replace:
            write.fields["ghosts"] = orjson.dumps(pack_lineup(race.lineup))
        if race.standings is not None and not self._has_standings:
            standings = packing.pack_json([dump_standing(each) for each in race.standings])
            write.fields["standings"], self._has_standings = orjson.dumps(standings), True
        return write

    def _add_board(
        self, write: RoomWrite, race: Race, board: Board, seats: Collection[int]
    ) -> None:
        """Whatever has changed of it, of its first racer, and of its others who are in `seats`."""
        number, racer = board.number, race.racers[board.seats[0]]
        written = self._boards.get(number)
        if written is None or written.board is not board:
            # Unless the hash is new, it may still hold the log of a board that has left.
            written = self._boards[number] = _WrittenBoard(board, 0 if write.replace else None)
        rows, packed_bytes = board.log.rows, _packed_bytes(board)
        if packed_bytes != written.packed_bytes:
            written.packed_bytes = packed_bytes
            write.fields[f"log:{number}"] = orjson.dumps(packing.pack_rows(rows[:packed_bytes]))
        recent = packing.to_text(rows[packed_bytes:])
        position = (*_board_position(board), *_racer_position(racer), recent)
        if position != written.position:
            written.position, write.fields[f"position:{number}"] = position, orjson.dumps(position)
        rest = _board_values(board), _racer_values(racer), len(board.seats)
        if rest != written.rest:
            written.rest, write.fields[f"board:{number}"] = rest, _dump_board(board, racer)
        for index, seat in enumerate(board.seats):
            if index and seat in seats:
                self._add_teammate(write, race.racers[seat], index)

    def _add_teammate(self, write: RoomWrite, racer: Racer, index: int) -> None:
        board = racer.board
        written = self._boards[board.number].teammates
        values = _racer_values(racer), _racer_position(racer)
        if values != written.get(index):
            written[index] = values
            record = _dump_racer(racer, schema.StoredTeammate)
            write.fields[f"teammate:{board.number}.{index}"] = orjson.dumps(record)


def read_room(fields: Mapping[bytes, bytes]) -> tuple[Room, bool]:
    """The room, and whether it was upgraded, so that its next write must replace the hash."""
    version, data = unwrap(fields[b"room"])
    groups: dict[str, Any] = {
        "board": {},
        "position": {},
        "teammate": {},
        "log": {},
        "ghosts": None,
        "standings": None,
    }
    if version <= ROOM_FORMAT.version:
        for name, value in fields.items():
            group, _, key = name.decode().partition(":")
            if key:
                groups.setdefault(group, {})[key] = orjson.loads(value)
            elif group != "room":
                groups[group] = orjson.loads(value) if group in groups else None
    stored = ROOM_FORMAT.upgrade(version, groups | {"room": data})
    return _load_room(stored), version < ROOM_FORMAT.version


def _dump_board(board: Board, racer: Racer) -> bytes:
    record = dump(
        board,
        schema.StoredBoard,
        restored=dump(board.restored, schema.StoredStart),
        racer=_dump_racer(racer, schema.StoredRacer),
        teammates=len(board.seats) - 1,
    )
    return orjson.dumps(record)


def _dump_racer(racer: Racer, record: type) -> Any:
    return dump(racer, record, last_seen=racer.last_seen and tuple(racer.last_seen))


def _packed_bytes(board: Board) -> int:
    return len(board.log.rows) // _PACKED_EVERY_BYTES * _PACKED_EVERY_BYTES


def _dump_room(room: Room) -> Any:
    options, request = room.options, room.board_request
    return dump(
        room,
        schema.StoredRoom,
        opened_for=room.opened_for.name,
        options=dump(options, schema.StoredOptions, spec=dump(options.spec, schema.StoredSpec)),
        seats=[
            dump(seat, schema.StoredSeat, receipts=[tuple(each) for each in seat.receipts])
            for seat in room.seats.values()
        ],
        former_seats=[dump(seat, schema.StoredFormerSeat) for seat in room.former_seats],
        board_request=request and _dump_request(request),
        race=room.race and _dump_race(room.race),
        match=room.match and dump_match(room.match),
        posting=room.posting and dump_posting(room.posting),
    )


def _dump_request(request: BoardRequest) -> Any:
    spec, entry = (
        dump(request.spec, schema.StoredSpec),
        dump(request.entry, schema.StoredTableEntry),
    )
    return dump(request, schema.StoredBoardRequest, spec=spec, entry=entry)


def _dump_race(race: Race) -> Any:
    return dump(
        race,
        schema.StoredRace,
        variant=race.variant.name,
        spec=dump(race.spec, schema.StoredSpec),
        layout=dump(race.layout, schema.StoredLayout),
        clock=dump(race.clock, schema.StoredClock),
        entry=dump(race.entry, schema.StoredTableEntry),
        racers=list(race.racers),
    )


def _load_room(stored: schema.StoredRoomHash) -> Room:
    room = stored["room"]
    options, request, race = room["options"], room["board_request"], room["race"]
    return load(
        Room,
        room,
        opened_for=variants.BY_NAME[room["opened_for"]],
        options=load(Options, options, spec=BoardSpec(**options["spec"])),
        seats={
            seat["number"]: load(Seat, seat, receipts=[Receipt(*r) for r in seat["receipts"]])
            for seat in room["seats"]
        },
        former_seats=[FormerSeat(**seat) for seat in room["former_seats"]],
        board_request=request and _load_request(request),
        race=race and _load_race(race, stored),
        match=room["match"] and load_match(room["match"]),
        posting=room["posting"] and load_posting(room["posting"]),
    )


def _load_request(record: schema.StoredBoardRequest) -> BoardRequest:
    entry = record["entry"] and TableEntry(**record["entry"])
    return load(BoardRequest, record, spec=BoardSpec(**record["spec"]), entry=entry)


def _load_race(record: schema.StoredRace, stored: schema.StoredRoomHash) -> Race:
    race = load(
        Race,
        record,
        variant=variants.BY_NAME[record["variant"]],
        spec=BoardSpec(**record["spec"]),
        layout=record["layout"] and Layout(**record["layout"]),
        clock=RaceClock(**record["clock"]),
        entry=record["entry"] and TableEntry(**record["entry"]),
        racers={},
    )
    if stored["ghosts"]:
        lineup = unpack_lineup(stored["ghosts"])
        race.layout = lineup.layout  # The same, with its numbers worked out already.
        ghosts.line_up(race, lineup)
    racers = race.racers | _load_racers(stored)
    race.racers = {seat: racers[seat] for seat in record["racers"]}
    if stored["standings"]:
        race.standings = validate(_STANDINGS, packing.unpack_json(stored["standings"]))
        for standing in race.standings:
            racer = racers[standing["seat"]]
            standing["name"], standing["animal"] = racer.name, racer.animal
    return race


def _load_racers(stored: schema.StoredRoomHash) -> dict[int, Racer]:
    racers: dict[int, Racer] = {}
    for number, record in stored["board"].items():
        teammates = (stored["teammate"][f"{number}.{n + 1}"] for n in range(record["teammates"]))
        cells, uncovered, authors, last_safe_ms, seq, taps, opened, recent = stored["position"][
            number
        ]
        first = schema.StoredTeammate(**record["racer"], seq=seq, taps=taps, opened=opened)
        its_racers = [first, *teammates]
        board = load(
            Board,
            {name: value for name, value in record.items() if name in _OF_THE_BOARD},
            cells=cells,
            uncovered=uncovered,
            authors=authors,
            last_safe_ms=last_safe_ms,
            number=number,
            seats=[racer["seat"] for racer in its_racers],
            restored=record["restored"] and Start(**record["restored"]),
            log=packing.unpack_log(stored["log"].get(number, ""), recent),
        )
        for racer in its_racers:
            last_seen = racer["last_seen"] and SeenBoard(*racer["last_seen"])
            racers[racer["seat"]] = load(Racer, racer, board=board, last_seen=last_seen)
    return racers
