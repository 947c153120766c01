"""What the gateway asks about a day: its table, its replays, and a player's name in it."""

import math
from dataclasses import replace

from minedash.bus import calls
from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.tables import AttemptState, Daily, RunReplay
from minedash.rules.model.entry import run_id
from minedash.rules.variants.daily import PENALTY, SPEC
from minedash_rooms import boardgen
from minedash_rooms.storage.records.share import read_share
from minedash_rooms.storage.records.tables import read_result, write_result
from minedash_rooms.storage.store import Attempt, TableStore
from minedash_rooms.tables import rows
from minedash_rooms.tables.calendar import Calendar


class DailyTable:
    def __init__(
        self, store: TableStore, calendar: Calendar, reader: rows.RowReader, *, has_table: bool
    ) -> None:
        self._store, self._calendar, self._reader = store, calendar, reader
        self._has_table = has_table

    async def view(self, query: calls.DailyQuery) -> Daily:
        today = self._calendar.today()
        day = self._kept(query.day or today)
        today = max(today, day)
        run = run_id(day, query.key)
        attempt = await self._attempt(day, run)
        wanted = rows.SHOWN if query.day and self._has_table else 0
        table = await self._store.days_table(day, run, wanted)
        # It may have finished between the two readings.
        attempt = Attempt(None, table.own.result) if table.own else attempt
        return Daily(
            day=day,
            today=today,
            next_in_ms=max(math.ceil(1000 * self._calendar.seconds_left(today)), 0),
            size=SPEC.size,
            width=SPEC.width,
            height=SPEC.height,
            mines=SPEC.mines,
            penalty=PENALTY,
            time_limit_s=SPEC.limit_s,
            has_table=self._has_table,
            played=table.runs,
            cleared=table.placed if self._has_table else 0,
            attempt=_state_of(attempt),
            code=attempt.code if attempt else None,
            result=table.own and rows.row_view(table.own, run, has_table=self._has_table),
            can_watch=self._has_table and self._may_watch(day, attempt),
            rows=await self._reader.read(table, run, query.address),
        )

    async def replay(self, bus: Bus, query: calls.RunQuery) -> RunReplay:
        day = self._kept(query.day)
        if not self._has_table:
            raise RefusalError.of("no_such_run")
        if not self._may_watch(day, await self._attempt(day, run_id(day, query.key))):
            raise RefusalError("replay_withheld")
        stored = await self._store.replay(day, query.run)
        if stored is None:
            raise RefusalError.of("no_such_run")
        record, result = read_share(stored[0]), read_result(stored[1])
        standing = record.racers[0].standing
        standing["name"], standing["animal"] = result.name or "", result.animal
        review = await boardgen.review(bus, record, standing["seat"], Asker(query.address, day))
        return RunReplay(standing=standing, review=review)

    async def rename(self, query: calls.NameQuery) -> Daily:
        day = self._kept(query.day)
        run = run_id(day, query.key)
        attempt = await self._attempt(day, run)
        if not (run and attempt and attempt.result) or (query.name and not self._has_table):
            raise RefusalError.of("no_such_run")
        before = read_result(attempt.result)
        if before.unlisted and query.name:
            raise RefusalError.of("name_unlisted")
        result = replace(before, name=query.name, animal=query.animal)
        await self._store.replace_result(day, run, attempt.result, write_result(result))
        return await self.view(calls.DailyQuery(day, query.key, query.address))

    def _kept(self, day: str) -> str:
        if not self._calendar.is_kept(day):
            raise RefusalError.of("no_such_day")
        return day

    async def _attempt(self, day: str, run: str | None) -> Attempt | None:
        return await self._store.attempt(day, run) if run else None

    def _may_watch(self, day: str, attempt: Attempt | None) -> bool:
        return self._calendar.has_ended(day) if attempt is None else attempt.code is None


def _state_of(attempt: Attempt | None) -> AttemptState:
    if attempt is None:
        return "none"
    return "running" if attempt.code else "over"
