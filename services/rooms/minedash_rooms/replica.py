"""One replica of the rooms service: a single loop that applies, commits, and only then speaks.

A turn takes every job that has arrived, applies them to the rooms in memory, writes what changed
in one script that checks each shard's lease, and sends the messages of the shards that passed.
A few times a second it also does the upkeep: leases, presence, and a fair share of the shards.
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
from minedash_rooms.hosting.holdings import Holdings
from minedash_rooms.hosting.presence import drop_closed_connections, offer_bot_seats
from minedash_rooms.inbox import Inbox
from minedash_rooms.router import Router
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import Store

log = logging.getLogger(__name__)

_UPKEEP_S = 0.4


class Replica:
    def __init__(
        self,
        bus: Client,
        store: Store,
        cipher: Cipher,
        inbox: Inbox,
        router: Router,
        admission: Admission,
    ) -> None:
        self._bus, self._store = bus, store
        self._inbox, self._router, self._admission = inbox, router, admission
        self._name = secrets.token_hex(6)
        self._edges = Edges(bus, self._name)
        self._holdings = Holdings(self._name, store, cipher, inbox, self._edges)
        self._upkeep_due = True
        self._store_fault = ""
        self.store_is_healthy = False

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
        self._holdings.read_clock()
        for job in jobs:
            try:
                job()
            except Exception:
                log.exception("job failed")
        await self._holdings.commit_changes()
        if self._upkeep_due:
            self._upkeep_due = False
            await self._upkeep()
        elif waiting_since is not None:
            metrics.ANSWER_TIME.observe(time.monotonic() - waiting_since)
        for shard in self._holdings.shards.values():
            while shard.wanting_errands:
                self._router.send_errands(shard, shard.wanting_errands.pop())

    async def _upkeep(self) -> None:
        if not self._bus.is_connected:
            # Nobody can reach these rooms here. Whoever claims them next sees the outage.
            await self._step_down()
            return
        holdings = self._holdings
        survey = await self._store.survey(self._name)
        self._admission.rooms_in_all = survey.rooms
        self._edges.forget_silent(holdings.turn_time)
        for shard in holdings.shards.values():
            drop_closed_connections(shard, self._edges, holdings.turn_time)
            await offer_bot_seats(shard, self._bus)
        await holdings.renew_leases()

        share = _fair_share(survey.replicas, self._name)
        await self._hand_on_all_but(share)
        for number in survey.claimable:
            if len(holdings.shards) < share and number not in holdings.shards:
                await holdings.claim(number)
        if not self.store_is_healthy:
            self.store_is_healthy, self._store_fault = True, ""
            log.info("Redis is answering")

    async def _hand_on_all_but(self, keep: int) -> None:
        if surplus := list(self._holdings.shards.values())[keep:]:
            await self._holdings.release(surplus)
            await publish(self._bus, subjects.LEASES_RELEASED, b"")

    async def _step_down(self) -> None:
        await self._store.sign_off(self._name)
        await self._hand_on_all_but(0)

    def _lose_store(self, error: RedisError) -> None:
        metrics.STORE_FAULTS.inc()
        self.store_is_healthy = False
        if str(error) != self._store_fault:
            self._store_fault = str(error)
            log.error("Redis failed; nothing is acknowledged", extra={"error": self._store_fault})
        self._holdings.abandon_all("a call to Redis failed")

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
                if shard := self._holdings.shards.get(subjects.shard_of(code)):
                    self._router.route(shard, (edge, number), code, request)

        self._inbox.post(route_all)


def _fair_share(replicas: list[str], name: str) -> int:
    each, spare = divmod(subjects.SHARD_COUNT, len(replicas))
    return each + (replicas.index(name) < spare)
