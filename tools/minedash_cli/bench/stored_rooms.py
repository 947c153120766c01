"""Rooms that would take minutes to play: made by the real rules, and put straight into Redis."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import aclosing
from dataclasses import replace
from itertools import islice

from minedash.board.cells import COVERED
from minedash.board.deduction import Deducer
from minedash.board.layout import Layout
from minedash.board.moves import Action
from minedash.bus.subjects import shard_of
from minedash.protocol import client
from minedash.protocol.codes import CODE_ALPHABET, CODE_LENGTH
from minedash.rules import machine
from minedash.rules.model.board import Racer
from minedash.rules.model.room import Room
from minedash_boardgen.making.deal import race_boards
from minedash_cli.bench.findings import BenchError
from minedash_cli.bench.polling import until
from minedash_cli.launcher.stack import Stack
from minedash_rooms.hosting.index import RoomIndex
from minedash_rooms.storage.records.room import RoomWriter
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.layout import ensure_layout
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.store import Confirmed, Lease, ShardCommit

_ROOMS_PER_COMMIT = 20
_PLAYED_AGO_MS = 600_000
"""Long enough for the race to be over by now, and not for the room to have expired."""


def token(racer: int) -> str:
    """For a `rejoin`. Racers count from 0, who is the host."""
    return f"bench-token-{racer:020}"


def played_room(
    racers: int, moves: int | None = None, marks: int = 1, rate: float = 3, end: bool = True
) -> Room:
    """A race on Hard that everyone has left after at most so many moves each.

    Each racer makes `rate` moves a second, and sets or lifts `marks` flags after each uncover.
    With `end`, the host first ends the race if it is not over.
    """
    now = int(time.time() * 1000) - _PLAYED_AGO_MS
    room, layout = machine.new_room(_new_code()), next(race_boards("hard"))
    connections = [("bench", racer) for racer in range(racers)]
    host = connections[0]
    machine.create(room, now, host, client.Create(protocol=1), token(0), today="")
    for guest in connections[1:]:
        machine.enter(room, now, guest, client.Join(protocol=1, code=room.code), token(guest[1]))
    for command in (client.OpenSetup(), client.SetOptions(size="hard"), client.StartRace()):
        machine.command(room, now, host, command)
    assert room.board_request
    machine.deliver_board(room, now, room.board_request, layout)
    assert room.race and room.due_at
    race, now = room.race, room.due_at
    playing = {
        connection: (racer, islice(_choose_moves(racer, layout, marks), moves))
        for connection, racer in zip(connections, race.racers.values(), strict=True)
    }
    while playing:
        for connection, (racer, choices) in list(playing.items()):
            now += round(random.expovariate(rate * racers / 1000))
            if choice := next(choices, None):
                action, cell = choice
                move = client.Move(race=race.number, seq=racer.seq + 1, action=action, cell=cell)
                machine.command(room, now, connection, move)
            else:
                del playing[connection]
    if end and not race.ending:
        machine.command(room, now, host, client.EndRace())
    machine.drop(room, race.standings_at or now, connections)
    return room


def copies(room: Room, count: int) -> list[Room]:
    codes: set[str] = set()
    while len(codes) < count:
        codes.add(_new_code())
    return [replace(room, code=code) for code in codes]


async def store_rooms(stack: Stack, rooms: Sequence[Room]) -> None:
    """Start the stack's Redis, and commit the rooms as a replica would. None may be running."""
    assert stack.redis
    stack.redis.start()
    if not await until(stack.redis.ready, 30):
        raise BenchError("Redis did not start.")
    shards: dict[int, list[Room]] = defaultdict(list)
    for room in rooms:
        shards[shard_of(room.code)].append(room)
    async with aclosing(RedisClient(stack.redis_url)) as redis:
        await ensure_layout(redis)
        for shard, its_rooms in shards.items():
            await _commit(RedisShardStore(redis), shard, its_rooms)


async def _commit(store: RedisShardStore, shard: int, rooms: list[Room]) -> None:
    node, index = store.node_of(shard), RoomIndex({})
    (lease,) = await store.claim(node, [shard], "bench", 0)
    if not isinstance(lease, Lease):
        raise BenchError(f"A shard could not be claimed: {lease}")
    for version, first in enumerate(range(0, len(rooms), _ROOMS_PER_COMMIT), lease.version):
        writes = []
        for room in rooms[first : first + _ROOMS_PER_COMMIT]:
            writes.append(RoomWriter(None).everything(room))
            index.note(room, idle_ms=0)
        listings = index.take_changes()
        commit = ShardCommit(shard, lease.epoch, version, lease.clock, 0, 0, writes, listings, [])
        (outcome,) = await store.commit(node, "bench", [commit])
        if not isinstance(outcome, Confirmed):
            raise BenchError(f"Rooms could not be stored: {outcome}")


def _choose_moves(racer: Racer, layout: Layout, marks: int) -> Iterator[tuple[Action, int]]:
    """In an order of the racer's own, since equal logs would flatter any compression."""
    deducer, board = Deducer(layout.width, layout.height), racer.board
    while racer.status == "racing":
        safe = deducer.safe_cells(board.cells)
        assert safe, "a race board needs no guess"
        for cell in random.sample(safe, len(safe)):
            if board.cells[cell] == COVERED:
                yield "uncover", cell
                for mine in random.choices(layout.mines, k=marks):
                    yield "flag" if board.cells[mine] == COVERED else "unmark", mine


def _new_code() -> str:
    return "".join(random.choices(CODE_ALPHABET, k=CODE_LENGTH))
