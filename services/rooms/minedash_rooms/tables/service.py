"""Puts the tables together, for the rooms of one replica and for the gateways."""

from functools import partial

from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.rules.model.entry import Posting
from minedash.rules.model.room import Room
from minedash.rules.race import ranking
from minedash_rooms.settings import Settings
from minedash_rooms.storage.serving import serve_from_store
from minedash_rooms.storage.store import TableStore
from minedash_rooms.tables.attempts import Attempts
from minedash_rooms.tables.calendar import Calendar
from minedash_rooms.tables.challenges import ChallengeTables
from minedash_rooms.tables.daily import DailyTable
from minedash_rooms.tables.rows import RowReader


class Tables:
    def __init__(self, store: TableStore, calendar: Calendar, settings: Settings) -> None:
        reader = RowReader()
        self.calendar = calendar
        self.attempts = Attempts(store, calendar, settings)
        self.daily = DailyTable(store, calendar, reader, has_table=settings.tables)
        self.challenges = ChallengeTables(store, reader, settings)

    async def post(self, room: Room, posting: Posting, address: str) -> None:
        """Raises `StoreError`, and can then be repeated."""
        entry, result = posting.entry, posting.result
        if entry.run and entry.day:
            record = None if result.time_ms is None else ranking.record(room.race)
            await self.attempts.finish(entry.day, entry.run, room.code, result, record)
        elif entry.run and entry.share:
            await self.challenges.add(entry.share, entry.run, result, address)

    async def serve(self, bus: Bus) -> None:
        await serve_from_store(bus, calls.READ_DAILY, self.daily.view)
        await serve_from_store(bus, calls.REPLAY_RUN, partial(self.daily.replay, bus))
        await serve_from_store(bus, calls.NAME_RUN, self.daily.rename)
        await serve_from_store(bus, calls.READ_CHALLENGE_TABLE, self.challenges.view)
