"""The simulation's store must answer as Redis and the real scripts do."""

import asyncio
from contextlib import aclosing
from random import Random

import pytest

from minedash.bus.subjects import shard_of
from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.storage.records.room import RoomWrite
from minedash_rooms.storage.redis import scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.store import Confirmed, Listing, Rejected, ShardCommit
from tests.chaos.mutants import MUTANTS
from tests.simulation.fakes.store import Database, SimulatedStore
from tests.simulation.fakes.virtual_time import Process, Scheduler

_ALL_CODES = [f"{number:05}" for number in range(200)]
CODES = {shard: [c for c in _ALL_CODES if shard_of(c) == shard][:2] for shard in (0, 6, 14)}
LONG_MS, SHORT_MS = 600_000, 2


class Scenario:
    """Seeded calls by three replicas. Its transcript has every answer, less the times in them."""

    def __init__(self, seed, shards, shares):
        self._rng, self._shards, self._shares = Random(seed), shards, shares
        self._epochs = {shard: [] for shard in CODES}
        self._versions = dict.fromkeys(CODES, 0)
        self._node = shards.node_of(0)
        self._outage_ms = {}
        """For each shard that has had a commit, the least time that has passed since."""

    async def transcript(self):
        calls = [self._register, self._deregister, self._inspect, self._share]
        calls += [self._claim, self._commit] * 3
        lines = []
        for _ in range(300):
            call, replica = self._rng.choice(calls), self._rng.choice(["ann", "bob", "cat"])
            lease_ms = self._rng.choice([LONG_MS, SHORT_MS, 0])
            lines.append((call.__name__, await call(replica, lease_ms)))
            if lease_ms == SHORT_MS:
                await asyncio.sleep(2 * SHORT_MS / 1000)
                self._outage_ms = {shard: ms + SHORT_MS for shard, ms in self._outage_ms.items()}
        return lines

    async def _register(self, replica, lease_ms):
        return await self._shards.register(replica, lease_ms)

    async def _deregister(self, replica, _):
        await self._shards.deregister(replica)

    async def _inspect(self, replica, _):
        states, fullness = await self._shards.inspect(self._node, list(CODES), replica)
        return [(state.free_in_ms > SHORT_MS, state.rooms) for state in states], fullness

    async def _claim(self, replica, lease_ms):
        shards = self._rng.sample(list(CODES), self._rng.randint(1, 2))
        leases = await self._shards.claim(self._node, shards, replica, lease_ms)
        return [self._claimed(replica, *each) for each in zip(shards, leases, strict=True)]

    def _claimed(self, replica, shard, lease):
        if lease is None:
            return "taken"
        # An answer, not an assertion: without the lease check, a commit can put an old epoch back.
        if any(lease.epoch <= epoch for _, epoch in self._epochs[shard]):
            return "an old epoch"
        assert self._outage_ms.get(shard, 0) <= lease.outage_ms < LONG_MS
        self._epochs[shard].append((replica, lease.epoch))
        clock = lease.clock if shard in self._outage_ms else "never committed"
        return lease.version, clock, lease.idle_ms, lease.listings

    async def _commit(self, replica, lease_ms):
        """Under any of the last two epochs, by their owner or another, and at any version."""
        rng, commits = self._rng, []
        for shard, epochs in self._epochs.items():
            if epochs and rng.random() < 0.7:
                owner, epoch = rng.choice(epochs[-2:])
                replica = rng.choice([replica, owner])
                version = self._versions[shard] + rng.choice([0, 0, 0, 1])
                times = rng.randrange(10**6), rng.randrange(10**6), lease_ms
                writes = [self._write(code) for code in CODES[shard] if rng.random() < 0.7]
                listing = Listing(rng.randrange(9), rng.choice([None, -5]), rng.random() < 0.5)
                listings = {write.code: rng.choice([listing, None]) for write in writes}
                changes = writes, listings, CODES[shard]
                commits.append(ShardCommit(shard, epoch, version, *times, *changes))
        outcomes = await self._shards.commit(self._node, replica, commits)
        for commit, outcome in zip(commits, outcomes, strict=True):
            if isinstance(outcome, Confirmed):
                self._versions[commit.shard] += bool(commit.writes)
                self._outage_ms[commit.shard] = 0
        return [(type(outcome), outcome) for outcome in outcomes]

    def _write(self, code):
        names = self._rng.sample(["room", "board:1", "move:1:0"], self._rng.randint(0, 2))
        fields = {name: b"%d" % self._rng.randrange(100) for name in names}
        return RoomWrite(code, self._rng.random() < 0.3, fields)

    async def _share(self, share, _):
        return await self._shares.put(share, b"race", most=2), await self._shares.get(share)


def simulated_transcript(seed):
    scheduler = Scheduler()
    process = Process(scheduler)
    store = SimulatedStore(Database(scheduler), scheduler, process, Random(0))
    task = process.create_task(Scenario(seed, store, store).transcript())
    scheduler.run_for(60)
    return task.result()


def real_transcript(url, seed):
    async def run():
        async with aclosing(RedisClient(url)) as redis:
            await redis.call("", ("FLUSHDB",))
            shares = RedisShareStore(redis, max_bytes=1000)
            return await Scenario(seed, RedisShardStore(redis), shares).transcript()

    return asyncio.run(run())


@pytest.fixture(scope="module")
def redis_url(open_stack):
    with open_stack(replicas=dict.fromkeys(SERVICES, 0)) as stack:
        yield stack.redis_url


@pytest.mark.parametrize("seed", range(4))
def test_both_stores_give_the_same_answers(redis_url, seed):
    real = real_transcript(redis_url, seed)
    assert real == simulated_transcript(seed)
    assert ("_claim", ["taken"]) in real
    assert not any("an old epoch" in answer for call, answer in real if call == "_claim")
    outcomes = {kind for call, answer in real if call == "_commit" for kind, _ in answer}
    assert outcomes == {Confirmed, Rejected}


def test_they_differ_when_the_lease_check_is_taken_out_of_the_script(redis_url, monkeypatch):
    mutant, digest = MUTANTS["lease-check"], scripts.COMMIT.digest
    source = scripts.SOURCES[digest].replace(mutant.original, mutant.replacement)
    monkeypatch.setitem(scripts.SOURCES, "0" * 40, source)
    monkeypatch.setattr(scripts.COMMIT, "digest", "0" * 40)
    assert real_transcript(redis_url, 0) != simulated_transcript(0)
