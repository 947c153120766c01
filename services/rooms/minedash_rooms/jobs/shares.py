"""Shared races. They belong to no room, so any replica answers for them."""

from collections.abc import Awaitable
from typing import TypeVar

from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Review
from minedash.protocol.server import Shared, SharedRace
from minedash.rules.model.record import RaceRecord
from minedash.rules.views import shared_view
from minedash_rooms.jobs import boardgen
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.share import read_share, write_share
from minedash_rooms.storage.store import ShareStore, StoreError

T = TypeVar("T")


class Shares:
    def __init__(self, store: ShareStore, cipher: Cipher, max_shares: int) -> None:
        self._store, self._cipher, self._max_shares = store, cipher, max_shares

    async def write(self, record: RaceRecord) -> Shared:
        stored = write_share(record)
        share = self._cipher.share_id(stored)
        if not await _or_unavailable(self._store.put(share, stored, self._max_shares)):
            raise RefusalError.of("shares_full")
        return Shared(type="shared", race=record.race, share=share)

    async def read(self, share: str) -> RaceRecord:
        stored = await _or_unavailable(self._store.get(share))
        if stored is None:
            raise RefusalError("share_not_found")
        return read_share(stored)

    async def serve(self, bus: Bus) -> None:
        async def read(query: calls.ShareQuery) -> SharedRace:
            return shared_view(await self.read(query.share))

        async def review(query: calls.SharedReviewQuery) -> Review:
            return await boardgen.review(bus, await self.read(query.share), query.seat)

        await calls.READ_SHARE.serve(bus, read)
        await calls.REVIEW_SHARE.serve(bus, review)


async def _or_unavailable(call: Awaitable[T]) -> T:
    try:
        return await call
    except StoreError:
        raise RefusalError("unavailable", retry_after_ms=1000) from None
