"""Takes the bot seats that rooms offers, and plays each until rooms ends the connection.

Nothing is stored. If this replica dies, its seats are offered again and any other plays on.
"""

import asyncio
from collections.abc import Callable
from random import Random, SystemRandom

import orjson
from prometheus_client import Counter, Gauge

from minedash.bus import subjects
from minedash.bus.link import Link
from minedash.bus.wire import BOT_OFFER, BotOffer, TakeBotSeat
from minedash.runtime.clock import SystemClock
from minedash.runtime.service import Service, run_service
from minedash_bots.bot import Bot
from minedash_bots.settings import Settings

SEATS = Gauge("minedash_bot_seats", "Bot seats being played")
MOVES = Counter("minedash_bot_moves", "Moves that bots sent, resends included")
DECLINED = Counter("minedash_bot_offers_declined", "Offers left because this replica is full")


class BotDriver:
    """Joins one bot to the link and to the event loop's clock."""

    def __init__(self, link: Link, offer: BotOffer, bot: Bot, on_end: Callable[[], object]) -> None:
        self._link = link
        self._bot = bot
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self.taken = False
        self._channel = link.open(self, offer.code, TakeBotSeat(seat=offer.seat))

    def admitted(self, code: str, seat: int | None) -> None:
        self.taken = True

    def deliver(self, message: bytes) -> None:
        self._bot.receive(orjson.loads(message), self._now_ms())
        self._set_timer()

    def dismissed(self, error: bytes) -> None:
        self.leave()

    def leave(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._link.close(self._channel)
        self._on_end()

    def _act(self) -> None:
        if move := self._bot.act(self._now_ms()):
            self._link.send(self._channel, move)
            MOVES.inc()
        self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if (wake_ms := self._bot.wake_ms()) is not None:
            self._timer = self._loop.call_at(wake_ms / 1000, self._act)

    def _now_ms(self) -> int:
        return round(self._loop.time() * 1000)


async def serve(service: Service, settings: Settings) -> None:
    link = Link(service.bus, SystemClock(), SystemRandom())
    rng = Random()
    seats: dict[tuple[str, int], BotDriver] = {}
    SEATS.set_function(seats.__len__)
    service.ready_when("rooms", link.reaches_every_shard)

    def consider(data: bytes) -> None:
        offer = BOT_OFFER.validate_json(data)
        key = offer.code, offer.seat
        if held := seats.get(key):
            if not held.taken:
                return
            # Rooms no longer counts that connection, or it would not be offering.
            held.leave()
        if len(seats) >= settings.max_bots:
            DECLINED.inc()
        else:
            bot = Bot(offer.level, rng)
            seats[key] = BotDriver(link, offer, bot, on_end=lambda: seats.pop(key))

    await service.bus.subscribe(subjects.BOT_OFFERS, consider, queue="bots")
    await link.run(service.stopping)
    await link.give_up_channels()


def main() -> None:
    run_service("bots", Settings, serve)
