"""Reads what is worth keeping, a part at a time, so that no race waits for a backup.

Whatever was there when the backup began, and stays, is in it. What comes meanwhile may be.
"""

from minedash.bus.backup import DaysBoard, DaysRuns, Entry, Page, Part, Run, SaveKey, Share
from minedash_rooms.storage.redis import keys, scripts
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.secret import restored_secrets, stored_secret
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.tables.calendar import Calendar

_SHARES_PER_SCAN = 200


class BackupReader:
    def __init__(
        self, redis: RedisClient, tables: RedisTableStore, calendar: Calendar, *, has_key: bool
    ) -> None:
        """`has_key`: the key for saves is in Redis, and not one that the operator keeps."""
        self._redis, self._tables, self._calendar, self._has_key = redis, tables, calendar, has_key

    async def read(self, part: Part) -> Page:
        match part.kind:
            case "start":
                days = [Part("day", day) for day in self._calendar.kept_days()]
                return Page(await self._save_keys(), [*days, Part("shares")])
            case "shares":
                return await self._list_shares(part.at)
            case "share":
                return await self._share(part.name)
            case "day":
                return await self._day(part.name)
            case "days_runs" | "replay":
                return await self._days_runs(part)

    async def _save_keys(self) -> list[Entry]:
        if not self._has_key:
            return []
        secrets = [await stored_secret(self._redis), *await restored_secrets(self._redis)]
        return [SaveKey(secret.decode()) for secret in secrets]

    async def _list_shares(self, cursor: str) -> Page:
        scan = ("ZSCAN", keys.SHARE_EXPIRIES, cursor, "COUNT", _SHARES_PER_SCAN)
        after, pairs = await self._redis.call(keys.SHARE_EXPIRIES, scan)
        shares = [Part("share", share.decode()) for share in pairs[::2]]
        return Page([], shares if after == b"0" else [*shares, Part("shares", at=after.decode())])

    async def _share(self, share: str) -> Page:
        race, expires_at = await self._with_expiry(keys.share(share))
        if race is None:
            return Page([], [])
        table = keys.challenge_table(share)
        names = [run.decode() for run in await self._redis.call(table.runs, ("HKEYS", table.runs))]
        runs = await self._runs(table, names) if race else []
        return Page([Share(share, expires_at, race or None, runs)], [])

    async def _day(self, day: str) -> Page:
        board, expires_at = await self._with_expiry(keys.days_board(day))
        if board is None:
            return Page([], [])
        # Runs with replays are listed before the others are scanned, since one can lose its replay
        # but never gain one.
        replays = keys.days_table(day).replays
        best = await self._redis.call(replays, ("HKEYS", replays))
        further = [*(Part("replay", day, run.decode()) for run in best), Part("days_runs", day)]
        return Page([DaysBoard(day, expires_at, board)], further)

    async def _days_runs(self, part: Part) -> Page:
        day, table = part.name, keys.days_table(part.name)
        further = []
        if part.kind == "replay":
            runs = await self._runs(table, [part.at], with_replays=True)
        else:
            after, results = await self._tables.scan_results(table, part.at)
            runs = await self._runs(table, list(results))
            further = [] if after == "0" else [Part("days_runs", day, after)]
        board, _ = await self._with_expiry(keys.days_board(day))
        return Page([DaysRuns(day, board, runs)] if board and runs else [], further)

    async def _runs(
        self, table: keys.TableKeys, names: list[str], *, with_replays: bool = False
    ) -> list[Run]:
        """Without `with_replays`, a run that has one is left out."""
        read = scripts.READ_RUNS(table, "with replays" if with_replays else "", *names)
        rows = await self._redis.call(table.runs, read) if names else []
        return [
            Run(run, result.decode(), int(float(order)) if order else None, _text(replay))
            for run, (result, order, replay) in zip(names, rows, strict=True)
            if result and (with_replays or not replay)
        ]

    async def _with_expiry(self, key: str) -> tuple[str | None, int]:
        value, expires_at = await self._redis.call_all(key, [("GET", key), ("EXPIRETIME", key)])
        return (None if value is None else value.decode()), expires_at


def _text(stored: bytes | None) -> str | None:
    return stored.decode() if stored else None
