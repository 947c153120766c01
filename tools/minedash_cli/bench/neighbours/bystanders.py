"""Solo players in a process of their own, so that making a neighbour's load does not delay them.

The process says when they are playing, measures until its input ends, and prints the report.
"""

import asyncio
import sys
from itertools import repeat
from typing import Self

import orjson
import uvloop

from minedash_cli.bench.background import BackgroundCrowd
from minedash_cli.bench.findings import BenchError
from minedash_cli.bench.relay import Relay
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.reporting.report import Report

PLAYERS, RATE = 8, 10
"""Enough moves for a p99 in a few seconds, and somebody is playing while others wait for a deal."""
_ADDRESS = "192.0.2.1"


class Bystanders:
    """They play for as long as the `async with` block lasts."""

    report: Report
    """Set when the block ends."""

    def __init__(self, url: str) -> None:
        self._command = sys.executable, "-P", "-m", __name__, url

    async def __aenter__(self) -> Self:
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(
            *self._command, stdin=pipe, stdout=pipe, stderr=pipe
        )
        assert self._process.stdout
        if not await self._process.stdout.readline():
            await self.__aexit__()
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        report, errors = await self._process.communicate()
        if self._process.returncode:
            last_line = errors.decode().strip().rpartition("\n")[2]
            raise BenchError(f"The bystanders could not play. {last_line}")
        self.report = orjson.loads(report)


async def _play(url: str) -> None:
    async with (
        Relay(url, repeat(_ADDRESS)) as proxy,
        BackgroundCrowd(Plan(proxy.url, PLAYERS, room_size=1, rate=RATE)) as crowd,
    ):
        print("playing", flush=True)
        await asyncio.to_thread(sys.stdin.read)
    print(orjson.dumps(crowd.report).decode())


if __name__ == "__main__":
    uvloop.run(_play(sys.argv[1]))
