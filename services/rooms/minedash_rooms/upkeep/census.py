"""Counts of who and what is in a replica's rooms, taken when the metrics are read."""

from collections.abc import Callable
from functools import partial

from minedash.protocol.terms import RacerKind
from minedash.rules.model.room import Room
from minedash_rooms import metrics
from minedash_rooms.hosting.shard import Shard


def publish_counts(shards: dict[int, Shard]) -> None:
    def total(count: Callable[[Room], int]) -> int:
        return sum(count(h.room) for shard in shards.values() for h in shard.rooms.values())

    metrics.SHARDS.set_function(lambda: len(shards))
    metrics.ROOMS.set_function(lambda: sum(len(s.index.listings) for s in shards.values()))
    metrics.LOADED_ROOMS.set_function(lambda: sum(len(s.rooms) for s in shards.values()))
    metrics.PLAYERS.labels("human").set_function(partial(total, partial(_connected, "human")))
    metrics.PLAYERS.labels("bot").set_function(partial(total, partial(_connected, "bot")))
    metrics.PLAYERS.labels("watcher").set_function(partial(total, lambda r: len(r.watchers)))
    metrics.RACES.set_function(
        partial(total, lambda room: bool(room.race_under_way and room.clients_present()))
    )


def _connected(kind: RacerKind, room: Room) -> int:
    return sum(bool(seat.kind == kind and seat.connection) for seat in room.seats.values())
