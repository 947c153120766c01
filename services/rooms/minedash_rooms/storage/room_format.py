"""A room as a Redis hash, split so that a move writes little.

room          the room without its racers, and the racers' order
racer:SEAT    one racer without its log
move:SEAT:N   one logged move
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

import orjson
from pydantic import TypeAdapter

from minedash.rules.race.state import Racer
from minedash.rules.room.state import Room
from minedash_rooms.storage.versions import unwrap, wrap

ROOM_FORMAT = 1

_ROOM = TypeAdapter(Room)
_RACER_FIELDS = [name for name in Racer.__dataclass_fields__ if name != "log"]
_racer_values = attrgetter(*_RACER_FIELDS)


@dataclass(slots=True)
class RoomWrite:
    code: str
    replace: bool
    """Delete the hash first. With no fields, that deletes the room."""
    fields: dict[str, bytes] = field(default_factory=dict)


def read_room(fields: Mapping[bytes, bytes]) -> Room:
    data = unwrap(ROOM_FORMAT, fields[b"room"])
    if race := data["room"]["race"]:
        race["racers"] = {seat: _racer_data(fields, seat) for seat in data["racers"]}
    return _ROOM.validate_python(data["room"])


def _racer_data(fields: Mapping[bytes, bytes], seat: int) -> object:
    log: list[object] = []
    while move := fields.get(b"move:%d:%d" % (seat, len(log))):
        log.append(orjson.loads(move))
    return orjson.loads(fields[b"racer:%d" % seat]) | {"log": log}


class RoomWriter:
    """Remembers what Redis holds of one room, so as to write only what has changed."""

    def __init__(self, stored: Room | None) -> None:
        race = stored.race if stored else None
        self._race = race.number if race else None
        self._logged = {seat: len(r.log) for seat, r in race.racers.items()} if race else {}

    def moves(self, room: Room, seats: Collection[int]) -> RoomWrite:
        """After a step that changed nothing but these seats' boards."""
        write = RoomWrite(room.code, replace=False)
        if room.race:
            for seat in seats:
                self._add_racer(write, room.race.racers[seat])
        return write

    def everything(self, room: Room) -> RoomWrite:
        racers = room.race.racers if room.race else {}
        number = room.race.number if room.race else None
        stale = number != self._race or not self._logged.keys() <= racers.keys()
        if stale:
            self._race, self._logged = number, {}
        write = self.moves(room, racers)
        write.replace = stale
        # Watchers are left out: their edges bring them back after any change of owner.
        data = _ROOM.dump_json(room, exclude={"watchers": True, "race": {"racers"}})
        body = b'{"room":%s,"racers":%s}' % (data, orjson.dumps(list(racers)))
        write.fields["room"] = wrap(ROOM_FORMAT, body)
        return write

    def _add_racer(self, write: RoomWrite, racer: Racer) -> None:
        without_log = dict(zip(_RACER_FIELDS, _racer_values(racer), strict=True))
        write.fields[f"racer:{racer.seat}"] = orjson.dumps(without_log)
        for n in range(self._logged.get(racer.seat, 0), len(racer.log)):
            write.fields[f"move:{racer.seat}:{n}"] = orjson.dumps(tuple(racer.log[n]))
        self._logged[racer.seat] = len(racer.log)
