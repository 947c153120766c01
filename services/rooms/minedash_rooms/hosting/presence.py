"""A regular check on a shard's rooms, for those who have gone without a word."""

from functools import partial

from minedash.bus import wire
from minedash.rules import machine
from minedash_rooms.frontends import Frontends
from minedash_rooms.hosting.shard import Shard

# A replica that has only just started, or woken, has not heard from every frontend yet.
_WARM_UP_MS = 3 * wire.HEARTBEAT_S * 1000


def drop_closed_connections(shard: Shard, frontends: Frontends, now: float) -> None:
    if shard.now - shard.tended_since < _WARM_UP_MS:
        return
    suspects = frontends.suspects(now)
    for hosted in list(shard.rooms.values()):
        connections = hosted.room.connections()
        if closed := list(filter(frontends.has_closed, connections)):
            shard.apply(hosted, partial(machine.drop, connections=closed))
        elif suspects and any(name in suspects for name, _ in connections):
            shard.apply(hosted, machine.keep_graces_open)
