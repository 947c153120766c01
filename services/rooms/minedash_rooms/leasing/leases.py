"""The shards that a replica has leased: committing to them, and giving them up.

Invariants:

1. The lease check. Every claim gets a higher epoch than the last, and the store takes a shard's
   commit only under its latest epoch and version, checking and writing in one step.
2. The commit gate. Nothing about a room is sent until the store has confirmed every change made to
   it so far. A shard's writes and messages are taken at one moment, and it has one commit on its
   way at a time. Its rooms play on meanwhile, towards the next. Messages that follow no change need
   no commit, and show only what is stored already.
3. Whenever memory might differ from the store, memory is thrown away, with its unsent messages.

Together: what a player was told is in the store (2), no former owner can overwrite it (1), and
whoever goes on does so from the store (3). So no acknowledged move is lost.

| From     | On                                            | To                                    |
|----------|-----------------------------------------------|---------------------------------------|
| not held | a claim, once the last lease has run out      | held: its index is read               |
| held     | a commit that is confirmed                    | held for longer: its messages leave   |
| held     | a commit that finds another epoch or version  | not held                              |
| held     | a commit that fails or times out              | not held, with the others in that call|
| held     | this process stalls                           | held, if the next commit is confirmed |
| held     | `release`: a last commit, leasing for 0 s     | not held: another may claim it at once|

Why safety rests on the epoch and not on time: a replica can stall just after it has looked at its
clock, and the network can hold a commit up for any time. Expiry only says when another may claim.
So a replica that is slow keeps its shards unless another has taken them.

Why a failed commit is not tried again: it may have taken effect, or may yet. Claiming afresh
settles that, since the new epoch shuts out a commit that is still on its way, and the rooms are
read after it. Clients send again what was not answered, and the stored move numbers and receipts
tell a repeat from a first.
"""

import logging
from collections import defaultdict, deque
from functools import partial
from typing import NamedTuple

from minedash.bus import subjects
from minedash.bus.interface import Bus
from minedash.runtime.clock import Clock
from minedash_rooms import metrics
from minedash_rooms.frontends import Frontends
from minedash_rooms.hosting.shard import Messages, Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.health import StoreHealth
from minedash_rooms.storage.store import (
    Confirmed,
    Lease,
    Outcome,
    Rejected,
    ShardCommit,
    ShardStore,
    StoreError,
)
from minedash_rooms.tasks import KeyedTasks
from minedash_rooms.waits import WaitMeter

log = logging.getLogger(__name__)

LEASE_MS = 1_600
_LONGEST_LEASE_MS = 6_000
# A commit may wait for the one before it, and each of those for another client's `fsync`.
_COMMITS_PER_ANSWER = 4
_COMMITS_PER_LEASE = _COMMITS_PER_ANSWER + 1


class _Batch(NamedTuple):
    shard: Shard
    commit: ShardCommit
    messages: Messages
    renews: bool
    arrivals: list[float]


