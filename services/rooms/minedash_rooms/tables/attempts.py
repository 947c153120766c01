"""Dealing the day's board, and holding each key to one attempt at it.

Invariants:

1. The first board to reach the store is the day's. It is random, not derived from anything.
2. An attempt is begun only for a room that is in the store, and names that room. So whoever has an
   attempt can go back to it, and a room that is not there will never finish one.
3. A room stores its result with the move that ends the race. It is kept while its clock runs, and
   until the table has the result. So one goes without only if its board was never shown, or an
   outage stopped its clock. Neither should cost the attempt.
4. Beginning and finishing can be repeated, so after any fault the room's next owner just does so.

| From    | On                                   | To                                        |
|---------|--------------------------------------|-------------------------------------------|
| none    | a room asks for the board            | running, unless the day is full           |
| running | another room asks for the board      | running: that room closes, and says where |
| running | its room posts a result              | over                                      |
| running | its room goes without one            | none                                      |
| over    | a room asks for the board            | over: that run is practice                |
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from minedash.board.layout import Layout
from minedash.protocol.errors import RefusalError
from minedash.rules.model.entry import RunResult
from minedash.rules.model.record import RaceRecord
from minedash_rooms.settings import Settings
from minedash_rooms.storage.records.share import write_share
from minedash_rooms.storage.records.tables import read_days_board, write_days_board, write_result
from minedash_rooms.storage.space_quota import SpaceQuota
from minedash_rooms.storage.store import TableStore
from minedash_rooms.tables.calendar import Calendar

_DAY_S = 24 * 3600


class Deal(NamedTuple):
    layout: Layout
    counts: bool


class Attempts:
    """Its calls raise `StoreError` as it is, and can then be repeated."""

    def __init__(self, store: TableStore, calendar: Calendar, settings: Settings) -> None:
        self._store, self._calendar = store, calendar
        self._most, self._has_table = settings.max_daily_attempts, settings.tables
        self._quota = SpaceQuota(_DAY_S)
        self._opening: dict[str, asyncio.Task[Layout]] = {}

    async def deal(
        self,
        day: str,
        run: str | None,
        code: str,
        address: str,
        draw: Callable[[], Awaitable[Layout]],
    ) -> Deal:
        layout = await self._board(day, draw)
        if run is None:
            return Deal(layout, counts=False)
        is_new = await self._store.attempt(day, run) is None
        may_begin = is_new and self._quota.take(address, 1 / self._most, self._calendar.now())
        attempt = await self._store.begin_attempt(day, run, code, self._most if may_begin else 0)
        if attempt and attempt.code not in (None, code):
            raise RefusalError("attempt_running", params={"code": attempt.code or ""})
        return Deal(layout, counts=attempt is not None and attempt.code == code)

    async def finish(
        self, day: str, run: str, code: str, result: RunResult, record: RaceRecord | None
    ) -> None:
        """`record` is that of a clear."""
        time_ms, replay = None, b""
        if record and self._has_table:
            time_ms, replay = result.time_ms, write_share(_unnamed(record))
        stored = write_result(
            result if self._has_table else replace(result, name=None, animal=None)
        )
        await self._store.finish_attempt(day, run, code, stored, time_ms, replay)

    async def _board(self, day: str, draw: Callable[[], Awaitable[Layout]]) -> Layout:
        """Rooms that ask together share one reading. None is kept, in case the store loses it."""
        if day not in self._opening:
            task = self._opening[day] = asyncio.create_task(self._open(day, draw))
            task.add_done_callback(lambda _: self._opening.pop(day))
        return await asyncio.shield(self._opening[day])

    async def _open(self, day: str, draw: Callable[[], Awaitable[Layout]]) -> Layout:
        stored = await self._store.days_board(day)
        if stored is None:
            drawn = write_days_board(await draw())
            stored = await self._store.open_day(day, drawn, self._calendar.seconds_to_keep(day))
        return read_days_board(stored)


def _unnamed(record: RaceRecord) -> RaceRecord:
    """The name is kept in one place, the result, from which it can be taken away."""
    (racer,) = record.racers
    standing = racer.standing.copy()
    standing["name"], standing["animal"] = "", None
    return replace(record, racers=[replace(racer, standing=standing)])
