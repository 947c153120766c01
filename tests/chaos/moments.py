"""A long outage of everything, which lands on a countdown, a freeze, a pause and a grace."""

import asyncio
from contextlib import AsyncExitStack

from minedash.board.deduction import Deducer
from minedash_cli.player import Player
from tests.chaos.person import insist
from tests.chaos.scene import MOST_CLOCK_LOST_MS

OUTAGE_S = MOST_CLOCK_LOST_MS / 1000 + 1


class Pair:
    """Two people in a room, held at one moment of a race."""

    async def enter(self, url, players):
        self.url, self._players = url, players
        self.host = await self.seat("create", name="Host")
        self.guest = await self.seat("join", code=self.host.code, name="Guest")
        self.host.send("open_setup")
        self.host.send("set_options", size="medium", penalty="freeze_10")

    async def seat(self, kind, **fields):
        return await self._players.enter_async_context(
            Player(self.url, kind, timeout_s=40, **fields)
        )

    async def start(self):
        self.host.send("start_race")
        await asyncio.gather(self.host.wait_board(), self.guest.wait_board())

    async def prepare(self):
        await self.start()

    async def arrive(self):
        """Reach the moment. This is quick, so that it is still there when the fault lands."""

    async def clock_ms(self):
        """The race clock, from a fresh view."""
        async with Player(self.url, "watch", code=self.host.code) as watcher:
            return watcher.race["clock_ms"]


class Countdown(Pair):
    async def prepare(self):
        pass

    async def arrive(self):
        self.host.send("start_race")
        await self.host.wait_phase("countdown")

    async def check(self):
        assert await self.host.wait_board() == await self.guest.wait_board()
        assert self.host.race["race"] == 1
        assert not any(racer["late"] for racer in self.host.race["racers"])


class Freeze(Pair):
    async def prepare(self):
        await self.start()
        self._deducer = Deducer(self.guest.race["width"], self.guest.race["height"])
        while self._deducer.safe_cells(self.guest.cells) and not self._deducer.mines:
            await self.guest.solve(moves=1)

    async def arrive(self):
        await self.guest.play("uncover", self._deducer.mines[0])
        self._board = self.guest.board

    async def check(self):
        assert await self.guest.wait_board() == self._board["cells"]
        assert self.guest.board["frozen_until_ms"] == self._board["frozen_until_ms"]
        assert self.guest.board["hits"] == 1
        assert (await self.guest.play("flag", self.guest.cells.index("."))).refusal == "frozen"


class Paused(Pair):
    async def arrive(self):
        self._cells = self.host.cells
        self.guest.send("pause")
        await self.host.wait_for(lambda: self.host.race["paused_by"])
        self._clock_ms = self.host.race["clock_ms"]

    async def check(self):
        assert self.host.race["paused_by"] == "Guest"
        assert self.host.race["clock_ms"] == self._clock_ms
        assert self.host.cells is None
        await insist(self.host, lambda: not self.host.race["paused_by"], "resume")
        assert await self.host.wait_board() == self._cells


class Grace(Pair):
    """Only the absent guest's grace keeps this race from ending."""

    async def prepare(self):
        await self.start()
        await self.guest.solve(moves=3)
        await self.host.solve()

    async def arrive(self):
        await self.guest.close()
        await self.host.wait_for(lambda: any(racer["away"] for racer in self.host.race["racers"]))

    async def check(self):
        await self.host.wait_for(lambda: self.host.race["running"])
        back = await self.seat("rejoin", code=self.guest.code, token=self.guest.token)
        assert await back.wait_board() == self.guest.cells
        await back.solve()
        await back.wait_phase("standings")
        assert [standing["status"] for standing in back.race["standings"]] == ["cleared"] * 2


async def check_each_moment_is_taken_up_where_it_was_left(stack):
    await asyncio.to_thread(stack.start)
    pairs = [Countdown(), Freeze(), Paused(), Grace()]

    async def come_back(pair, clock_ms):
        await pair.host.wait_for(lambda: pair.host.welcomes > 1 and pair.host.connected)
        await pair.guest.wait_for(lambda: pair.guest.connected or pair.guest.closed)
        assert await pair.clock_ms() - clock_ms <= MOST_CLOCK_LOST_MS
        await pair.check()
        assert pair.host.audit.findings == pair.guest.audit.findings == []

    async with AsyncExitStack() as players:
        for pair in pairs:
            await pair.enter(stack.url, players)
        await asyncio.gather(*(pair.prepare() for pair in pairs))
        await asyncio.gather(*(pair.arrive() for pair in pairs))
        clocks = [await pair.clock_ms() for pair in pairs]

        for process in stack.processes:
            process.kill()
        await asyncio.sleep(OUTAGE_S)
        for process in stack.processes:
            process.start()

        await asyncio.gather(*map(come_back, pairs, clocks))
