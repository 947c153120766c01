"""Keeps a replica's fair share of the shards: it claims those that are free, and hands on surplus.

Each node of the store is asked by itself, so that one which is down holds up only its own shards.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial

from minedash.bus.subjects import SHARD_COUNT
from minedash_rooms.leasing.leases import ShardLeases
from minedash_rooms.routing.admission import Admission
from minedash_rooms.storage.health import StoreHealth
from minedash_rooms.storage.store import Lease, ShardStore, StoreError
from minedash_rooms.tasks import KeyedTasks

_WAIT_FOR_MEMBERS_S = 0.2
_OVERDUE_MS = 700


class Balancer:
    def __init__(
        self,
        replica: str,
        store: ShardStore,
        health: StoreHealth,
        leases: ShardLeases,
        admission: Admission,
    ) -> None:
        self._replica, self._store, self._health = replica, store, health
        self._leases, self._admission = leases, admission
        self._share = 0
        self._is_member = False
        self._claiming: set[int] = set()
        self._overdue: set[int] = set()

    @property
    def expects_a_takeover(self) -> bool:
        """Another replica's lease is about to run out."""
        return bool(self._overdue)

    async def balance(self, tasks: KeyedTasks) -> None:
        self._is_member = True
        await asyncio.wait([tasks.start("members", self._register)], timeout=_WAIT_FOR_MEMBERS_S)
        by_node: defaultdict[str, list[int]] = defaultdict(list)
        for shard in range(SHARD_COUNT):
            by_node[self._store.node_of(shard)].append(shard)
        for node, shards in by_node.items():
            tasks.start(node, partial(self._tend, node, shards))

    async def step_down(self, tasks: KeyedTasks) -> None:
        """Until the next `balance`. The shards are released by the commits that follow."""
        was_member, self._is_member, self._share = self._is_member, False, 0
        if was_member:
            await tasks.finish()  # Or a call that is on its way could register it again.
            with suppress(StoreError):
                await self._store.deregister(self._replica)
        self._release_surplus()

    async def _register(self) -> None:
        try:
            replicas = await self._store.register(self._replica, self._leases.lease_ms)
            each, spare = divmod(SHARD_COUNT, len(replicas))
            share = each + (replicas.index(self._replica) < spare)
        except StoreError:
            # Without the list of replicas, better an unfair share than a shard with no owner.
            share = SHARD_COUNT
        if self._is_member:
            self._share = share
            self._release_surplus()

    def _release_surplus(self) -> None:
        leases = self._leases
        kept = [shard for shard in leases.shards.values() if shard not in leases.releasing]
        if surplus := kept[self._share :]:
            leases.release(surplus)

    async def _tend(self, node: str, shards: list[int]) -> None:
        self._overdue.difference_update(shards)
        try:
            faults, free = await self._inspect(node, shards)
            faults |= await self._claim(node, free)
        except StoreError as error:
            faults = dict.fromkeys(shards, error)
        for shard in shards:
            if shard in faults:
                self._health.note_fault(shard, faults[shard])
            else:
                self._health.note_success(shard)

    async def _inspect(
        self, node: str, shards: list[int]
    ) -> tuple[dict[int, StoreError], list[int]]:
        states, fullness = await self._store.inspect(node, shards, self._replica)
        faults, free = {}, []
        for shard, state in zip(shards, states, strict=True):
            if isinstance(state, StoreError):
                faults[shard] = state
                continue
            self._admission.note_shard(shard, state.rooms, fullness)
            if not state.free_in_ms:
                free.append(shard)
            elif state.free_in_ms < _OVERDUE_MS:
                self._overdue.add(shard)
        return faults, free

    async def _claim(self, node: str, free: list[int]) -> dict[int, StoreError]:
        taken = self._leases.shards.keys() | self._claiming
        wanted = [shard for shard in free if shard not in taken][: max(self._share - len(taken), 0)]
        if not wanted:
            return {}
        self._claiming.update(wanted)
        try:
            answers = await self._store.claim(node, wanted, self._replica, self._leases.lease_ms)
        finally:
            self._claiming.difference_update(wanted)
        faults = {}
        for shard, answer in zip(wanted, answers, strict=True):
            if isinstance(answer, Lease):
                self._leases.take_up(shard, answer)
            elif answer:
                faults[shard] = answer
        self._release_surplus()
        return faults
