"""A shard with no store or bus behind it."""

from unittest.mock import Mock

from minedash_rooms.hosting.index import RoomIndex
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWriter
from minedash_rooms.storage.store import Lease

CODE = "KWPTR"


def claimed(listings, clock_ms, *, idle_ms=0, outage_ms=0):
    clock = Mock(now=lambda: 0.0)
    lease = Lease(1, 0, clock_ms, idle_ms, outage_ms, listings)
    return Shard(0, lease, clock, Inbox(clock), Cipher(b"key"))


def taking_over(table, **times):
    index = RoomIndex({})
    index.note(table.room, idle_ms=0)
    return claimed(index.listings, table.now + times.get("idle_ms", 0), **times)


def read(shard, table):
    fields = RoomWriter(None).everything(table.room).fields
    shard.reads.add(CODE)
    shard.load(CODE, {name.encode(): value for name, value in fields.items()})
    return shard.rooms[CODE]
