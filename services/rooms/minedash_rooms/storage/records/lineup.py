"""A challenge's ghosts, as one field of its room.

The rooms of one shared race all store the same text. It is packed once, and unpacked once, for as
long as any of them is in memory.
"""

from functools import lru_cache
from weakref import WeakKeyDictionary, WeakValueDictionary

from pydantic import TypeAdapter

from minedash.board.layout import Layout
from minedash.rules.model.ghost import Ghost, Lineup
from minedash.rules.model.log import Start
from minedash_rooms.storage.records import schema
from minedash_rooms.storage.records.fields import dump, dump_standing, load
from minedash_rooms.storage.records.formats import validate
from minedash_rooms.storage.records.packing import pack_json, pack_rows, unpack_json, unpack_log

_RECORD = TypeAdapter(schema.StoredLineup)
_packed: WeakKeyDictionary[Lineup, str] = WeakKeyDictionary()
_unpacked: WeakValueDictionary[str, Lineup] = WeakValueDictionary()


def pack_lineup(lineup: Lineup) -> str:
    if (packed := _packed.get(lineup)) is None:
        packed = _packed[lineup] = pack_json(_dump(lineup))
        _unpacked[packed] = lineup
    return packed


# The latest are kept a little longer, for a lone room that is read again at each return.
@lru_cache(maxsize=16)
def unpack_lineup(packed: str) -> Lineup:
    if (lineup := _unpacked.get(packed)) is None:
        lineup = _unpacked[packed] = _load(validate(_RECORD, unpack_json(packed)))
        _packed[lineup] = packed
    return lineup


def _dump(lineup: Lineup) -> object:
    ghosts = [
        dump(
            ghost,
            schema.StoredGhost,
            result=dump_standing(ghost.result),
            restored=dump(ghost.restored, schema.StoredStart),
            log=pack_rows(ghost.log.rows),
        )
        for ghost in lineup.ghosts
    ]
    layout = dump(lineup.layout, schema.StoredLayout)
    return dump(lineup, schema.StoredLineup, layout=layout, ghosts=ghosts)


def _load(stored: schema.StoredLineup) -> Lineup:
    ghosts = tuple(
        load(
            Ghost,
            ghost,
            restored=ghost["restored"] and Start(**ghost["restored"]),
            log=unpack_log(ghost["log"]),
        )
        for ghost in stored["ghosts"]
    )
    return load(Lineup, stored, layout=Layout(**stored["layout"]), ghosts=ghosts)
