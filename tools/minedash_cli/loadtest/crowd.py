"""A load test from start to finish: arrive, measure, collect the last answers, leave."""

import asyncio
import gc
import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, process_time
from typing import Literal

from minedash_cli.loadtest.clients import Client
from minedash_cli.loadtest.histogram import Histogram
from minedash_cli.loadtest.pacer import Pacer
from minedash_cli.loadtest.party import Party
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.report import Report, Totals, make_report
from minedash_cli.loadtest.tally import Tally

Stage = Literal["arriving", "measuring", "finishing"]

_STEP_S = 0.05
_ROUND_STEPS = 20
"""Each room is looked over once in so many steps, a few rooms at a time."""


class Crowd:
    def __init__(self, plan: Plan, on_step: Callable[["Crowd"], None] = lambda _: None) -> None:
        self.plan, self.tally = plan, Tally()
        self.stage: Stage = "arriving"
        self.stage_started_at = monotonic()
        self._on_step = on_step
        self.parties = [Party(plan, size, self.tally) for size in plan.room_sizes]
        self._racers = [racer for party in self.parties for racer in party.racers]
        self.clients = [client for party in self.parties for client in party.clients]
        self._pacer = Pacer([racer.take_turn for racer in self._racers], plan.rate)
        self._steps = 0
        self._arrived = 0
        self._cuts = 0
        self._interrupted = False

    def interrupt(self) -> None:
        """End the current stage now. There is still a report."""
        self._interrupted = True

    async def run(self) -> Report:
        try:
            with short_collections():
                self._pacer.start()
                measured = await self._measure() if await self._arrive() else Totals()
                await self._finish()
            return make_report(self.plan, self.tally, self.clients, measured, self._pacer.lateness)
        finally:
            await self._leave()

    async def _arrive(self) -> bool:
        """Fill the rooms over the ramp, and wait for every first race. False if none began."""
        plan, first = self.plan, self._racers[0].session
        self._admit(1)
        await self._until(
            lambda: bool(first.welcome or first.closed or first.link.failure), plan.patience_s
        )
        if not first.welcome:
            return False
        start = monotonic()

        def all_in() -> bool:
            share = (monotonic() - start) / plan.arrival_s if plan.arrival_s else 1
            self._admit(math.ceil(share * len(self.parties)))
            return all(racer.has_raced for racer in reversed(self._racers))

        await self._until(all_in, plan.arrival_s + plan.patience_s)
        return any(racer.has_raced for racer in self._racers) and not self._interrupted

    def _admit(self, parties: int) -> None:
        for party in self.parties[self._arrived : parties]:
            party.start()
            self._arrived += 1

    async def _measure(self) -> Totals:
        self._begin("measuring")
        self._pacer.lateness = Histogram()
        self.tally.measure_from = min(self.tally.measure_from, self.stage_started_at)
        before = self._totals()
        await self._until(lambda: False, self.plan.seconds)
        return self._totals().since(before)

    async def _finish(self) -> None:
        self._pacer.stop()
        self._begin("finishing")
        for party in self.parties:
            party.hosting = False
        await self._until(lambda: all(map(_is_settled, self.clients)), self.plan.patience_s)
        # A move that was never answered has waited at least this long.
        now = monotonic()
        for racer in self._racers:
            for move in racer.session.moves.pending:
                self.tally.time(move, now)

    async def _leave(self) -> None:
        self._pacer.stop()
        for racer in self._racers:
            racer.session.send("leave")
        for client in self.clients:
            client.session.stop()
        for client in self.clients:
            await client.session.link.stopped()

    def _begin(self, stage: Stage) -> None:
        self.stage, self.stage_started_at, self._interrupted = stage, monotonic(), False
        self._on_step(self)

    async def _until(self, done: Callable[[], bool], timeout_s: float) -> None:
        deadline = monotonic() + timeout_s
        while not done() and not self._interrupted and (left := deadline - monotonic()) > 0:
            await asyncio.sleep(min(left, _STEP_S))
            self._step()

    def _step(self) -> None:
        self._steps += 1
        for party in self.parties[self._steps % _ROUND_STEPS :: _ROUND_STEPS]:
            party.lead()
        if self.stage == "measuring":
            while self._cuts + 1 <= (monotonic() - self.stage_started_at) * self.plan.churn:
                self._cuts += 1
                random.choice(self.clients).session.link.drop()
        self._on_step(self)

    def _totals(self) -> Totals:
        now = monotonic()
        return Totals(
            seconds=now,
            cpu_s=process_time(),
            racing_s=self.tally.racing_seconds(now),
            acked=self.tally.timed,
            received=sum(racer.session.bytes_received for racer in self._racers),
        )


def _is_settled(client: Client) -> bool:
    session = client.session
    return session.closed or not session.welcome or (client.online and not session.moves.pending)


@contextmanager
def short_collections() -> Iterator[None]:
    """Collect only young objects: a full collection's stall would be blamed on the server."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10_000, 10, 2**30)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
