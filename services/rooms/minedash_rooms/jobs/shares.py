"""Shared races. They belong to no room, so any replica answers for them.

Packing one, unpacking it, and opening a room on it all happen on the loop that runs the races, and
cost in proportion to its size. So they take fair turns, at a pace that leaves the loop mostly free.
"""

import asyncio
from collections import OrderedDict

from minedash.bus import calls
from minedash.bus.fair_queue import OVER_SHARE, Asker, FairQueue
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Review
from minedash.protocol.server import Shared, SharedRace
from minedash.rules.model.record import RaceRecord
from minedash.rules.views import shared_view
from minedash_rooms import boardgen
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.share import read_share, write_share
from minedash_rooms.storage.space_quota import SpaceQuota
from minedash_rooms.storage.store import (
    SHARE_LIFETIME_S,
    TAKEN_DOWN,
    ShareStore,
    unavailable_on_error,
)

_MOST_KEPT_UNPACKED = 32
_REST_S = 0.002
_REST_S_PER_BYTE = 1 / 10_000_000
_RESTS_PER_PACKING = 4


class Shares:
    def __init__(self, store: ShareStore, cipher: Cipher, settings: Settings) -> None:
        self._store, self._cipher = store, cipher
        self._max_shares, self._max_bytes = settings.max_shares, settings.max_share_bytes
        self._quota = SpaceQuota(SHARE_LIFETIME_S)
        self._turns = FairQueue("share", _loop_time, most=512, most_per_room=256)
        self._fetching: dict[str, asyncio.Task[bytes | None]] = {}
        self._unpacked: OrderedDict[str, RaceRecord] = OrderedDict()

    async def write(self, record: RaceRecord, asker: Asker) -> Shared:
        async with self._turns.turn(asker):
            stored = write_share(record)
            await _rest_after(stored, _RESTS_PER_PACKING)
        share = self._cipher.share_id(stored)
        await self.refuse_if_taken_down(share)
        part = max(len(stored) / self._max_bytes, 1 / self._max_shares)
        if not self._quota.take(asker.address, part, _loop_time()):
            OVER_SHARE.labels("share").inc()
            raise RefusalError.of("shares_full")
        with unavailable_on_error():
            if not await self._store.put(share, stored, self._max_shares):
                raise RefusalError.of("shares_full")
        return Shared(type="shared", race=record.race, share=share)

    async def refuse_if_taken_down(self, share: str) -> None:
        if await self._fetch(share) == TAKEN_DOWN:
            raise RefusalError.of("share_taken_down")

    async def read(self, share: str, address: str = "") -> RaceRecord:
        """Its readers get the same record, and must not change it."""
        stored = await self._fetch(share)
        if stored is None:
            raise RefusalError("share_not_found")
        if stored == TAKEN_DOWN:
            raise RefusalError.of("share_taken_down")
        async with self._turns.turn(Asker(address, share)):
            known = self._unpacked.pop(share, None)
            record = self._unpacked[share] = known or read_share(stored)
            if len(self._unpacked) > _MOST_KEPT_UNPACKED:
                self._unpacked.popitem(last=False)
            await _rest_after(stored, 1 if known else _RESTS_PER_PACKING)
        return record

    async def serve(self, bus: Bus) -> None:
        async def read(query: calls.ShareQuery) -> SharedRace:
            return shared_view(await self.read(query.share, query.address))

        async def review(query: calls.SharedReviewQuery) -> Review:
            record = await self.read(query.share, query.address)
            return await boardgen.review(bus, record, query.seat, Asker(query.address, query.share))

        await calls.READ_SHARE.serve(bus, read)
        await calls.REVIEW_SHARE.serve(bus, review)

    async def _fetch(self, share: str) -> bytes | None:
        """Even if it is unpacked already, since only the store knows whether it has expired."""
        if share not in self._fetching:
            task = asyncio.create_task(self._get(share))
            task.add_done_callback(lambda _: self._fetching.pop(share))
            self._fetching[share] = task
        return await asyncio.shield(self._fetching[share])

    async def _get(self, share: str) -> bytes | None:
        with unavailable_on_error():
            return await self._store.get(share)


def _loop_time() -> float:
    return asyncio.get_running_loop().time()


async def _rest_after(stored: bytes, times: int) -> None:
    await asyncio.sleep(_REST_S + times * len(stored) * _REST_S_PER_BYTE)
