"""The simulation's store must answer as Redis and the real scripts do."""

import asyncio
from contextlib import aclosing
from random import Random

import pytest
from redis.commands.core import AsyncScript

from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.storage.records.room import RoomWrite
from minedash_rooms.storage.redis.client import load_script, open_redis
from minedash_rooms.storage.redis.shards import RedisShardStore
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.store import ShardCommit
from tests.chaos.mutants import mutated_source
from tests.simulation.store import Database, SimulatedStore
from tests.simulation.virtual_time import Process, Scheduler

CODES = {0: ["AAAAA", "BBBBB"], 7: ["CCCCC"], 15: ["DDDDD", "EEEEE"]}
LONG_MS, SHORT_MS = 600_000, 2


class Scenario:
    """Seeded calls by three replicas. Its transcript has every answer, less the times in them."""

    def __init__(self, seed, shards, shares):
        self._rng, self._shards, self._shares = Random(seed), shards, shares
        self._epochs = {shard: [] for shard in CODES}
        self._idle_ms = {}
        """For each shard that has had a commit, the least time that has passed since."""

    async def transcript(self):
        calls = [self._register, self._deregister, self._share, *[self._claim, self._commit] * 3]
        lines = []
        for _ in range(300):
            call, replica = self._rng.choice(calls), self._rng.choice(["ann", "bob", "cat"])
            lease_ms = self._rng.choice([LONG_MS, SHORT_MS, 0])
            lines.append((call.__name__, await call(replica, lease_ms)))
            if lease_ms == SHORT_MS:
                await asyncio.sleep(2 * SHORT_MS / 1000)
                self._idle_ms = {shard: ms + SHORT_MS for shard, ms in self._idle_ms.items()}
        return lines

    async def _register(self, replica, lease_ms):
        return await self._shards.register(replica, lease_ms)

    async def _deregister(self, replica, _):
        await self._shards.deregister(replica)

    async def _claim(self, replica, lease_ms):
        shard = self._rng.choice(list(CODES))
        lease = await self._shards.claim(shard, replica, lease_ms)
        if lease is None:
            return "taken"
        assert all(lease.epoch > epoch for _, epoch in self._epochs[shard])
        assert self._idle_ms.get(shard, 0) <= lease.idle_ms < LONG_MS
        self._epochs[shard].append((replica, lease.epoch))
        return lease.clock if shard in self._idle_ms else "never committed"

    async def _commit(self, replica, lease_ms):
        """Under any of the last two epochs, and by their owner or by another."""
        commits = []
        for shard, epochs in self._epochs.items():
            if epochs and self._rng.random() < 0.7:
                owner, epoch = self._rng.choice(epochs[-2:])
                replica = self._rng.choice([replica, owner])
                writes = [self._write(code) for code in CODES[shard]]
                commits.append(ShardCommit(shard, epoch, self._rng.randrange(10**6), writes))
        # A write that keeps what is there needs a room that is there.
        stored = await self._shards.read_rooms([w.code for c in commits for w in c.writes])
        for write in (write for commit in commits for write in commit.writes):
            write.replace |= not stored[write.code]
        async with self._shards.committing(replica, commits, lease_ms) as lost:
            pass
        self._idle_ms |= {commit.shard: 0 for commit in commits if commit.shard not in lost}
        listed = [sorted(await self._shards.codes(shard)) for shard in CODES]
        return lost, listed, await self._shards.read_rooms(list(stored))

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


def real_transcript(url, seed, commit_lua=None):
    async def run():
        async with aclosing(open_redis(url)) as redis, aclosing(RedisShardStore(redis)) as store:
            await redis.flushdb()
            if commit_lua:
                store._commit = AsyncScript(redis, load_script(redis, "leases").script + commit_lua)
            return await Scenario(seed, store, RedisShareStore(redis)).transcript()

    return asyncio.run(run())


@pytest.fixture(scope="module")
def redis_url(open_stack):
    with open_stack(replicas=dict.fromkeys(SERVICES, 0)) as stack:
        yield stack.redis_url


@pytest.mark.parametrize("seed", range(4))
def test_both_stores_give_the_same_answers(redis_url, seed):
    real = real_transcript(redis_url, seed)
    assert real == simulated_transcript(seed)
    assert ("_claim", "taken") in real
    assert {bool(answer[0]) for call, answer in real if call == "_commit"} == {True, False}


def test_they_differ_when_the_lease_check_is_taken_out_of_the_script(redis_url):
    assert real_transcript(redis_url, 0, mutated_source("lease-check")) != simulated_transcript(0)