class ShardLeases:
    def __init__(
        self,
        replica: str,
        bus: Bus,
        store: ShardStore,
        health: StoreHealth,
        clock: Clock,
        cipher: Cipher,
        inbox: Inbox,
        frontends: Frontends,
    ) -> None:
        self._replica, self._store, self._health, self._cipher = replica, store, health, cipher
        self._bus, self._clock, self._inbox, self._frontends = bus, clock, inbox, frontends
        self.shards: dict[int, Shard] = {}
        self.releasing: set[Shard] = set()
        self._renewing: set[Shard] = set()
        self._committing: set[Shard] = set()
        self._versions: dict[int, int] = {}
        """The last that the store confirmed of each shard, held or not."""
        self._commit_times_s: deque[float] = deque([0.0], maxlen=32)
        """The latest, up to a second's worth. The least of them is what the disk takes."""
        self.waits = WaitMeter(clock)
        self._turn_time = clock.now()

    @property
    def lease_ms(self) -> int:
        """Longer while every commit is slow, so that a slow disk does not look like a crash."""
        needed_ms = int(_COMMITS_PER_LEASE * min(self._commit_times_s) * 1000)
        return max(LEASE_MS, min(needed_ms, _LONGEST_LEASE_MS))

    def read_clock(self) -> None:
        """The only place where the shards' time moves, so that no stall can go unnoticed."""
        before, self._turn_time = self._turn_time, self._clock.now()
        stalled = self._turn_time - before > LEASE_MS / 1000
        if stalled:
            log.warning("this replica stalled", extra={"seconds": round(self._turn_time - before)})
            self._frontends.forget_all()
            self.renew()
        for shard in self.shards.values():
            shard.set_time(self._turn_time, after_stall=stalled)

    def take_up(self, number: int, lease: Lease) -> None:
        self._check_version(number, lease.version)
        shard = self.shards[number] = Shard(number, lease, self._clock, self._inbox, self._cipher)
        self._renewing.add(shard)
        self._inbox.wake()
        log.info("shard claimed", extra={"shard": number, "rooms": len(lease.listings)})

    def renew(self) -> None:
        """With the next commits, which also tell the frontends who owns what."""
        self._renewing.update(self.shards.values())
        self._inbox.wake()

    def release(self, shards: list[Shard]) -> None:
        self.releasing.update(shards)
        self._renewing.update(shards)
        self._inbox.wake()

    def start_commits(self, tasks: KeyedTasks) -> None:
        """One for each node that has none on its way. So a slow node gets larger commits."""
        by_node: defaultdict[str, list[Shard]] = defaultdict(list)
        for shard in self.shards.values():
            if self._needs_commit(shard):
                by_node[self._store.node_of(shard.number)].append(shard)
        for node, shards in by_node.items():
            if not tasks.is_running(node):
                lease_ms = self.lease_ms
                batches = [self._take_batch(shard, lease_ms) for shard in shards]
                self._committing.update(shards)
                tasks.start(node, partial(self._commit_then_speak, node, batches))

    def _needs_commit(self, shard: Shard) -> bool:
        return (shard.has_changes or shard in self._renewing) and shard not in self._committing

    def _take_batch(self, shard: Shard, lease_ms: int) -> _Batch:
        commit = ShardCommit(
            *(shard.number, shard.epoch, shard.version, shard.now, shard.idle_ms),
            lease_ms=0 if shard in self.releasing else lease_ms,
            writes=shard.take_writes(),
            listings=shard.index.take_changes(),
            reads=shard.reads.take_unsent(),
        )
        renews = shard in self._renewing
        self._renewing.discard(shard)
        arrivals, shard.arrivals = shard.arrivals, []
        return _Batch(shard, commit, shard.take_messages(), renews, arrivals)

    async def _commit_then_speak(self, node: str, batches: list[_Batch]) -> None:
        if needed := [b for b in batches if b.renews or b.commit.writes or b.commit.reads]:
            outcomes = await self._commit(node, [batch.commit for batch in needed])
            for batch, outcome in zip(needed, outcomes, strict=True):
                self._note_outcome(batch, outcome)
        self._committing.difference_update(batch.shard for batch in batches)
        await self._speak([b for b in batches if self.shards.get(b.shard.number) is b.shard])
        if any(map(self._needs_commit, self.shards.values())):
            self._inbox.wake()

    async def _commit(self, node: str, commits: list[ShardCommit]) -> list[Outcome]:
        sent_at = self._clock.now()
        try:
            outcomes = await self._store.commit(node, self._replica, commits)
        except StoreError as error:
            return [error] * len(commits)
        self._commit_times_s.append(self._clock.now() - sent_at)
        while len(self._commit_times_s) > 1 and sum(self._commit_times_s) > 1:
            self._commit_times_s.popleft()
        metrics.COMMIT_TIME.observe(self._commit_times_s[-1])
        return outcomes

    def _note_outcome(self, batch: _Batch, outcome: Outcome) -> None:
        shard, commit = batch.shard, batch.commit
        if isinstance(outcome, Confirmed):
            shard.version = self._versions[shard.number] = commit.version + bool(commit.writes)
            for code, stored in zip(commit.reads, outcome.rooms, strict=True):
                self._inbox.post(partial(shard.load, code, stored))
        elif isinstance(outcome, Rejected):
            went_back = self._check_version(shard.number, outcome.version)
            self._abandon(shard, "Redis lost data" if went_back else "its lease has been taken")
        else:
            self._health.note_fault(shard.number, outcome)
            self._abandon(shard, "a call to Redis failed")

    async def _speak(self, batches: list[_Batch]) -> None:
        for batch in batches:
            self._frontends.queue(batch.shard.epoch, batch.messages.answers)
        for batch in batches:
            self._frontends.queue(batch.shard.epoch, batch.messages.progress)
            for report in batch.messages.reports:
                report()
            if batch.messages.jobs:
                batch.shard.due_jobs += batch.messages.jobs
                self._inbox.wake()
            if not batch.commit.lease_ms:
                self._abandon(batch.shard, "handed on")
        if arrivals := [arrival for batch in batches for arrival in batch.arrivals]:
            answer_s = self._clock.now() - min(arrivals)
            metrics.ANSWER_TIME.observe(answer_s)
            self.waits.note(
                answer_s - _COMMITS_PER_ANSWER * min(self._commit_times_s), len(arrivals)
            )
        leases = [
            (b.shard.number, b.shard.epoch) for b in batches if b.renews and b.commit.lease_ms
        ]
        await self._frontends.send(leases or None)
        if not all(batch.commit.lease_ms for batch in batches):
            await self._bus.publish(subjects.LEASES_RELEASED, b"")

    def _check_version(self, shard: int, stored: int) -> bool:
        """Whether the store has gone back in time: flushed, restored, or failed over too soon."""
        lost = self._versions.get(shard, 0) - stored
        self._versions[shard] = stored
        if lost > 0:
            metrics.STORE_REWINDS.inc()
            log.error(
                "Redis has lost commits that it confirmed; going on from what it has",
                extra={"shard": shard, "commits": lost},
            )
        return lost > 0

    def _abandon(self, shard: Shard, why: str) -> None:
        del self.shards[shard.number]
        self.releasing.discard(shard)
        self._renewing.discard(shard)
        shard.abandon()
        self._inbox.wake()
        log.info("shard given up", extra={"shard": shard.number, "why": why})
