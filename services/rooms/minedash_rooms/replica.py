"""One replica of the rooms service: a single loop that applies, commits, and only then speaks.

A turn applies what has arrived in the inbox to the rooms in memory, for 10 ms at most, and starts a
commit of what changed. It waits for nothing: the commit sends its own messages once it is
confirmed. Leases are renewed and shards claimed beside the turns, so no backlog delays them.
"""

import asyncio
from contextlib import suppress
from functools import partial
from random import Random

from minedash.bus import subjects, wire
from minedash.bus.interface import Bus
from minedash.protocol.client import Move
from minedash.runtime.clock import Clock
from minedash.runtime.metrics import LoopLag
from minedash_rooms import metrics
from minedash_rooms.admin.rooms import RoomAdmin
from minedash_rooms.frontends import Frontends
from minedash_rooms.hosting import life
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs.dispatcher import JobDispatcher
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.leasing.balancer import Balancer
from minedash_rooms.leasing.leases import ShardLeases
from minedash_rooms.routing.admission import Admission
from minedash_rooms.routing.new_rooms import RoomOpener
from minedash_rooms.routing.router import Router
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.health import StoreHealth
from minedash_rooms.storage.store import ShardStore
from minedash_rooms.tables.service import Tables
from minedash_rooms.tasks import KeyedTasks
from minedash_rooms.upkeep import census, sweeper
from minedash_rooms.upkeep.bot_offers import offer_bot_seats
from minedash_rooms.upkeep.presence import drop_closed_connections

_UPKEEP_S = 0.4
_BEFORE_TAKEOVER_S = 0.05
# Reading a room takes some milliseconds, and nobody is waiting for these.
_BETWEEN_VISITS_S = 0.03


class Replica:
    def __init__(
        self,
        bus: Bus,
        store: ShardStore,
        clock: Clock,
        rng: Random,
        cipher: Cipher,
        shares: Shares,
        tables: Tables,
        settings: Settings,
        lag: LoopLag,
    ) -> None:
        self._bus, self._clock = bus, clock
        name = self._name = wire.random_id(rng)
        health = self.store_health = StoreHealth()
        inbox = self._inbox = Inbox(clock)
        self._frontends = Frontends(bus, rng, name)
        self._leases = ShardLeases(name, bus, store, health, clock, cipher, inbox, self._frontends)
        self._shards = self._leases.shards
        census.publish_counts(self._shards)
        life.start_counts_at_zero()
        admission = self.admission = Admission(
            settings, clock, lag, self._leases.waits, self._shards
        )
        self._balancer = Balancer(name, store, health, self._leases, admission)
        opener = RoomOpener(inbox, shares, cipher, tables.calendar, admission)
        self._router = Router(opener, admission)
        self._jobs = JobDispatcher(bus, clock, inbox, shares, tables)
        self._shards_were_released = asyncio.Event()

    async def run(self, stopping: asyncio.Event) -> None:
        await self._bus.subscribe(subjects.replica_requests(self._name), self._on_requests)
        await self._bus.subscribe(subjects.FRONTEND_HEARTBEATS, self._on_heartbeat)
        await self._bus.subscribe(
            subjects.LEASES_RELEASED, lambda _: self._shards_were_released.set()
        )
        await RoomAdmin(self._shards, self._inbox, self.admission).serve(self._bus)
        async with asyncio.TaskGroup() as group:
            commits, balancing = KeyedTasks(group), KeyedTasks(group)
            background = [
                group.create_task(self._keep_balancing(balancing)),
                group.create_task(self._keep_up()),
                group.create_task(self._keep_visiting()),
            ]
            while not stopping.is_set():
                await self._turn(commits)
            for task in background:
                task.cancel()
            await self._balancer.step_down(balancing)
            while self._shards:
                await self._turn(commits)

    async def _turn(self, commits: KeyedTasks) -> None:
        await self._inbox.wait_for_turn()
        self._leases.read_clock()
        self._inbox.run_turn()
        self._leases.start_commits(commits)
        for shard in self._shards.values():
            if shard.due_jobs:
                self._jobs.start_jobs(shard)

    async def _keep_balancing(self, tasks: KeyedTasks) -> None:
        connected_at = self._clock.now()
        while True:
            self._shards_were_released.clear()
            if self._bus.is_connected:
                connected_at = self._clock.now()
                await self._balancer.balance(tasks)
            elif self._clock.now() - connected_at > 1.5 * _UPKEEP_S:
                # Longer than it takes to move to another NATS server. Nobody can reach these rooms
                # here, and whoever claims them next sees the outage.
                await self._balancer.step_down(tasks)
            soon = self._balancer.expects_a_takeover
            with suppress(TimeoutError):
                async with asyncio.timeout(_BEFORE_TAKEOVER_S if soon else _UPKEEP_S):
                    await self._shards_were_released.wait()

    async def _keep_up(self) -> None:
        while True:
            self._leases.renew()
            self._inbox.post(self._tidy_up)
            await self._clock.sleep(_UPKEEP_S)
            for shard in list(self._shards.values()):
                await offer_bot_seats(shard, self._bus)

    def _tidy_up(self) -> None:
        now = self._clock.now()
        self._frontends.forget_silent(now)
        for shard in self._shards.values():
            drop_closed_connections(shard, self._frontends, now)
            sweeper.sweep(shard)
        self.admission.free_memory()

    async def _keep_visiting(self) -> None:
        while True:
            if found := sweeper.visit_a_room(self._shards.values()):
                self._inbox.wake()
            await self._clock.sleep(_BETWEEN_VISITS_S if found else 1)

    def _on_heartbeat(self, data: bytes) -> None:
        self._frontends.note_heartbeat(wire.Heartbeat.decode(data), self._clock.now())

    def _on_requests(self, data: bytes) -> None:
        self._inbox.post_requests(partial(self._route, data, self._clock.now()), len(data))

    def _route(self, data: bytes, arrived_at: float) -> None:
        frontend, requests = wire.read_requests(data)
        self._frontends.note_alive(frontend, self._clock.now())
        metrics.MOVES.inc(sum(type(request) is Move for _, _, request in requests))
        for number, code, request in requests:
            if shard := self._shards.get(subjects.shard_of(code)):
                shard.arrivals.append(arrived_at)
                self._router.route(shard, (frontend, number), code, request)
