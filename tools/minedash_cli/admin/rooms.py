"""What takes an answer from every shard's owner: the list of rooms, and the drain."""

import asyncio
from typing import NamedTuple

from minedash.bus import admin
from minedash.bus.subjects import SHARD_COUNT
from minedash_cli.admin.server import Server

_CHECK_S = 0.2
_DRAIN_TIMEOUT_S = 15


class RoomList(NamedTuple):
    rooms: list[admin.RoomSummary]
    draining: set[bool]
    """What the shards' owners say. They differ just after a change."""


async def list_rooms(server: Server) -> RoomList:
    """The fullest first."""
    shards = await asyncio.gather(*(_pages(server, shard) for shard in range(SHARD_COUNT)))
    pages = [page for pages in shards for page in pages]
    rooms = [room for page in pages for room in page.rooms]
    rooms.sort(key=lambda room: (-room.players, room.deserted_s or 0, room.code))
    return RoomList(rooms, {page.draining for page in pages})


async def set_draining(server: Server, draining: bool) -> RoomList:
    """Returns once every replica has taken it up."""
    await server.ask(admin.SET_DRAINING, draining)
    try:
        async with asyncio.timeout(_DRAIN_TIMEOUT_S):
            while (found := await list_rooms(server)).draining != {draining}:
                await asyncio.sleep(_CHECK_S)
    except TimeoutError:
        raise SystemExit("It is stored, but not every rooms replica has taken it up.") from None
    return found


async def _pages(server: Server, shard: int) -> list[admin.RoomsPage]:
    pages = [await server.ask(admin.LIST_ROOMS, admin.RoomsQuery(shard))]
    while pages[-1].has_more:
        query = admin.RoomsQuery(shard, after=pages[-1].rooms[-1].code)
        pages.append(await server.ask(admin.LIST_ROOMS, query))
    return pages
