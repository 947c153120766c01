"""Joins one bot to the link and to the event loop's clock."""

import asyncio
from collections.abc import Callable

import orjson
from prometheus_client import Counter

from minedash.bus.link import Link
from minedash.bus.wire import TakeBotSeat
from minedash_bots.bot import Bot

MOVES = Counter("minedash_bot_moves", "Moves that bots sent, resends included")


class BotDriver:
    def __init__(
        self, link: Link, code: str, seat: int, bot: Bot, on_end: Callable[[], object]
    ) -> None:
        self._link = link
        self._bot = bot
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self.taken = False
        self._channel = link.open(self, code, TakeBotSeat(seat=seat))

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
