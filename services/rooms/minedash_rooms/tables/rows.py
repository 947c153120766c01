"""A table's rows as players get them.

They are read on the loop that runs the races, so readers take fair turns, with rests between.
"""

import asyncio
import time

from minedash.bus.fair_queue import Asker, FairQueue
from minedash.protocol.tables import TableRow
from minedash_rooms.storage.records.tables import read_result
from minedash_rooms.storage.store import StoredRow, StoredTable

SHOWN = 100
_REST_S_PER_ROW = 0.000_03


def row_view(row: StoredRow, own_run: str | None, *, has_table: bool = True) -> TableRow:
    result = read_result(row.result)
    return TableRow(
        run=row.run,
        place=row.place if has_table and row.place and result.time_ms is not None else None,
        name=result.name if has_table else None,
        animal=result.animal if has_table else None,
        unlisted=result.unlisted and row.run == own_run,
        time_ms=result.time_ms,
        percent=result.percent,
        hits=result.hits,
        hinted=result.hinted,
        has_replay=has_table and row.has_replay,
        own=row.run == own_run,
    )


class RowReader:
    def __init__(self) -> None:
        self._turns = FairQueue("table", time.monotonic, most=1024, most_per_room=1024)
        self._rested_at = 0.0

    async def read(self, table: StoredTable, own_run: str | None, address: str) -> list[TableRow]:
        if not table.rows:
            return []
        async with self._turns.turn(Asker(address)):
            await asyncio.sleep(self._rested_at - time.monotonic())
            views = [row_view(row, own_run) for row in table.rows]
            self._rested_at = time.monotonic() + len(views) * _REST_S_PER_ROW
            return views
