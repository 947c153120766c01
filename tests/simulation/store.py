"""Redis and its scripts in Python, held to the real ones by `test_store_contract.py`."""

from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from minedash.bus.subjects import SHARD_COUNT
from minedash_rooms.storage.redis.client import TIMEOUT_S
from minedash_rooms.storage.store import Lease, Membership, StoreError

_START_MS = 1_800_000_000_000


@dataclass(frozen=True)
class StoredLease:
    epoch: int
    owner: str | None
    clock: int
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
        self._codes = defaultdict(set)
        self.rooms = {}
        self.changes_of_owner = 0
        self.down_until = 0.0
        self.traps = defaultdict(deque)
        """By the kind of call. Each is sprung by one call, and gives its `Fate`."""

    @property
    def _now(self):
        return _START_MS + int(self._scheduler.now * 1000)

    def fate_of(self, kind):
        if self._scheduler.now < self.down_until:
            return Fate(takes_effect=False, fails=True)
        return self.traps[kind].popleft()() if self.traps[kind] else Fate()

    def register(self, replica, lease_ms):
        now = self._now
        self._replicas[replica] = now + lease_ms
        self._replicas = {name: until for name, until in self._replicas.items() if until > now}
        claimable = [shard for shard in range(SHARD_COUNT) if self._is_free(shard, replica, now)]
        return Membership(sorted(self._replicas), claimable, len(self.rooms))

    def deregister(self, replica):
        self._replicas.pop(replica, None)

    def claim(self, shard, replica, lease_ms):
        now = self._now
        if not self._is_free(shard, replica, now):
            return None
        last = self._leases.get(shard, StoredLease(0, None, now, now, 0))
        self.changes_of_owner += last.owner not in (None, replica)
        epoch = max(last.epoch + 1, now)
        self._leases[shard] = replace(last, epoch=epoch, owner=replica, expires=now + lease_ms)
        return Lease(epoch, last.clock, now - last.committed_at)

    def commit(self, replica, commits, lease_ms):
        now, lost = self._now, []
        for shard, epoch, clock, writes in commits:
            if self.holds_lease(shard, replica, epoch):
                self._leases[shard] = StoredLease(epoch, replica, clock, now, now + lease_ms)
                for write in writes:
                    self._write(shard, write)
            else:
                lost.append(shard)
        return lost

    def holds_lease(self, shard, replica, epoch):
        lease = self._leases.get(shard)
        return lease is not None and (lease.epoch, lease.owner) == (epoch, replica)

    def codes(self, shard):
        return sorted(self._codes[shard])

    def read_rooms(self, codes):
        return {code: dict(self.rooms.get(code, {})) for code in codes}

    def put(self, share, race, most):
        if len(self._shares) >= most and share not in self._shares:
            return False
        self._shares[share] = race
        return True

    def get(self, share):
        return self._shares.get(share)

    def _is_free(self, shard, replica, now):
        lease = self._leases.get(shard)
        return lease is None or lease.expires <= now or lease.owner == replica

    def _write(self, shard, write):
        if write.replace:
            self.rooms.pop(write.code, None)
            (self._codes[shard].add if write.fields else self._codes[shard].discard)(write.code)
        for name, value in write.fields.items():
            self.rooms.setdefault(write.code, {})[name.encode()] = value


class SimulatedStore:
    """One process's `ShardStore` and `ShareStore`."""

    def __init__(self, database, scheduler, process, rng):
        self._database, self._scheduler = database, scheduler
        self._process, self._rng = process, rng

    async def register(self, replica, lease_ms):
        return await self._call("other", self._database.register, replica, lease_ms)

    async def deregister(self, replica):
        await self._call("other", self._database.deregister, replica)

    async def claim(self, shard, replica, lease_ms):
        return await self._call("claim", self._database.claim, shard, replica, lease_ms)

    @asynccontextmanager
    async def committing(self, replica, commits, lease_ms):
        lost, answer = [], None
        if commits:
            kind = "write" if any(commit.writes for commit in commits) else "other"
            answer = self._call(kind, self._database.commit, replica, commits, lease_ms)
        yield lost
        if answer:
            lost += await answer

    async def codes(self, shard):
        return await self._call("other", self._database.codes, shard)

    async def read_rooms(self, codes):
        return await self._call("other", self._database.read_rooms, codes)

    async def put(self, share, race, most):
        return await self._call("other", self._database.put, share, race, most)

    async def get(self, share):
        return await self._call("other", self._database.get, share)

    def _call(self, kind, script, *arguments):
        """Once sent, a call goes on whatever becomes of its caller."""
        answer, after = self._process.create_future(), self._scheduler.after
        if not self._process.alive:
            return answer
        fate, latency_s = self._database.fate_of(kind), self._rng.uniform(0.0002, 0.003)

        def settle(result, fails):
            if fails and not answer.done():
                answer.set_exception(StoreError("a simulated fault"))
            elif not answer.done():
                answer.set_result(result)

        def arrive():
            result = script(*arguments) if fate.takes_effect else None
            after(latency_s, self._process.receive, settle, result, fate.fails)

        after(latency_s + fate.delay_s, arrive)
        if fate.delay_s:
            after(TIMEOUT_S, self._process.receive, settle, None, True)
        return answer
