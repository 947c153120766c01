"""A regular check on a shard's rooms, for those who have gone without a word."""

from functools import partial

from minedash.bus import wire
from minedash.rules import machine
from minedash_rooms.frontends import SILENCE_S, Frontends
from minedash_rooms.hosting.shard import Shard

# A replica that has only just started, or woken, has not heard from every frontend yet.
_WARM_UP_MS = 3 * wire.HEARTBEAT_S * 1000


def drop_closed_connections(shard: Shard, frontends: Frontends, now: float) -> None:
    tended_ms = shard.now - shard.tended_since
    if tended_ms < _WARM_UP_MS:
        return
    suspects = frontends.suspects(now)
    for hosted in list(shard.rooms.values()):
        connections = hosted.room.connections()
        closed = frontends.closed_among(connections)
        if closed and any(frontends.is_forgotten(name) for name, _ in closed):
            silent_ms = min(round(SILENCE_S * 1000), tended_ms)
            shard.apply(hosted, partial(machine.cut_off, connections=closed, silent_ms=silent_ms))
        elif closed:
            shard.apply(hosted, partial(machine.drop, connections=closed))
        elif suspects and (silences := [suspects[n] for n, _ in connections if n in suspects]):
            silent_ms = round(1000 * max(silences))
            shard.apply(hosted, partial(machine.allow_for_silence, silent_ms=silent_ms))
