"""The `TableStore`, in Redis."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.scripts import Argument, Command, Script
from minedash_rooms.storage.redis.server import is_nearly_full
from minedash_rooms.storage.store import (
    REPLAYS_PER_DAY,
    ROW_OVERHEAD_BYTES,
    RUNS_PER_CHALLENGE,
    Attempt,
    StoredRow,
    StoredTable,
)

_SCAN = 200
_CONNECTIONS = 4
"""For reads, and as many for writes, so that neither kind can keep the other waiting."""


class RedisTableStore:
    def __init__(self, redis: RedisClient, max_share_bytes: int) -> None:
        self._redis, self._max_share_bytes = redis, max_share_bytes
        self._reading, self._writing = (asyncio.Semaphore(_CONNECTIONS) for _ in range(2))

    async def days_board(self, day: str) -> bytes | None:
        board: bytes | None = await self._read(key := keys.days_board(day), ("GET", key))
        return board

    async def open_day(self, day: str, board: bytes, keep_s: int) -> bytes:
        agreed: bytes = await self.write_day(scripts.OPEN_DAY, day, board, keep_s)
        return agreed

    async def begin_attempt(self, day: str, run: str, code: str, most: int) -> Attempt | None:
        async with self._writing:
            most = 0 if await is_nearly_full(self._redis, keys.days_board(day)) else most
        begin = partial(self.write_day, scripts.BEGIN_ATTEMPT, day, run, code, most)
        stored = await begin("")
        if stored and stored != code.encode() and await self._has_gone(run, stored):
            stored = await begin(stored)
        return _attempt(stored)

    async def attempt(self, day: str, run: str) -> Attempt | None:
        runs = keys.days_table(day).runs
        stored = await self._read(runs, ("HGET", runs, run))
        return None if stored and await self._has_gone(run, stored) else _attempt(stored)

    async def finish_attempt(
        self, day: str, run: str, code: str, result: bytes, time_ms: int | None, replay: bytes
    ) -> None:
        placing = "" if time_ms is None else time_ms, replay, REPLAYS_PER_DAY
        await self.write_day(scripts.FINISH_ATTEMPT, day, run, code, result, *placing)

    async def replace_result(self, day: str, run: str, before: bytes, result: bytes) -> None:
        await self.swap_result(keys.days_table(day), run, before, result)

    async def swap_result(
        self, table: keys.TableKeys, run: str, before: bytes, result: bytes
    ) -> bool:
        """False if it has changed from `before`."""
        swap = scripts.REPLACE_RESULT([table.runs], run, before, result)
        async with self._writing:
            return bool(await self._redis.call(table.runs, swap, durable=True))

    async def days_table(self, day: str, run: str | None, rows: int) -> StoredTable:
        return await self._table(keys.days_table(day), run, rows)

    async def replay(self, day: str, run: str) -> tuple[bytes, bytes] | None:
        runs, _, replays = keys.days_table(day)
        replay = await self._read(replays, ("HGET", replays, run))
        result = replay and await self._read(runs, ("HGET", runs, run))
        return (replay, result) if result else None

    async def add_challenger(self, share: str, run: str, result: bytes, order: int) -> None:
        await self.add_challengers(share, [(run, result, order)])

    async def add_challengers(self, share: str, runs: list[tuple[str, bytes, int]]) -> int:
        """Returns how many of them are in the table afterwards."""
        table = keys.challenge_table(share)
        adds = [
            scripts.ADD_CHALLENGER(
                [keys.SHARE_EXPIRIES, keys.SHARE_SIZES, table.runs, table.order],
                *(share, run, result, order, len(result) + ROW_OVERHEAD_BYTES),
                *(RUNS_PER_CHALLENGE, self._max_share_bytes),
            )
            for run, result, order in runs
        ]
        async with self._writing:
            if await is_nearly_full(self._redis, table.runs):
                return 0
            return sum(await self._redis.call_all(table.runs, adds, durable=True))

    async def challenge_table(self, share: str, run: str | None, rows: int) -> StoredTable | None:
        if not await self._read(key := keys.share(share), ("STRLEN", key)):
            return None
        return await self._table(keys.challenge_table(share), run, rows)

    async def scan_results(
        self, table: keys.TableKeys, cursor: str
    ) -> tuple[str, dict[str, bytes]]:
        """Some results by run, and the next cursor. The first and the last cursor are "0"."""
        after, pairs = await self._read(table.runs, ("HSCAN", table.runs, cursor, "COUNT", _SCAN))
        found = zip(pairs[::2], pairs[1::2], strict=True)
        return after.decode(), {run.decode(): each for run, each in found if _is_result(each)}

    async def results(self, table: keys.TableKeys) -> AsyncIterator[tuple[str, bytes]]:
        """Each run with its result, a few at a time."""
        cursor = None
        while cursor != "0":
            cursor, found = await self.scan_results(table, cursor or "0")
            for each in found.items():
                yield each

    async def _has_gone(self, run: str, stored: bytes) -> bool:
        if _is_result(stored):
            return False
        # A deserted room is deleted unread, and its code may have gone to another since.
        room = keys.room(stored.decode())
        envelope = await self._read(room, ("HGET", room, "room"))
        return not envelope or run.encode() not in envelope

    async def _table(self, table: keys.TableKeys, run: str | None, rows: int) -> StoredTable:
        runs, placed, best, own = await self._read(
            table.runs, scripts.READ_TABLE(table, run or "", rows)
        )
        return StoredTable(runs, placed, [_row(*row) for row in best], own and _row(*own))

    async def _read(self, key: str, command: Command) -> Any:
        async with self._reading:
            return await self._redis.call(key, command)

    async def write_day(self, script: Script, day: str, *arguments: Argument) -> Any:
        board = keys.days_board(day)
        command = script([board, *keys.days_table(day)], *arguments)
        async with self._writing:
            return await self._redis.call(board, command, durable=True)


def _is_result(stored: bytes) -> bool:
    return stored.startswith(b"{")


def _attempt(stored: bytes | None) -> Attempt | None:
    if stored is None:
        return None
    return Attempt(None, stored) if _is_result(stored) else Attempt(stored.decode(), None)


def _row(run: bytes, result: bytes, place: int, has_replay: int) -> StoredRow:
    return StoredRow(run.decode(), result, place, bool(has_replay))
