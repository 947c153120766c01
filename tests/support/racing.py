"""Short cuts for integration tests: players that close themselves, and rooms that are racing."""

import asyncio
from contextlib import asynccontextmanager

import orjson
from websockets.asyncio.client import connect

from minedash.board.deduction import Deducer


def start(host, size="easy", **options):
    host.send("open_setup")
    host.send("set_options", size=size, **options)
    host.send("start_race")


async def racing(host, *others, **options):
    start(host, **options)
    await asyncio.gather(*(player.wait_phase("racing") for player in (host, *others)))


async def find_mine(player):
    """Play safe moves until the numbers prove a mine."""
    await player.wait_board()
    deducer = Deducer(player.race["width"], player.race["height"])
    while True:
        deducer.safe_cells(player.cells)
        if covered := [cell for cell in deducer.mines if player.cells[cell] == "."]:
            return covered[0]
        await player.solve(moves=1)


class Socket:
    """A bare WebSocket, for what a well-behaved player would never do."""

    def __init__(self, connection):
        self.connection = connection

    async def send(self, **message):
        await self.connection.send(orjson.dumps(message).decode())

    async def next(self, *kinds):
        async with asyncio.timeout(15):
            while (message := orjson.loads(await self.connection.recv()))["type"] not in kinds:
                pass
        return message

    async def enter(self, kind, **fields):
        await self.send(type=kind, protocol=1, **fields)
        return await self.next("welcome", "error")


@asynccontextmanager
async def bare_socket(url, forwarded_for=None, **options):
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else None
    address = url.replace("http", "ws", 1) + "/ws"
    async with connect(address, additional_headers=headers, proxy=None, **options) as connection:
        yield Socket(connection)
