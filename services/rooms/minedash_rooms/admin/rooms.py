"""Lists, shows and closes the rooms of the shards that this replica owns."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from heapq import nsmallest
from typing import TypeVar

from minedash.bus import admin, subjects
from minedash.bus.calls import NotOwnerError
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash_rooms.admin import views
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.routing.admission import Admission

T = TypeVar("T")

_PAGE = 200
_LONGEST_WAIT_S = 10
"""After it, the shard has been lost, and the asker has tried its next owner."""


class RoomAdmin:
    def __init__(self, shards: dict[int, Shard], inbox: Inbox, admission: Admission) -> None:
        self._shards, self._inbox, self._admission = shards, inbox, admission

    async def serve(self, bus: Bus) -> None:
        await admin.LIST_ROOMS.serve(bus, self.list_page, hear_all=True)
        await admin.SHOW_ROOM.serve(bus, partial(self._with_room, _show), hear_all=True)
        await admin.CLOSE_ROOM.serve(bus, partial(self._with_room, _close), hear_all=True)

    async def list_page(self, query: admin.RoomsQuery) -> admin.RoomsPage:
        shard = self._owned(query.shard)
        codes = nsmallest(_PAGE + 1, (code for code in shard.index.listings if code > query.after))
        rooms = [views.summary(shard, code) for code in codes[:_PAGE]]
        return admin.RoomsPage(rooms, len(codes) > _PAGE, self._admission.is_draining)

    async def _with_room(self, act: Callable[[Shard, str], T], code: str) -> T:
        """Acts in a turn, once the room has been read, and answers after the commit."""
        shard = self._owned(subjects.shard_of(code))
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def in_turn() -> None:
            if shard.must_read(code):
                shard.reads.add(code, in_turn)
                return
            try:
                shard.after_commit(partial(answer.set_result, act(shard, code)))
            except RefusalError as refusal:
                answer.set_exception(refusal)

        self._inbox.post(in_turn)
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(answer), _LONGEST_WAIT_S)
        raise NotOwnerError

    def _owned(self, number: int) -> Shard:
        if number not in self._shards:
            raise NotOwnerError
        return self._shards[number]


def _show(shard: Shard, code: str) -> admin.RoomDetails:
    if code not in shard.rooms:
        raise RefusalError(shard.unreadable.get(code, "room_not_found"))
    return views.details(shard.rooms[code].room, shard.now)


def _close(shard: Shard, code: str) -> int:
    if not shard.has(code) and code not in shard.unreadable:
        raise RefusalError("room_not_found")
    hosted = shard.rooms.get(code)
    told = len(hosted.room.clients_present()) + len(hosted.room.watchers) if hosted else 0
    shard.close(code, "operator", "closed_by_operator")
    return told
