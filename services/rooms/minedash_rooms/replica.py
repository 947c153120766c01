"""One replica of the rooms service: a single loop that applies, commits, and only then speaks.

A turn takes all that has arrived in the inbox, applies it to the rooms in memory, writes what
changed in one commit that checks each shard's lease, and sends the messages of the shards that
passed. A few times a second it also does the upkeep: leases, presence, and a fair share of the
shards.
"""

import asyncio
import logging
from contextlib import suppress
from random import Random

from minedash.bus import subjects, wire
from minedash.bus.interface import Bus
from minedash.protocol.client import Move
from minedash.runtime.clock import Clock
from minedash_rooms import metrics
from minedash_rooms.frontends import Frontends
from minedash_rooms.hosting.bot_offers import offer_bot_seats
from minedash_rooms.hosting.leases import LEASE_MS, ShardLeases
from minedash_rooms.hosting.presence import drop_closed_connections
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs.dispatcher import JobDispatcher
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.routing.admission import Admission
from minedash_rooms.routing.new_rooms import RoomOpener
from minedash_rooms.routing.router import Router
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import ShardStore, StoreError

log = logging.getLogger(__name__)

_UPKEEP_S = 0.4


class Replica:
    def __init__(
        self,
        bus: Bus,
        store: ShardStore,
        clock: Clock,
        rng: Random,
        cipher: Cipher,
        shares: Shares,
        admission: Admission,
    ) -> None:
        self._bus, self._store, self._clock, self._admission = bus, store, clock, admission
        self._name = wire.random_id(rng)
        self._inbox = Inbox(clock)
        self._frontends = Frontends(bus, rng, self._name)
        self._leases = ShardLeases(self._name, store, clock, cipher, self._inbox, self._frontends)
        self._router = Router(RoomOpener(self._inbox, shares, cipher, admission))
        self._jobs = JobDispatcher(bus, clock, self._inbox, shares)
        self._upkeep_due = True
        self._store_fault = ""
        self.store_is_healthy = False

    async def run(self, stopping: asyncio.Event) -> None:
        await self._bus.subscribe(subjects.replica_requests(self._name), self._on_requests)
        await self._bus.subscribe(subjects.FRONTEND_HEARTBEATS, self._on_heartbeat)
        await self._bus.subscribe(subjects.LEASES_RELEASED, self._on_leases_released)
        upkeep_timer = asyncio.create_task(self._keep_scheduling_upkeep())
        while not stopping.is_set():
            try:
                await self._turn()
            except StoreError as error:
                self._on_store_error(error)
        upkeep_timer.cancel()
        with suppress(StoreError):
            await self._step_down()

    async def _turn(self) -> None:
        callbacks, waiting_since = await self._inbox.take()
        self._leases.read_clock()
        for callback in callbacks:
            try:
                callback()
            except Exception:
                log.exception("callback failed")
        await self._leases.commit_changes()
        if self._upkeep_due:
            self._upkeep_due = False
            await self._upkeep()
        elif waiting_since is not None:
            metrics.ANSWER_TIME.observe(self._clock.now() - waiting_since)
        for shard in self._leases.shards.values():
            if shard.rooms_with_jobs:
                self._jobs.start_jobs(shard)

    async def _upkeep(self) -> None:
        if not self._bus.is_connected:
            # Nobody can reach these rooms here. Whoever claims them next sees the outage.
            await self._step_down()
            return
        leases = self._leases
        membership = await self._store.register(self._name, LEASE_MS)
        self._admission.rooms_in_all = membership.rooms
        self._frontends.forget_silent(leases.turn_time)
        for shard in leases.shards.values():
            drop_closed_connections(shard, self._frontends, leases.turn_time)
            await offer_bot_seats(shard, self._bus)
        await leases.renew()

        share = _fair_share(membership.replicas, self._name)
        await self._release_all_but(share)
        for number in membership.claimable:
            if len(leases.shards) < share and number not in leases.shards:
                await leases.claim(number)
        if not self.store_is_healthy:
            self.store_is_healthy, self._store_fault = True, ""
            log.info("Redis is answering")

    async def _release_all_but(self, keep: int) -> None:
        if surplus := list(self._leases.shards.values())[keep:]:
            await self._leases.release(surplus)
            await self._bus.publish(subjects.LEASES_RELEASED, b"")

    async def _step_down(self) -> None:
        await self._store.deregister(self._name)
        await self._release_all_but(0)

    def _on_store_error(self, error: StoreError) -> None:
        metrics.STORE_FAULTS.inc()
        self.store_is_healthy = False
        if str(error) != self._store_fault:
            self._store_fault = str(error)
            log.error("Redis failed; nothing is acknowledged", extra={"error": self._store_fault})
        self._leases.abandon_all("a call to Redis failed")

    async def _keep_scheduling_upkeep(self) -> None:
        while True:
            self._inbox.post(self._schedule_upkeep)
            await self._clock.sleep(_UPKEEP_S)

    def _schedule_upkeep(self) -> None:
        self._upkeep_due = True

    def _on_leases_released(self, _: bytes) -> None:
        self._inbox.post(self._schedule_upkeep)

    def _on_heartbeat(self, data: bytes) -> None:
        self._frontends.note_heartbeat(wire.Heartbeat.decode(data), self._clock.now())

    def _on_requests(self, data: bytes) -> None:
        if self._inbox.full:
            metrics.DROPPED_BATCHES.inc()
            return
        frontend, requests = wire.read_requests(data)
        self._frontends.note_alive(frontend, self._clock.now())
        metrics.MOVES.inc(sum(type(request) is Move for _, _, request in requests))

        def route_all() -> None:
            for number, code, request in requests:
                if shard := self._leases.shards.get(subjects.shard_of(code)):
                    self._router.route(shard, (frontend, number), code, request)

        self._inbox.post(route_all)


def _fair_share(replicas: list[str], name: str) -> int:
    each, spare = divmod(subjects.SHARD_COUNT, len(replicas))
    return each + (replicas.index(name) < spare)
