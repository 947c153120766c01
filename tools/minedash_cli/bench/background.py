"""A load test that runs while a part does something else."""

import asyncio
from dataclasses import replace
from typing import Self

from minedash_cli.bench.findings import BenchError
from minedash_cli.bench.polling import until
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.loadtest.reporting.report import Report
from minedash_cli.player.link import allow_sockets

_LONGEST_RUN_S = 300


class BackgroundCrowd(Crowd):
    """`async with` waits until everyone races, and measures for as long as its block lasts."""

    report: Report
    """Set when the block ends."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(replace(plan, seconds=_LONGEST_RUN_S))

    async def __aenter__(self) -> Self:
        allow_sockets(self.plan.connections)
        self._task = asyncio.create_task(self.run())
        await until(lambda: self.phase != "arriving" or self._task.done(), _LONGEST_RUN_S)
        if not all(racer.has_raced for party in self.parties for racer in party.racers):
            self.interrupt()
            reasons = (failure["message"] for failure in (await self._task)["failures"])
            raise BenchError(" ".join(reasons))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.interrupt()
        self.report = await self._task
