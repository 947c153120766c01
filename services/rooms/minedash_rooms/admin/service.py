"""Puts together the commands that need only Redis, and so are for any replica to answer."""

from minedash.bus import admin, backup, calls
from minedash.bus.interface import Bus
from minedash_rooms.admin.notices import Notices
from minedash_rooms.admin.takedowns import Takedowns
from minedash_rooms.settings import Settings
from minedash_rooms.storage.redis.backup import BackupReader
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.restore import Restorer
from minedash_rooms.storage.redis.shares import RedisShareStore
from minedash_rooms.storage.redis.tables import RedisTableStore
from minedash_rooms.storage.serving import serve_from_store
from minedash_rooms.tables.calendar import Calendar


async def serve_admin(
    bus: Bus, redis: RedisClient, notices: Notices, calendar: Calendar, settings: Settings
) -> None:
    # With connections of their own, so that no player waits behind a backup.
    shares = RedisShareStore(redis, settings.max_share_bytes)
    tables = RedisTableStore(redis, settings.max_share_bytes)
    takedowns = Takedowns(shares, tables, calendar)
    reader = BackupReader(redis, tables, calendar, has_key=not settings.secret)
    restorer = Restorer(redis, shares, tables, settings, calendar.now)
    await serve_from_store(bus, calls.READ_ANNOUNCEMENT, notices.current)
    await serve_from_store(bus, admin.ANNOUNCE, notices.announce)
    await serve_from_store(bus, admin.SET_DRAINING, notices.set_draining)
    await serve_from_store(bus, admin.UNSHARE, takedowns.unshare)
    await serve_from_store(bus, admin.UNLIST, takedowns.unlist)
    await serve_from_store(bus, backup.READ_PART, reader.read)
    await serve_from_store(bus, backup.RESTORE_ENTRY, restorer.restore)
