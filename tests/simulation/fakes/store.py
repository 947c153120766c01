"""Redis and its scripts in Python, held to the real ones by `test_store_contract.py`."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import NamedTuple

from minedash_rooms.storage.redis.client import TIMEOUT_S
from minedash_rooms.storage.store import (
    Confirmed,
    Lease,
    NodeState,
    Rejected,
    ShardState,
    StoreError,
)

NODES = 2
_START_MS = 1_800_000_000_000


@dataclass(frozen=True)
class StoredLease:
    epoch: int
    owner: str | None
    version: int
    clock: int
    idle_ms: int
    committed_at: int
    expires: int


class Fate(NamedTuple):
    """Of one call."""

    delay_s: float = 0
    """On its way there. The caller stops waiting after TIMEOUT_S, but the call goes on."""
    takes_effect: bool = True
    fails: bool = False


class Database:
    """Each method is one script, and so one step."""

    def __init__(self, scheduler):
        self._scheduler = scheduler
        self._leases, self._replicas, self._shares = {}, {}, {}
        self._indexes = defaultdict(dict)
        self.rooms = {}
        self.changes_of_owner = 0
        self.down_until = 0.0
        self.slowness_s = 0.0
        """Of an `fsync`. A call waits for the one that is under way, and then for its own."""
        self.hung_node = None
        self.traps = defaultdict(deque)
        """By the kind of call. Each is sprung by one call, and gives its `Fate`."""

    @property
    def _now(self):
        return _START_MS + int(self._scheduler.now * 1000)

    def epochs(self):
        return {shard: lease.epoch for shard, lease in self._leases.items()}

    def fate_of(self, kind, node):
        if node and node == self.hung_node:
            return Fate(TIMEOUT_S + 1, takes_effect=False)
        if self._scheduler.now < self.down_until:
            return Fate(takes_effect=False, fails=True)
        return self.traps[kind].popleft()() if self.traps[kind] else Fate()

    def register(self, replica, lease_ms):
        now = self._now
        self._replicas[replica] = now + lease_ms
        self._replicas = {name: until for name, until in self._replicas.items() if until > now}
        return sorted(self._replicas)

    def inspect(self, shards, replica):
        states = [ShardState(self._free_in(s, replica), len(self._indexes[s])) for s in shards]
        return NodeState(states, fullness=0)

    def claim(self, shards, replica, lease_ms):
        return [self._claim(shard, replica, lease_ms) for shard in shards]

    def commit(self, replica, commits):
        return [self._commit(replica, commit) for commit in commits]

    def holds_lease(self, replica, commit):
        lease = self._lease(commit.shard)
        return (lease.epoch, lease.owner, lease.version) == (commit.epoch, replica, commit.version)

    def put(self, share, race, most):
        if len(self._shares) >= most and share not in self._shares:
            return False
        self._shares[share] = race
        return True

    def get(self, share):
        return self._shares.get(share)

    def _lease(self, shard):
        return self._leases.get(shard) or StoredLease(0, None, 0, self._now, 0, self._now, 0)

    def _free_in(self, shard, replica):
        lease = self._lease(shard)
        return 0 if lease.owner == replica else max(lease.expires - self._now, 0)

    def _claim(self, shard, replica, lease_ms):
        now, last = self._now, self._lease(shard)
        if self._free_in(shard, replica):
            return None
        self.changes_of_owner += last.owner not in (None, replica)
        epoch = max(last.epoch + 1, now)
        self._leases[shard] = replace(last, epoch=epoch, owner=replica, expires=now + lease_ms)
        outage_ms, index = now - last.committed_at, dict(self._indexes[shard])
        return Lease(epoch, last.version, last.clock, last.idle_ms, outage_ms, index)

    def _commit(self, replica, commit):
        if not self.holds_lease(replica, commit):
            return Rejected(self._lease(commit.shard).version)
        shard, epoch, version, clock, idle_ms, lease_ms, writes, listings, reads = commit
        now, version = self._now, version + bool(writes)
        self._leases[shard] = StoredLease(
            epoch, replica, version, clock, idle_ms, now, now + lease_ms
        )
        index = self._indexes[shard] | listings
        self._indexes[shard] = {code: listing for code, listing in index.items() if listing}
        for write in writes:
            self._write(write)
        return Confirmed([dict(self.rooms.get(code, {})) for code in reads])

    def _write(self, write):
        if write.replace:
            self.rooms.pop(write.code, None)
        for name, value in write.fields.items():
            self.rooms.setdefault(write.code, {})[name.encode()] = value


class SimulatedStore:
    """One process's `ShardStore` and `ShareStore`."""

    def __init__(self, database, scheduler, process, rng):
        self._database, self._scheduler = database, scheduler
        self._process, self._rng = process, rng

    def node_of(self, shard):
        return f"node {shard % NODES}"

    async def register(self, replica, lease_ms):
        return await self._call("other", self._database.register, replica, lease_ms)

    async def deregister(self, replica):
        await self.register(replica, 0)

    async def inspect(self, node, shards, replica):
        return await self._call("other", self._database.inspect, shards, replica, node=node)

    async def claim(self, node, shards, replica, lease_ms):
        return await self._call("claim", self._database.claim, shards, replica, lease_ms, node=node)

    async def commit(self, node, replica, commits):
        kind = "write" if any(commit.writes for commit in commits) else "other"
        return await self._call(kind, self._database.commit, replica, commits, node=node)

    async def put(self, share, race, most):
        return await self._call("other", self._database.put, share, race, most)

    async def get(self, share):
        return await self._call("other", self._database.get, share)

    def _call(self, kind, script, *arguments, node=None):
        """Once sent, a call goes on whatever becomes of its caller."""
        answer, after = self._process.create_future(), self._scheduler.after
        if not self._process.alive:
            return answer
        fate, latency_s = self._database.fate_of(kind, node), self._rng.uniform(0.0002, 0.003)
        fsync_s = self._database.slowness_s

        def settle(result, fails):
            if fails and not answer.done():
                answer.set_exception(StoreError("a simulated fault"))
            elif not answer.done():
                answer.set_result(result)

        def arrive():
            result = script(*arguments) if fate.takes_effect else None
            after(latency_s + fsync_s, self._process.receive, settle, result, fate.fails)

        after(latency_s + fate.delay_s + self._rng.uniform(0, fsync_s), arrive)
        if fate.delay_s:
            after(TIMEOUT_S, self._process.receive, settle, None, True)
        return answer
