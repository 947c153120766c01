"""The shards that a replica has leased: claiming them, committing to them, and giving them up.

Invariants:

1. The lease check. Every claim gets a higher epoch than the last, and the store takes a shard's
   commit only under its latest epoch, checking and writing in one step.
2. The commit gate. Nothing about a room is sent until the store has confirmed every change made to
   it so far. A turn that changed nothing needs no commit, and shows only what is stored already.
3. Whenever memory might differ from the store, memory is thrown away, with its unsent messages.

Together: what a player was told is in the store (2), no former owner can overwrite it (1), and
whoever goes on does so from the store (3). So no acknowledged move is lost.

| From    | On                                         | To                                       |
|---------|--------------------------------------------|------------------------------------------|
| not held| a claim, once the last lease has run out   | held: its rooms are read from the store  |
| held    | a commit that is confirmed                 | held for 1.6 s more: its messages leave  |
| held    | a commit that finds another epoch          | not held                                 |
| held    | any call to the store fails or times out   | not held, and nor is any other shard     |
| held    | 1.6 s pass here without a confirmed commit | not held                                 |
| held    | `release`: a last commit, leasing for 0 s  | not held: another may claim it at once   |

Why safety rests on the epoch and not on time: a replica can stall just after it has looked at its
clock, and the network can hold a commit up for any time. Expiry only says when another may claim.
A replica still drops a shard after a stall, even if nobody took it, because only a new claim counts
the stall as an outage and gives the players their time back.

Why a failed commit is not tried again: it may have taken effect, or may yet. Claiming afresh
settles that, since the new epoch shuts out a commit that is still on its way, and the rooms are
read after it. Clients send again what was not answered, and the stored move numbers and receipts
tell a repeat from a first.
"""

import logging

from minedash.runtime.clock import Clock
from minedash_rooms import metrics
from minedash_rooms.frontends import Frontends
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import ShardCommit, ShardStore

log = logging.getLogger(__name__)

LEASE_MS = 1_600


class ShardLeases:
    def __init__(
        self,
        replica: str,
        store: ShardStore,
        clock: Clock,
        cipher: Cipher,
        inbox: Inbox,
        frontends: Frontends,
    ) -> None:
        self._replica, self._store, self._cipher = replica, store, cipher
        self._clock, self._inbox, self._frontends = clock, inbox, frontends
        self.shards: dict[int, Shard] = {}
        self.turn_time = 0.0
        metrics.SHARDS.set_function(lambda: len(self.shards))
        metrics.ROOMS.set_function(lambda: sum(len(s.rooms) for s in self.shards.values()))

    def read_clock(self) -> None:
        """The only place where the shards' time moves, so that no stall can go unnoticed."""
        self.turn_time = self._clock.now()
        for shard in list(self.shards.values()):
            shard.set_time(self.turn_time)
            if self.turn_time - shard.confirmed_at > LEASE_MS / 1000:
                self._abandon(shard, "this replica stalled past its lease")

    async def commit_changes(self) -> None:
        for shard in self.shards.values():
            if shard.faulty:
                await self._load(shard, list(shard.faulty), shard.now)
        await self._commit_then_speak([s for s in self.shards.values() if s.has_changes])

    async def renew(self) -> None:
        await self._commit_then_speak(list(self.shards.values()), LEASE_MS)

    async def claim(self, number: int) -> None:
        lease = await self._store.claim(number, self._replica, LEASE_MS)
        if lease is None:
            return
        # Loading takes time, during which the other shards' clocks and leases must keep up.
        self.read_clock()
        shard = self.shards[number] = Shard(
            number, lease, self.turn_time, self._clock, self._inbox, self._cipher
        )
        await self._load(shard, await self._store.codes(number), lease.clock)
        await self.renew()
        log.info("shard claimed", extra={"shard": number, "rooms": len(shard.rooms)})

    async def release(self, shards: list[Shard]) -> None:
        await self._commit_then_speak(shards, lease_ms=0)
        for shard in shards:
            self._abandon(shard, "handed on")

    def abandon_all(self, why: str) -> None:
        for shard in list(self.shards.values()):
            self._abandon(shard, why)

    async def _commit_then_speak(self, shards: list[Shard], lease_ms: int | None = None) -> None:
        """With `lease_ms`, set every lease to last that long, even where nothing has changed."""
        commits = [
            ShardCommit(shard.number, shard.epoch, shard.now, writes)
            for shard in shards
            if (writes := shard.take_writes()) or lease_ms is not None
        ]
        duration_ms = LEASE_MS if lease_ms is None else lease_ms
        async with self._store.committing(self._replica, commits, duration_ms) as lost:
            # Built while Redis waits for its disk, and held back until it has answered.
            messages = {shard: shard.take_messages() for shard in shards}
        for commit in commits:
            shard = self.shards[commit.shard]
            shard.confirmed_at = self.turn_time
            if commit.shard in lost:
                del messages[shard]
                self._abandon(shard, "another replica has its lease")

        for shard, (answers, _) in messages.items():
            self._frontends.queue(shard.epoch, answers)
        for shard, (_, progress) in messages.items():
            self._frontends.queue(shard.epoch, progress)
        leases = [(s.number, s.epoch) for s in self.shards.values()] if lease_ms else None
        await self._frontends.send(leases)

    async def _load(self, shard: Shard, codes: list[str], since: int) -> None:
        for code, stored in (await self._store.read_rooms(codes)).items():
            shard.load(code, stored, since)

    def _abandon(self, shard: Shard, why: str) -> None:
        if self.shards.pop(shard.number, None):
            log.info("shard given up", extra={"shard": shard.number, "why": why})
            shard.abandon()
