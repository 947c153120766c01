"""Clears away rooms that nobody is in: out of memory soon, and out of the store in time."""

from collections.abc import Iterable
from heapq import nsmallest
from operator import itemgetter

from minedash.rules.machine import EXPIRY_MS
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.metrics import EVICTIONS

_UNLOAD_AFTER_MS = 5_000
_EXPIRIES_PER_SWEEP = 16
_SPARE_CANDIDATES = 4


def sweep(shard: Shard) -> None:
    for hosted in list(shard.rooms.values()):
        room = hosted.room
        if room.deserted_since is None or shard.now - room.deserted_since < _UNLOAD_AFTER_MS:
            continue
        if not (room.watchers or hosted.jobs_running or room.board_request):
            shard.unload(hosted)
    for code in shard.index.deserted_by(_tended_ms(shard) - EXPIRY_MS)[:_EXPIRIES_PER_SWEEP]:
        shard.evict(code)


def visit_a_room(shards: Iterable[Shard]) -> bool:
    """Read one of the rooms that were occupied and that nobody has asked for. False if none is."""
    for shard in shards:
        while shard.index.unvisited:
            if shard.must_read(code := shard.index.unvisited.pop()):
                shard.reads.add(code)
                return True
    return False


def make_way(shards: Iterable[Shard], count: int) -> int:
    """Delete up to so many deserted rooms before their time. Returns how many it did."""
    candidates = (
        (rank, code, shard)
        for shard in shards
        for rank, code in shard.index.expendable(_tended_ms(shard))
    )
    evicted = 0
    for _, code, shard in nsmallest(count + _SPARE_CANDIDATES, candidates, key=itemgetter(0)):
        if evicted < count and shard.evict(code, "evicted"):
            evicted += 1
    EVICTIONS.inc(evicted)
    return evicted


def _tended_ms(shard: Shard) -> int:
    return shard.now - shard.idle_ms
