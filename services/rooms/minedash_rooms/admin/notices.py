"""The announcement and the drain. Both are kept in Redis, so they outlast any replica."""

import asyncio
import logging
import secrets
from contextlib import suppress

from minedash.bus import admin, calls
from minedash.protocol.server import Notice
from minedash_rooms.routing.admission import Admission
from minedash_rooms.storage.redis import notices
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.store import StoreError

log = logging.getLogger(__name__)

_CHECK_S = 1


class Notices:
    def __init__(self, redis: RedisClient, admission: Admission) -> None:
        self._redis, self._admission = redis, admission

    async def announce(self, wanted: admin.Announcing) -> None:
        notice = Notice(id=secrets.token_hex(4), text=wanted.text) if wanted.text else None
        await notices.write_notice(self._redis, notice, wanted.seconds)
        if notice:
            log.info("announced", extra={"text": wanted.text, "seconds": wanted.seconds})
        else:
            log.info("announcement withdrawn")

    async def current(self, _: None) -> calls.CurrentNotice:
        return calls.CurrentNotice(await notices.read_notice(self._redis))

    async def set_draining(self, draining: bool) -> None:
        await notices.write_draining(self._redis, draining)

    async def check_drain(self) -> None:
        with suppress(StoreError):
            draining = await notices.read_draining(self._redis)
            if draining and not self._admission.is_draining:
                log.warning("draining: no room opens until `minedash admin drain --undo`")
            elif self._admission.is_draining and not draining:
                log.info("no longer draining")
            self._admission.is_draining = draining

    async def follow_drain(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_S)
            await self.check_drain()
