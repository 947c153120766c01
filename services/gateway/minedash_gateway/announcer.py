"""Keeps the operator's notice, and tells everyone who is in a room when it changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import orjson

from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Announcement, Notice

_CHECK_S = 1


class Announcer:
    def __init__(self) -> None:
        self.notice: Notice | None = None

    async def follow(self, bus: Bus, tell_everyone: Callable[[bytes], None]) -> None:
        """It asks rather than listens, so that neither a lost message nor a restart matters."""
        while True:
            with suppress(RefusalError):
                notice = (await calls.READ_ANNOUNCEMENT.ask(bus, None)).notice
                if notice != self.notice:
                    self.notice = notice
                    tell_everyone(orjson.dumps(Announcement(type="announcement", notice=notice)))
            await asyncio.sleep(_CHECK_S)
