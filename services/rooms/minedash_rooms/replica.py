"""One replica of the rooms service: a single loop that applies, commits, and only then speaks.

A turn takes every job that has arrived, applies them to the rooms in memory, writes what changed
in one script that checks each shard's lease, and sends the messages of the shards that passed.
Whenever memory might differ from Redis, memory is thrown away and the shard is claimed afresh.
"""

import asyncio
import logging
import secrets
import time
from contextlib import suppress

from nats.aio.client import Client
from nats.aio.msg import Msg
from redis import RedisError

from minedash.bus import subjects, wire
from minedash.protocol.client import Move
from minedash.runtime.nats_client import publish
from minedash_rooms import metrics
from minedash_rooms.admission import Admission
from minedash_rooms.edges import Edges
from minedash_rooms.inbox import Inbox
from minedash_rooms.presence import drop_closed_connections, offer_bot_seats
from minedash_rooms.router import Router
from minedash_rooms.shard import Shard
from minedash_rooms.storage.seal import Seal
from minedash_rooms.storage.store import LEASE_MS, Batch, Store

log = logging.getLogger(__name__)

_UPKEEP_S = 0.4


class Replica:
    def __init__(
        self,
        bus: Client,
        store: Store,
        seal: Seal,
        inbox: Inbox,
        router: Router,
        admission: Admission,
    ) -> None:
        self._bus, self._store, self._seal = bus, store, seal
        self._inbox, self._router, self._admission = inbox, router, admission
        self._name = secrets.token_hex(6)
        self._edges = Edges(bus, self._name)
        self._shards: dict[int, Shard] = {}
        self._upkeep_due = True
        self._turn_time = 0.0
        self.store_is_healthy = False
        metrics.SHARDS.set_function(lambda: len(self._shards))
        metrics.ROOMS.set_function(lambda: sum(len(s.rooms) for s in self._shards.values()))

    async def run(self, stopping: asyncio.Event) -> None:
        await self._bus.subscribe(subjects.replica_requests(self._name), cb=self._on_requests)
        await self._bus.subscribe(subjects.EDGE_HEARTBEATS, cb=self._on_heartbeat)
        await self._bus.subscribe(subjects.LEASES_RELEASED, cb=self._on_leases_released)
        metronome = asyncio.create_task(self._keep_calling_for_upkeep())
        while not stopping.is_set():
            try:
                await self._turn()
            except RedisError as error:
                self._lose_store(error)
        metronome.cancel()
        with suppress(RedisError):
            await self._step_down()

    async def _turn(self) -> None:
        jobs, waiting_since = await self._inbox.take()
        self._read_clock()
        for job in jobs:
            try:
                job()
            except Exception:
                log.exception("job failed")
        for shard in self._shards.values():
            if shard.faulty:
                await self._load(shard, list(shard.faulty), shard.now)
        await self._commit_then_speak(list(self._shards.values()))
        if self._upkeep_due:
            self._upkeep_due = False
            await self._upkeep()
        elif waiting_since is not None:
            metrics.ANSWER_TIME.observe(time.monotonic() - waiting_since)

    def _read_clock(self) -> None:
        """The only place where the shards' time moves, so that no stall can go unnoticed."""
        self._turn_time = time.monotonic()
        for shard in list(self._shards.values()):
            shard.set_time(self._turn_time)
            if self._turn_time - shard.confirmed_at > LEASE_MS / 1000:
                self._abandon(shard, "this replica stalled past its lease")

    async def _commit_then_speak(self, shards: list[Shard], lease_ms: int | None = None) -> None:
        """With `lease_ms`, set every lease to last that long, even where nothing has changed."""
        changes = {s: s.take_changes() for s in shards if s.has_changes or lease_ms is not None}
        duration_ms = LEASE_MS if lease_ms is None else lease_ms
        batches = [
            Batch(shard.number, shard.epoch, shard.now, change.writes)
            for shard, change in changes.items()
            if change.writes or lease_ms is not None
        ]
        if batches:
            with metrics.COMMIT_TIME.time():
                lost = await self._store.commit(self._name, batches, duration_ms)
            for batch in batches:
                shard = self._shards[batch.shard]
                shard.confirmed_at = self._turn_time
                if batch.shard in lost:
                    del changes[shard]
                    self._abandon(shard, "another replica has its lease")
        for shard, change in changes.items():
            self._edges.queue(shard.epoch, change.deliveries)
        for shard, change in changes.items():
            self._edges.queue(shard.epoch, change.progress)
            for hosted in change.rooms:
                self._router.send_errands(shard, hosted)
        leases = [(s.number, s.epoch) for s in self._shards.values()] if lease_ms else None
        await self._edges.send(leases)

    async def _upkeep(self) -> None:
        if not self._bus.is_connected:
            # Nobody can reach these rooms here. Whoever claims them next sees the outage.
            await self._step_down()
            return
        survey = await self._store.survey(self._name)
        self._admission.rooms_in_all = survey.rooms
        self._edges.forget_silent(self._turn_time)
        for shard in self._shards.values():
            drop_closed_connections(shard, self._edges, self._turn_time)
            await offer_bot_seats(shard, self._bus)
        await self._commit_then_speak(list(self._shards.values()), LEASE_MS)

        share = _fair_share(survey.replicas, self._name)
        await self._release(list(self._shards.values())[share:])
        for number in survey.claimable:
            if len(self._shards) < share and number not in self._shards:
                await self._claim(number)
        if not self.store_is_healthy:
            self.store_is_healthy = True
            log.info("Redis is answering")

    async def _claim(self, number: int) -> None:
        claim = await self._store.claim(number, self._name)
        if claim is None:
            return
        # Loading takes time, during which the other shards' clocks and leases must keep up.
        self._read_clock()
        shard = self._shards[number] = Shard(
            number, claim, self._turn_time, self._inbox, self._seal
        )
        await self._load(shard, await self._store.codes(number), claim.clock)
        await self._commit_then_speak(list(self._shards.values()), LEASE_MS)
        log.info("shard claimed", extra={"shard": number, "rooms": len(shard.rooms)})

    async def _load(self, shard: Shard, codes: list[str], since: int) -> None:
        for code, stored in (await self._store.read_rooms(codes)).items():
            shard.load(code, stored, since)

    async def _release(self, shards: list[Shard]) -> None:
        if shards:
            await self._commit_then_speak(shards, lease_ms=0)
            for shard in shards:
                self._abandon(shard, "handed on")
            await publish(self._bus, subjects.LEASES_RELEASED, b"")

    async def _step_down(self) -> None:
        await self._store.sign_off(self._name)
        await self._release(list(self._shards.values()))

    def _abandon(self, shard: Shard, why: str) -> None:
        if self._shards.pop(shard.number, None):
            log.info("shard given up", extra={"shard": shard.number, "why": why})
            shard.abandon()

    def _lose_store(self, error: RedisError) -> None:
        metrics.STORE_FAULTS.inc()
        if self.store_is_healthy:
            self.store_is_healthy = False
            log.error("Redis failed; nothing is acknowledged", extra={"error": str(error)})
        for shard in list(self._shards.values()):
            self._abandon(shard, "a call to Redis failed")

    async def _keep_calling_for_upkeep(self) -> None:
        while True:
            self._inbox.post(self._call_for_upkeep)
            await asyncio.sleep(_UPKEEP_S)

    def _call_for_upkeep(self) -> None:
        self._upkeep_due = True

    async def _on_leases_released(self, _: Msg) -> None:
        self._inbox.post(self._call_for_upkeep)

    async def _on_heartbeat(self, message: Msg) -> None:
        self._edges.hear_heartbeat(wire.HEARTBEAT.validate_json(message.data), time.monotonic())

    async def _on_requests(self, message: Msg) -> None:
        if self._inbox.full:
            metrics.DROPPED_BATCHES.inc()
            return
        edge, requests = wire.read_requests(message.data)
        self._edges.hear(edge, time.monotonic())
        metrics.MOVES.inc(sum(type(request) is Move for _, _, request in requests))

        def route_all() -> None:
            for number, code, request in requests:
                if shard := self._shards.get(subjects.shard_of(code)):
                    self._router.route(shard, (edge, number), code, request)

        self._inbox.post(route_all)


def _fair_share(replicas: list[str], name: str) -> int:
    each, spare = divmod(subjects.SHARD_COUNT, len(replicas))
    return each + (replicas.index(name) < spare)
