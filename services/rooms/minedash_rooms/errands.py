"""Slow work that rooms send out for: boards, hints, reviews and shared races."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from typing import TypeVar

from nats.aio.client import Client
from redis import RedisError

from minedash.board.layout import Layout
from minedash.bus import calls
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint, Review
from minedash.protocol.server import Shared, SharedRace
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest
from minedash.rules.views import shared_view
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.store import Store

T = TypeVar("T")

_DEAL_PATIENCE_S = 4.0
_DEAL_RETRY_S = 0.25


class Errands:
    """Each method returns its result, or raises a `RefusalError` that can be shown as it is."""

    def __init__(self, bus: Client, store: Store, cipher: Cipher, max_shares: int) -> None:
        self._bus, self._store, self._cipher, self._max_shares = bus, store, cipher, max_shares

    async def serve_shares(self) -> None:
        """Shared races belong to no room, so any replica answers for them."""

        async def read(query: calls.ShareQuery) -> SharedRace:
            return shared_view(await self.read_share(query.share))

        async def review(query: calls.SharedReviewQuery) -> Review:
            return await self.review(await self.read_share(query.share), query.seat)

        await calls.READ_SHARE.serve(self._bus, read)
        await calls.REVIEW_SHARE.serve(self._bus, review)

    async def deal(self, request: BoardRequest) -> Layout:
        """Keeps asking for long enough to ride out a restart of boardgen."""
        loop, size = asyncio.get_running_loop(), request.spec.size
        give_up_at = loop.time() + _DEAL_PATIENCE_S
        while True:
            try:
                if request.first_cell is None:
                    return await calls.DEAL_RACE.ask(self._bus, calls.RaceBoardQuery(size))
                query = calls.ClassicBoardQuery(size, request.first_cell, request.no_guess)
                return await calls.DEAL_CLASSIC.ask(self._bus, query)
            except RefusalError:
                if loop.time() > give_up_at:
                    raise
            await asyncio.sleep(_DEAL_RETRY_S)

    async def hint(self, race: int, query: calls.HintQuery) -> Hint:
        return Hint(type="hint", race=race, proof=await calls.FIND_HINT.ask(self._bus, query))

    async def review(self, record: RaceRecord, seat: int) -> Review:
        racers = [racer for racer in record.racers if racer.standing["seat"] == seat]
        if not racers:
            raise RefusalError.of("seat_not_in_race")
        query = calls.ReviewQuery(replace(record, racers=racers))
        return await calls.REVIEW_RACER.ask(self._bus, query)

    async def share(self, record: RaceRecord) -> Shared:
        share = await _from_redis(self._store.write_share(record, self._cipher, self._max_shares))
        return Shared(type="shared", race=record.race, share=share)

    async def read_share(self, share: str) -> RaceRecord:
        return await _from_redis(self._store.read_share(share))


async def _from_redis(call: Awaitable[T]) -> T:
    try:
        return await call
    except RedisError:
        raise RefusalError("unavailable", retry_after_ms=1000) from None
