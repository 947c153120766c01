"""The shards that a replica has leased: claiming them, committing to them, and giving them up.

Whenever memory might differ from Redis, memory is thrown away and the shard is claimed afresh.
"""

import logging
import time

from minedash_rooms import metrics
from minedash_rooms.edges import Edges
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import LEASE_MS, Batch, Store

log = logging.getLogger(__name__)


class Holdings:
    def __init__(
        self, replica: str, store: Store, cipher: Cipher, inbox: Inbox, edges: Edges
    ) -> None:
        self._replica, self._store, self._cipher = replica, store, cipher
        self._inbox, self._edges = inbox, edges
        self.shards: dict[int, Shard] = {}
        self.turn_time = 0.0
        metrics.SHARDS.set_function(lambda: len(self.shards))
        metrics.ROOMS.set_function(lambda: sum(len(s.rooms) for s in self.shards.values()))

    def read_clock(self) -> None:
        """The only place where the shards' time moves, so that no stall can go unnoticed."""
        self.turn_time = time.monotonic()
        for shard in list(self.shards.values()):
            shard.set_time(self.turn_time)
            if self.turn_time - shard.confirmed_at > LEASE_MS / 1000:
                self._abandon(shard, "this replica stalled past its lease")

    async def commit_changes(self) -> None:
        for shard in self.shards.values():
            if shard.faulty:
                await self._load(shard, list(shard.faulty), shard.now)
        await self._commit_then_speak([s for s in self.shards.values() if s.has_changes])

    async def renew_leases(self) -> None:
        await self._commit_then_speak(list(self.shards.values()), LEASE_MS)

    async def claim(self, number: int) -> None:
        claim = await self._store.claim(number, self._replica)
        if claim is None:
            return
        # Loading takes time, during which the other shards' clocks and leases must keep up.
        self.read_clock()
        shard = self.shards[number] = Shard(
            number, claim, self.turn_time, self._inbox, self._cipher
        )
        await self._load(shard, await self._store.codes(number), claim.clock)
        await self.renew_leases()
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
        batches = [
            Batch(shard.number, shard.epoch, shard.now, writes)
            for shard in shards
            if (writes := shard.take_writes()) or lease_ms is not None
        ]
        duration_ms = LEASE_MS if lease_ms is None else lease_ms
        async with self._store.committing(self._replica, batches, duration_ms) as lost:
            # Worded while Redis waits for its disk, and held back until it has answered.
            messages = {shard: shard.take_messages() for shard in shards}
        for batch in batches:
            shard = self.shards[batch.shard]
            shard.confirmed_at = self.turn_time
            if batch.shard in lost:
                del messages[shard]
                self._abandon(shard, "another replica has its lease")

        for shard, (answers, _) in messages.items():
            self._edges.queue(shard.epoch, answers)
        for shard, (_, progress) in messages.items():
            self._edges.queue(shard.epoch, progress)
        leases = [(s.number, s.epoch) for s in self.shards.values()] if lease_ms else None
        await self._edges.send(leases)

    async def _load(self, shard: Shard, codes: list[str], since: int) -> None:
        for code, stored in (await self._store.read_rooms(codes)).items():
            shard.load(code, stored, since)

    def _abandon(self, shard: Shard, why: str) -> None:
        if self.shards.pop(shard.number, None):
            log.info("shard given up", extra={"shard": shard.number, "why": why})
            shard.abandon()
