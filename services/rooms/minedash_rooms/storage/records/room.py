"""A room as a Redis hash, split so that a move writes little.

room           the envelope: the room without its boards. Its version is that of the whole hash
board:N        one board and its racers, without its log
move:N:INDEX   one logged move
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import orjson

from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.rules import variants
from minedash.rules.model.board import Board, Racer
from minedash.rules.model.race import Race, RaceClock
from minedash.rules.model.record import LoggedMove, Start
from minedash.rules.model.room import BoardRequest, FormerSeat, Options, Receipt, Room, Seat
from minedash_rooms.storage.records import schema, version_1
from minedash_rooms.storage.records.fields import dump, dump_standing, load
from minedash_rooms.storage.records.formats import StoredFormat, unwrap

ROOM_FORMAT = StoredFormat(schema.StoredRoomHash, [version_1.upgrade_room])


@dataclass(slots=True)
class RoomWrite:
    code: str
    replace: bool
    """Delete the hash first. With no fields, that deletes the room."""
    fields: dict[str, bytes] = field(default_factory=dict)


class RoomWriter:
    """Remembers what Redis holds of one room, so as to write only what has changed."""

    def __init__(self, stored: Room | None) -> None:
        race = stored.race if stored else None
        self._race = race.number if race else None
        self._logged = {number: len(board.log) for number, board in _boards(race).items()}

    def moves(self, room: Room, seats: Collection[int]) -> RoomWrite:
        """After a step that changed nothing but these seats' racers and boards."""
        write = RoomWrite(room.code, replace=False)
        if race := room.race:
            for seat in seats:
                self._add_board(write, race, race.racers[seat].board)
        return write

    def everything(self, room: Room) -> RoomWrite:
        number = room.race.number if room.race else None
        stale = number != self._race or not self._logged.keys() <= _boards(room.race).keys()
        if stale:
            self._race, self._logged = number, {}
        write = self.moves(room, room.race.racers if room.race else ())
        write.replace = stale
        write.fields["room"] = ROOM_FORMAT.wrap(_dump_room(room))
        return write

    def _add_board(self, write: RoomWrite, race: Race, board: Board) -> None:
        racers = [dump(race.racers[seat], schema.StoredRacer) for seat in board.seats]
        restored = dump(board.restored, schema.StoredStart)
        stored = dump(board, schema.StoredBoard, restored=restored, racers=racers)
        write.fields[f"board:{board.number}"] = orjson.dumps(stored)
        for n in range(self._logged.get(board.number, 0), len(board.log)):
            write.fields[f"move:{board.number}:{n}"] = orjson.dumps(tuple(board.log[n]))
        self._logged[board.number] = len(board.log)


def read_room(fields: Mapping[bytes, bytes]) -> tuple[Room, bool]:
    """The room, and whether it was upgraded, so that its next write must replace the hash."""
    version, data = unwrap(fields[b"room"])
    groups: dict[str, Any] = {"board": {}, "move": {}}
    if version <= ROOM_FORMAT.version:
        for name, value in fields.items():
            group, _, key = name.decode().partition(":")
            if name != b"room":
                groups.setdefault(group, {})[key] = orjson.loads(value) if key else None
    stored = ROOM_FORMAT.upgrade(version, groups | {"room": data})
    return _load_room(stored), version < ROOM_FORMAT.version


def _boards(race: Race | None) -> dict[int, Board]:
    return {racer.board.number: racer.board for racer in race.racers.values()} if race else {}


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
        board_request=request
        and dump(request, schema.StoredBoardRequest, spec=dump(request.spec, schema.StoredSpec)),
        race=room.race and _dump_race(room.race),
    )


def _dump_race(race: Race) -> Any:
    return dump(
        race,
        schema.StoredRace,
        variant=race.variant.name,
        spec=dump(race.spec, schema.StoredSpec),
        layout=dump(race.layout, schema.StoredLayout),
        clock=dump(race.clock, schema.StoredClock),
        standings=race.standings and [dump_standing(each) for each in race.standings],
        ghost_results=[dump_standing(each) for each in race.ghost_results],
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
        board_request=request and load(BoardRequest, request, spec=BoardSpec(**request["spec"])),
        race=race and _load_race(race, _load_racers(stored)),
    )


def _load_race(race: schema.StoredRace, racers: dict[int, Racer]) -> Race:
    return load(
        Race,
        race,
        variant=variants.BY_NAME[race["variant"]],
        spec=BoardSpec(**race["spec"]),
        layout=race["layout"] and Layout(**race["layout"]),
        clock=RaceClock(**race["clock"]),
        racers={seat: racers[seat] for seat in race["racers"]},
    )


def _load_racers(stored: schema.StoredRoomHash) -> dict[int, Racer]:
    racers: dict[int, Racer] = {}
    for number, record in stored["board"].items():
        board = load(
            Board,
            {name: value for name, value in record.items() if name != "racers"},
            number=number,
            seats=[racer["seat"] for racer in record["racers"]],
            restored=record["restored"] and Start(**record["restored"]),
        )
        for index in count():
            if (move := stored["move"].get(f"{number}:{index}")) is None:
                break
            board.log.append(LoggedMove(*move))
        racers |= {racer["seat"]: load(Racer, racer, board=board) for racer in record["racers"]}
    return racers
