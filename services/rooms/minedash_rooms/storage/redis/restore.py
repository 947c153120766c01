"""Puts a backup's entries back, beside whatever is there. Each can be repeated.

What is missing is added. What differs is taken to be newer, and stays unless `overwrite` is asked.
"""

from collections import Counter
from collections.abc import Callable
from typing import cast

from minedash.bus.backup import (
    DaysBoard,
    DaysRuns,
    Fate,
    Restoring,
    Run,
    SaveKey,
    Share,
    Tally,
    Thing,
)
from minedash_rooms.settings import Settings
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.secret import stored_secret
from minedash_rooms.storage.redis.server import is_nearly_full
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.storage.store import REPLAYS_PER_DAY, TAKEN_DOWN


class Restorer:
    def __init__(
        self,
        redis: RedisClient,
        shares: RedisShareStore,
        tables: RedisTableStore,
        settings: Settings,
        unix_time: Callable[[], float],
    ) -> None:
        self._redis, self._shares, self._tables = redis, shares, tables
        self._settings, self._now = settings, unix_time

    async def restore(self, wanted: Restoring) -> Tally:
        entry, overwrite = wanted.entry, wanted.overwrite
        match entry:
            case SaveKey():
                return _tally("save_key", [await self._save_key(entry)])
            case Share():
                fate = await self._share(entry, overwrite)
                if fate in ("added", "same", "replaced"):
                    runs = await self._challengers(entry, overwrite)
                else:
                    runs = [fate] * len(entry.runs)
                return _tally("share", [fate]) + _tally("result", runs)
            case DaysBoard():
                return _tally("days_board", [await self._days_board(entry, overwrite)])
            case DaysRuns():
                return _tally("result", await self._days_runs(entry, overwrite))

    async def _save_key(self, entry: SaveKey) -> Fate:
        """It never replaces this server's own, under which games have been saved too."""
        if self._settings.secret:
            return "not_used"
        if entry.key.encode() == await stored_secret(self._redis):
            return "same"
        add = scripts.WRITE([keys.RESTORED_SECRETS], "SADD", entry.key)
        is_new = await self._redis.call(keys.RESTORED_SECRETS, add, durable=True)
        return "added" if is_new else "same"

    async def _share(self, entry: Share, overwrite: bool) -> Fate:
        keep_s = entry.expires_at - int(self._now())
        if keep_s <= 0:
            return "expired"
        race = entry.race.encode() if entry.race else TAKEN_DOWN
        before = await self._shares.get(entry.share)
        if before == race:
            return "same"
        if before is not None and not overwrite:
            return "kept"
        if race == TAKEN_DOWN:
            await self._shares.take_down(entry.share, entry.expires_at)
        else:
            if before == TAKEN_DOWN:
                await self._shares.forget_takedown(entry.share)
            if not await self._shares.put(entry.share, race, self._settings.max_shares, keep_s):
                return "no_space"
        return "added" if before is None else "replaced"

    async def _challengers(self, entry: Share, overwrite: bool) -> list[Fate]:
        if not entry.runs:
            return []
        table = keys.challenge_table(entry.share)
        read = ("HMGET", table.runs, *(run.run for run in entry.runs))
        stored = list(zip(entry.runs, await self._redis.call(table.runs, read), strict=True))
        missing = [(r.run, r.result.encode(), r.order or 0) for r, there in stored if there is None]
        differing = [run for run, there in stored if there not in (None, run.result.encode())]
        added = await self._tables.add_challengers(entry.share, missing) if missing else 0
        if differing and overwrite:
            await self._replace_challengers(table, differing)
        counts: dict[Fate, int] = {
            "added": added,
            "no_space": len(missing) - added,
            "replaced" if overwrite else "kept": len(differing),
            "same": len(stored) - len(missing) - len(differing),
        }
        return list(Counter(counts).elements())

    async def _replace_challengers(self, table: keys.TableKeys, runs: list[Run]) -> None:
        results = [part for run in runs for part in (run.run, run.result)]
        scores = [part for run in runs for part in (str(run.order or 0), run.run)]
        writes = [("HSET", table.runs, *results), ("ZADD", table.order, *scores)]
        await self._redis.call_all(table.runs, writes, durable=True)

    async def _days_board(self, entry: DaysBoard, overwrite: bool) -> Fate:
        if entry.expires_at <= self._now():
            return "expired"
        arguments = entry.board, entry.expires_at, int(overwrite)
        fate = await self._tables.write_day(scripts.RESTORE_BOARD, entry.day, *arguments)
        return _fate(fate)

    async def _days_runs(self, entry: DaysRuns, overwrite: bool) -> list[Fate]:
        if await is_nearly_full(self._redis, keys.days_board(entry.day)):
            return ["no_space"] * len(entry.runs)
        arguments: list[scripts.Argument] = [entry.board, int(overwrite), REPLAYS_PER_DAY]
        for run in entry.runs:
            arguments += (
                run.run,
                run.result,
                "" if run.order is None else run.order,
                run.replay or "",
            )
        fates = await self._tables.write_day(scripts.RESTORE_DAYS_RUNS, entry.day, *arguments)
        return [_fate(fate) for fate in fates]


def _fate(answer: bytes) -> Fate:
    return cast(Fate, answer.decode())


def _tally(thing: Thing, fates: list[Fate]) -> Tally:
    return [(thing, fate, count) for fate, count in Counter(fates).items()]
