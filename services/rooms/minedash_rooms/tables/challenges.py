"""The table of those who have raced a shared link."""

import time

from minedash.bus import calls
from minedash.protocol.errors import RefusalError
from minedash.protocol.tables import ChallengeTable
from minedash.rules.model.entry import RunResult, run_id
from minedash_rooms.settings import Settings
from minedash_rooms.storage.records.tables import write_result
from minedash_rooms.storage.space_quota import SpaceQuota
from minedash_rooms.storage.store import ROW_OVERHEAD_BYTES, SHARE_LIFETIME_S, TableStore
from minedash_rooms.tables import rows

_AFTER_EVERY_CLEAR = 2**50


class ChallengeTables:
    def __init__(self, store: TableStore, reader: rows.RowReader, settings: Settings) -> None:
        self._store, self._reader = store, reader
        self._has_table, self._max_bytes = settings.tables, settings.max_share_bytes
        self._quota = SpaceQuota(SHARE_LIFETIME_S)

    async def add(self, share: str, run: str, result: RunResult, address: str) -> None:
        stored = write_result(result)
        part = (len(stored) + ROW_OVERHEAD_BYTES) / self._max_bytes
        if self._has_table and self._quota.take(address, part, time.monotonic()):
            unfinished = _AFTER_EVERY_CLEAR - result.percent
            order = unfinished if result.time_ms is None else result.time_ms
            await self._store.add_challenger(share, run, stored, order)

    async def view(self, query: calls.ChallengeTableQuery) -> ChallengeTable:
        run = run_id(query.share, query.key) if self._has_table else None
        wanted = rows.SHOWN if self._has_table else 0
        table = await self._store.challenge_table(query.share, run, wanted)
        if table is None:
            raise RefusalError("share_not_found")
        if table.own and table.own not in table.rows:
            table.rows.append(table.own)
        shown = await self._reader.read(table, run, query.address)
        return ChallengeTable(has_table=self._has_table, rows=shown)
