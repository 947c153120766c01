"""The seats that a replica plays, and the offers that it has yet to take up."""

import asyncio
from functools import partial
from random import Random

from prometheus_client import Counter

from minedash.bus.link import Link
from minedash.bus.wire import BotOffer
from minedash.rules.race.pacing import LEVEL_PACES_MS
from minedash_bots.bot import Bot
from minedash_bots.driver import BotDriver
from minedash_bots.quota import Quota

DECLINED = Counter("minedash_bot_offers_declined", "Seats left for want of a share of the bots")

# Seating a bot costs rooms a whole view, so thousands at once would hold up every race.
_REST_S_PER_SEAT = 0.002


class Seats:
    def __init__(self, link: Link, quota: Quota) -> None:
        self._link, self._quota, self._rng = link, quota, Random()
        self._drivers: dict[tuple[str, int], BotDriver] = {}
        self._wanted: dict[str, tuple[str, list[tuple[int, int]]]] = {}
        """By room, from its latest offer: the address, and each seat with its pace."""
        self._offered = asyncio.Event()

    def __len__(self) -> int:
        return len(self._drivers)

    def consider(self, offer: BotOffer) -> None:
        seats = []
        for seat, level in ((offer.seat, offer.level), *offer.others):
            if (driver := self._drivers.get((offer.code, seat))) and driver.taken:
                # Rooms no longer counts that connection, or it would not be offering.
                driver.leave()
            if (offer.code, seat) not in self._drivers:
                seats.append((seat, offer.paces_ms.get(seat, LEVEL_PACES_MS[level])))
        if seats and self._quota.allows(offer.address, offer.code):
            self._wanted[offer.code] = offer.address, seats
            self._offered.set()
        else:
            DECLINED.inc(len(seats))

    async def keep_taking(self) -> None:
        while True:
            await self._offered.wait()
            self._offered.clear()
            while self._wanted:
                code = min(self._wanted, key=self._greed)
                taken = self._take(code, *self._wanted.pop(code))
                await asyncio.sleep(taken * _REST_S_PER_SEAT)

    def _greed(self, code: str) -> tuple[int, int]:
        address, seats = self._wanted[code]
        return self._quota.by_address[address], len(seats)

    def _take(self, code: str, address: str, seats: list[tuple[int, int]]) -> int:
        for taken, (seat, pace_ms) in enumerate(seats):
            if not self._quota.allows(address, code):
                DECLINED.inc(len(seats) - taken)
                return taken
            self._quota.count(address, code, 1, pace_ms)
            bot, on_end = Bot(pace_ms, self._rng), partial(self._free, code, seat, address, pace_ms)
            self._drivers[code, seat] = BotDriver(self._link, code, seat, bot, on_end)
        return len(seats)

    def _free(self, code: str, seat: int, address: str, pace_ms: int) -> None:
        del self._drivers[code, seat]
        self._quota.count(address, code, -1, pace_ms)
