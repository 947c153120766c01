"""What every neighbour is given, and how it is judged."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import IPv4Network
from itertools import repeat
from time import monotonic
from typing import Any, NamedTuple

import uvloop

from minedash.protocol.errors import RefusalError
from minedash.rules.model.room import Room
from minedash_cli.bench.findings import Findings, Verdict
from minedash_cli.bench.neighbours.bystanders import Bystanders
from minedash_cli.bench.neighbours.visitor import Visitor
from minedash_cli.bench.relay import Relay
from minedash_cli.bench.rig import Rig, stack_without_rooms
from minedash_cli.bench.stored_rooms import store_rooms, token
from minedash_cli.launcher.stack import Stack
from minedash_cli.loadtest.playing.crowd import short_collections
from minedash_cli.loadtest.reporting.report import Report
from minedash_cli.player.link import allow_sockets

BYSTANDER_P99_MS = 100
_LEAST_RACING_PERCENT = 50
"""Bystanders who are kept waiting for a board make no moves, so their latency would look fine."""
_BENCHMARK_NETWORK = IPv4Network("198.18.0.0/15")
_MOST_SOCKETS = 2000


class Outcome(NamedTuple):
    """What is particular to a neighbour. `met` includes that it really did its heavy thing."""

    measured: str
    met: bool
    figures: dict[str, Any]


class Scene:
    """A fresh stack. Whatever is opened through the scene is closed with it."""

    report: Report
    """The bystanders', once they have played."""

    def __init__(self, rig: Rig, stack: Stack, resources: AsyncExitStack) -> None:
        self.stack, self.resources = stack, resources
        self.seconds = 0.4 * rig.seconds
        self.refusals: Counter[str] = Counter()
        """What the neighbour's players were told, by the error's key."""
        self._scale = rig.players / 1000
        self._addresses = map(str, _BENCHMARK_NETWORK.hosts())

    def scaled(self, count: int) -> int:
        return max(round(count * self._scale), 1)

    async def start(self, *stored: Room, **rooms_settings: object) -> None:
        await store_rooms(self.stack, stored)
        self.stack.add("rooms", **rooms_settings)
        await asyncio.to_thread(self.stack.start)

    async def one_address(self, bytes_per_s: int | None = None) -> str:
        """A URL of the gateway, at which all connections come from the same new address."""
        proxy = Relay(self.stack.url, repeat(next(self._addresses)), bytes_per_s)
        return (await self.resources.enter_async_context(proxy)).url

    async def many_addresses(self) -> str:
        """A URL of the gateway, at which each connection comes from a new address."""
        proxy = Relay(self.stack.url, self._addresses)
        return (await self.resources.enter_async_context(proxy)).url

    async def enter(self, url: str, kind: str = "create", **fields: Any) -> Visitor:
        visitor = Visitor(url, kind, self.refusals, **fields)
        return await self.resources.enter_async_context(visitor)

    async def try_entering(self, url: str, kind: str = "create", **fields: Any) -> Visitor | None:
        try:
            return await self.enter(url, kind, **fields)
        except RefusalError:
            return None

    async def rejoin(self, url: str, stored: Room, racer: int = 0) -> Visitor:
        return await self.enter(url, "rejoin", code=stored.code, token=token(racer))

    @asynccontextmanager
    async def bystanders(self) -> AsyncIterator[None]:
        """They are timed during the block, which is drawn out to `seconds` if it is shorter."""
        async with Bystanders(self.stack.url) as bystanders:
            ends_at = monotonic() + self.seconds
            yield
            await asyncio.sleep(ends_at - monotonic())
        self.report = bystanders.report

    async def keep_doing(
        self, actions: Iterable[Callable[[], Awaitable[object]]], rate: float
    ) -> None:
        """Repeat each action for `seconds`, as soon as it is done but at most `rate` a second."""
        next_start = monotonic()
        ends_at = next_start + self.seconds

        async def keep_on(action: Callable[[], Awaitable[object]], due_at: float) -> None:
            while due_at < ends_at:
                await asyncio.sleep(due_at - monotonic())
                await action()
                due_at = max(due_at + 1 / rate, monotonic())

        await asyncio.gather(*(keep_on(action, next_start) for action in actions))


class Neighbour(NamedTuple):
    act: Callable[[Scene], Coroutine[None, None, Outcome]]
    what: str
    target: str
    p99_ms: int | None = BYSTANDER_P99_MS
    """None where Redis itself is the trouble. The bystanders must still play, and lose nothing."""

    def measure(self, rig: Rig) -> Findings:
        rig.say(f"Playing beside a neighbour: {self.what}")
        allow_sockets(_MOST_SOCKETS)
        with stack_without_rooms() as stack, short_collections():
            return uvloop.run(self._run(rig, stack))

    async def _run(self, rig: Rig, stack: Stack) -> Findings:
        async with AsyncExitStack() as resources:
            scene = Scene(rig, stack, resources)
            outcome = await self.act(scene)
            refusals = dict(scene.refusals)
        figures = {**outcome.figures, "refusals": refusals, "bystanders": scene.report}
        return Findings(verdicts=[self.judge(outcome, scene.report, refusals)], figures=figures)

    def judge(self, outcome: Outcome, report: Report, refusals: dict[str, int]) -> Verdict:
        p99 = report["latency_ms"]["p99"]
        troubles = [failure["message"] for failure in report["failures"]]
        if report["racing_percent"] < _LEAST_RACING_PERCENT:
            troubles.append(f"they had a board {report['racing_percent']:.0f}% of the time")
        notes = [f"bystanders' p99 {p99} ms", *troubles, outcome.measured]
        if refusals:
            notes.append("refused: " + ", ".join(f"{n:,} `{key}`" for key, n in refusals.items()))
        quick = p99 is not None and (self.p99_ms is None or p99 < self.p99_ms)
        theirs = f"bystanders' p99 < {self.p99_ms} ms" if self.p99_ms else "bystanders lose nothing"
        return Verdict(
            what=self.what,
            target=f"{theirs}; {self.target}",
            measured="; ".join(notes),
            met=quick and not troubles and outcome.met,
        )
