"""The `ShardStore`, in Redis."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import orjson

from minedash.bus.subjects import SHARD_COUNT
from minedash_rooms.storage.records.room import RoomWrite
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.layout import ensure_layout
from minedash_rooms.storage.redis.server import MEMORY_INFO, fullness
from minedash_rooms.storage.store import (
    Confirmed,
    Lease,
    Listing,
    NodeState,
    Outcome,
    Rejected,
    ShardCommit,
    ShardState,
    StoreError,
)

T = TypeVar("T")

_CHECK_LAYOUT_S = 2
_LEASE_AND_INDEX = [(keys.lease(shard), keys.index(shard)) for shard in range(SHARD_COUNT)]


class RedisShardStore:
    def __init__(self, redis: RedisClient) -> None:
        self._redis = redis
        self._check_layout_at = 0.0

    def node_of(self, shard: int) -> str:
        return self._redis.node_of(_LEASE_AND_INDEX[shard][0])

    async def register(self, replica: str, lease_ms: int) -> list[str]:
        # Not only at the start: a newer release may come at any time, and a backup after a fault.
        check_at, self._check_layout_at = self._check_layout_at, 0.0
        if time.monotonic() >= check_at:
            await ensure_layout(self._redis)
            check_at = time.monotonic() + _CHECK_LAYOUT_S
        command = scripts.REGISTER([keys.REPLICAS], replica, lease_ms)
        names = await self._redis.call(keys.REPLICAS, command)
        self._check_layout_at = check_at
        return sorted(name.decode() for name in names)

    async def deregister(self, replica: str) -> None:
        await self._redis.call(keys.REPLICAS, scripts.REGISTER([keys.REPLICAS], replica, 0))

    async def inspect(self, node: str, shards: list[int], replica: str) -> NodeState:
        groups = self._groups(shards)
        commands = [scripts.INSPECT(_shard_keys(group), replica) for group in groups]
        *answers, info = await self._redis.pipeline(node, [*commands, MEMORY_INFO])
        states = [
            answer if isinstance(answer, StoreError) else ShardState(*answer)
            for answer in _each(groups, answers)
        ]
        return NodeState(states, fullness(info))

    async def claim(
        self, node: str, shards: list[int], replica: str, lease_ms: int
    ) -> list[Lease | StoreError | None]:
        groups = self._groups(shards)
        commands = [scripts.CLAIM(_shard_keys(group), replica, lease_ms) for group in groups]
        # What the last owner left may not have reached the replicas, and is about to be shown.
        answers = await self._redis.pipeline(node, commands, durable=True)
        return [_lease(*a) if isinstance(a, list) else a for a in _each(groups, answers)]

    async def commit(self, node: str, replica: str, commits: list[ShardCommit]) -> list[Outcome]:
        groups = self._groups(commits)
        commands = [_commit_command(replica, group) for group in groups]
        answers = await self._redis.pipeline(node, commands, durable=True)
        return [_outcome(answer) for answer in _each(groups, answers)]

    def _groups(self, shards: list[T]) -> list[list[T]]:
        """One for each call of a script. Only outside a cluster can that span shards."""
        return [[shard] for shard in shards] if self._redis.kind == "cluster" else [shards]


def _shard_keys(shards: list[int]) -> list[str]:
    return [key for shard in shards for key in _LEASE_AND_INDEX[shard]]


def _each(groups: Sequence[Sequence[object]], answers: list[Any]) -> Iterator[Any]:
    for group, answer in zip(groups, answers, strict=True):
        yield from [answer] * len(group) if isinstance(answer, StoreError) else answer


def _pairs(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _lease(
    epoch: int, version: int, clock: int, idle_ms: int, outage_ms: int, index: list[bytes]
) -> Lease:
    listings = {code.decode(): Listing(*orjson.loads(v)) for code, v in _pairs(index).items()}
    return Lease(epoch, version, clock, idle_ms, outage_ms, listings)


def _commit_command(replica: str, commits: list[ShardCommit]) -> scripts.Command:
    leases, other_keys, bodies = [], [], []
    for shard, epoch, version, clock, idle_ms, lease_ms, writes, listings, reads in commits:
        lease, index = _LEASE_AND_INDEX[shard]
        leases.append(lease)
        other_keys.append(index)
        other_keys += [keys.room(write.code) for write in writes]
        other_keys += map(keys.room, reads)
        expected = f"{epoch} {replica} {version} "
        renewed = f"{epoch} {replica} {version + bool(writes)} {clock} {idle_ms}"
        listed = _encode_listings(listings) if listings else {}
        bodies.append(
            (expected, renewed, lease_ms, listed, list(map(_flatten, writes)), len(reads))
        )
    return scripts.COMMIT(leases + other_keys, orjson.dumps(bodies))


def _flatten(write: RoomWrite) -> tuple[bool, list[str]]:
    fields: list[str] = []
    for name, value in write.fields.items():
        fields += (name, value.decode())
    return write.replace, fields


def _encode_listings(listings: dict[str, Listing | None]) -> dict[str, str | None]:
    return {code: each and orjson.dumps(tuple(each)).decode() for code, each in listings.items()}


def _outcome(answer: list[list[bytes] | None] | int | StoreError) -> Outcome:
    if isinstance(answer, list):
        return Confirmed([None if room is None else _pairs(room) for room in answer])
    return Rejected(answer) if isinstance(answer, int) else answer
