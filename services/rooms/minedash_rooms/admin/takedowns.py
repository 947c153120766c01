"""Takes a shared race down, or a name out of a table."""

import logging
import unicodedata
from dataclasses import replace

import regex

from minedash.bus.admin import Unlisting
from minedash.protocol.errors import RefusalError
from minedash_rooms.storage.records.tables import read_result, write_result
from minedash_rooms.storage.redis import keys
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.storage.store import SHARE_LIFETIME_S
from minedash_rooms.tables.calendar import Calendar

log = logging.getLogger(__name__)

_UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")


class Takedowns:
    def __init__(
        self, shares: RedisShareStore, tables: RedisTableStore, calendar: Calendar
    ) -> None:
        self._shares, self._tables, self._calendar = shares, tables, calendar

    async def unshare(self, share: str) -> None:
        if await self._shares.get(share) is None:
            raise RefusalError("share_not_found")
        await self._shares.take_down(share, int(self._calendar.now()) + SHARE_LIFETIME_S)
        log.info("shared race taken down", extra={"share": share})

    async def unlist(self, wanted: Unlisting) -> int:
        if wanted.share and not await self._shares.get(wanted.share):
            raise RefusalError("share_not_found")
        if wanted.day and not self._calendar.is_kept(wanted.day):
            raise RefusalError.of("no_such_day")
        days = [wanted.day] if wanted.day else self._calendar.kept_days()
        tables = (
            [keys.challenge_table(wanted.share)] if wanted.share else map(keys.days_table, days)
        )
        count = sum([await self._unlist_from(table, _as_seen(wanted.name)) for table in tables])
        if count:
            log.info("name unlisted", extra={"rows": count})
        return count

    async def _unlist_from(self, table: keys.TableKeys, name: str) -> int:
        count = 0
        async for run, stored in self._tables.results(table):
            result = read_result(stored)
            if result.name and _as_seen(result.name) == name:
                unlisted = write_result(replace(result, name=None, animal=None, unlisted=True))
                count += await self._tables.swap_result(table, run, stored, unlisted)
        return count


def _as_seen(name: str) -> str:
    """Without what an operator cannot see to type: case, spacing and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return _UNSEEN.sub("", plain)
