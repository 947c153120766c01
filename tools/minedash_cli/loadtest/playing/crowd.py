"""The players of one process. For each stage they arrive and hold, and in the end they finish."""

import asyncio
import gc
import math
import random
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from itertools import takewhile
from time import monotonic
from typing import Literal

from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.measuring.measurement import (
    Measurement,
    Period,
    Second,
    StageMeasurement,
)
from minedash_cli.loadtest.measuring.tally import Lap, Tally
from minedash_cli.loadtest.mix import RoomPlan
from minedash_cli.loadtest.plan import Plan, Thresholds
from minedash_cli.loadtest.playing.clients import Client, Racer
from minedash_cli.loadtest.playing.pacer import Pacer
from minedash_cli.loadtest.playing.party import Party
from minedash_cli.loadtest.reporting.report import Report, make_report

Phase = Literal["arriving", "measuring", "finishing"]

_STEP_S = 0.05
_ROUND_STEPS = 20
"""Each room is looked over once in so many steps, a few rooms at a time."""
_MOST_DISCARDED_SESSIONS = 5000
"""Each holds some 20 kB that only a full collection frees. So rare a stall does not move p99."""


class Crowd:
    def __init__(self, plan: Plan, on_step: Callable[["Crowd"], None] = lambda _: None) -> None:
        self.plan, self.tally = plan, Tally()
        self.phase: Phase = "arriving"
        self.parties: list[Party] = []
        self.interrupted = False
        self._on_step = on_step
        self._pacer = Pacer([], plan.rate)
        self._stages: list[StageMeasurement] = []
        self._first_hold: Lap | None = None
        self._leaving: dict[Party, float] = {}
        """Those who wait for their last answers, and until when."""
        self._reached_server = False
        self._steps = 0
        self._cuts = 0

    @property
    def clients(self) -> list[Client]:
        return [client for party in self.parties for client in party.clients]

    @property
    def latest_second(self) -> Second | None:
        seconds = self.tally.timeline.seconds
        return seconds[-1] if seconds else None

    def interrupt(self) -> None:
        """Cut everything short up to `finish`, or else its wait. There is still a measurement."""
        self.interrupted = True

    async def run(self) -> Report:
        """The plan's players for the plan's seconds, as one stage."""
        async with self.running():
            if await self.arrive(self.plan.rooms(self.plan.players)):
                await self.hold(self.plan.seconds)
            return make_report(await self.finish(), Thresholds())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            with short_collections():
                yield
        finally:
            self._leave()
            for client in self.clients:
                await client.session.link.stopped()

    async def arrive(self, rooms: Sequence[RoomPlan]) -> bool:
        """Begin a stage: ramp to these rooms, and wait for their races. False if none began."""
        stage = StageMeasurement(players=sum(room.players for room in rooms), rooms=len(rooms))
        self._stages.append(stage)
        self.tally.counts = stage.counts
        self._begin("arriving")
        if rooms and not self._reached_server:
            self._reached_server = await self._send_first_party(rooms[0])
        if self._reached_server:
            await self._ramp_to(rooms)
        self._count_raced()
        return bool(stage.raced or not rooms) and not self.interrupted

    async def hold(self, seconds: float) -> None:
        lap = self._begin("measuring")
        self._first_hold = self._first_hold or lap
        self.tally.measure_from = min(self.tally.measure_from, lap.start.now)
        await self._until(lambda: False, seconds)
        self.phase = "arriving"
        self._stages[-1].held = self.tally.held(lap, self._begin_lap())
        self._count_raced()

    async def stage_so_far(self, wait_s: float) -> StageMeasurement:
        """The stage just held, once its moves are answered or have all waited `wait_s`."""
        stage, ended_at = self._stages[-1], self.tally.laps[-1].start.now

        def unanswered() -> Iterator[float]:
            dues = (m.due_at for racer in self._racers() for m in racer.session.moves.pending)
            return (due for due in dues if ended_at - stage.held.seconds <= due < ended_at)

        await self._until(lambda: not any(unanswered()), wait_s)
        waits, now = Histogram(), monotonic()
        for due_at in unanswered():
            waits.add(now - due_at)
        return replace(stage, held=replace(stage.held, latency=stage.held.latency + waits))

    async def rest(self, seconds: float) -> None:
        """Have everyone leave and stay away, so that the server recovers before the next stage."""
        await self._ramp_to([])
        await self._until(lambda: False, seconds)

    async def finish(self) -> Measurement:
        for party in self.parties:
            party.stop_playing()
        self.interrupted = False
        last = self._begin("finishing")
        await self._until(lambda: all(p.is_settled for p in self.parties), self.plan.patience_s)
        self._count_raced()
        self._leave()
        self.tally.timeline.close_second(players=0, racing=0)
        return Measurement(
            rate_asked=self.plan.rate,
            measured=self.tally.measured(self._first_hold, last) if self._first_hold else Period(),
            stages=self._stages,
            series=self.tally.timeline.seconds,
            departures=self.tally.departures,
        )

    async def play_on(self, until: Callable[[], object]) -> None:
        while not until():
            await asyncio.sleep(_STEP_S)
            self._step()

    async def _send_first_party(self, room: RoomPlan) -> bool:
        """One goes ahead, so that a wrong address fails at once."""
        if not self.parties:
            self._admit(room)
        first = self.parties[0].racers[0].session
        await self._until(
            lambda: bool(first.welcome or first.closed or first.link.failure), self.plan.patience_s
        )
        return bool(first.welcome)

    async def _ramp_to(self, rooms: Sequence[RoomPlan]) -> None:
        plan, start = self.plan, monotonic()
        pairs = zip(self.parties, rooms, strict=False)
        kept = len(list(takewhile(lambda pair: pair[0].room == pair[1], pairs)))
        going, coming = self.parties[kept:], deque(rooms[kept:])
        changed = [*(party.room for party in going), *coming]
        ramp_s = plan.ramp_for(sum(room.players + plan.watchers_in(room) for room in changed))

        def has_arrived() -> bool:
            share = min((monotonic() - start) / ramp_s, 1) if ramp_s else 1
            while len(going) + len(coming) > math.floor((1 - share) * len(changed)):
                if going:
                    self._dismiss(going.pop())
                else:
                    self._admit(coming.popleft())
            if going or coming or self._leaving:
                return False
            return all(racer.has_raced for racer in self._racers())

        await self._until(has_arrived, ramp_s + plan.patience_s)
        if not self.interrupted:
            self._remove_settled(math.inf)

    def _admit(self, room: RoomPlan) -> None:
        self.parties.append(Party(self.plan, room, self.tally, self._pacer))
        self.parties[-1].start()

    def _dismiss(self, party: Party) -> None:
        party.stop_playing()
        self._leaving[party] = monotonic() + self.plan.patience_s

    def _remove_settled(self, now: float) -> None:
        for party, deadline in list(self._leaving.items()):
            if party.is_settled or now >= deadline:
                party.leave()
                del self._leaving[party]
                self.parties.remove(party)

    def _leave(self) -> None:
        for party in self.parties:
            party.leave()

    def _racers(self) -> Iterator[Racer]:
        """The latest first, since it is they who are waited for."""
        return (racer for party in reversed(self.parties) for racer in party.racers)

    def _count_raced(self) -> None:
        stage, raced = self._stages[-1], sum(racer.has_raced for racer in self._racers())
        # A ramp that was cut short may have left more players than the stage's, or fewer.
        stage.raced = max(stage.raced, min(raced, stage.players))

    def _begin(self, phase: Phase) -> Lap:
        self.phase, self._cuts = phase, 0
        self._on_step(self)
        return self._begin_lap()

    def _begin_lap(self) -> Lap:
        lap = self.tally.begin_lap(sum(racer.session.bytes_received for racer in self._racers()))
        self._pacer.lateness = lap.lateness
        return lap

    async def _until(self, done: Callable[[], bool], timeout_s: float) -> None:
        deadline = monotonic() + timeout_s
        while not done() and not self.interrupted and (left := deadline - monotonic()) > 0:
            await asyncio.sleep(min(left, _STEP_S))
            self._step()

    def _step(self) -> None:
        now = monotonic()
        self.tally.keep_time(now)
        self._steps += 1
        for party in self.parties[self._steps % _ROUND_STEPS :: _ROUND_STEPS]:
            party.drive_host()
        self._remove_settled(now)
        if self.tally.discarded_sessions >= _MOST_DISCARDED_SESSIONS:
            self.tally.discarded_sessions = 0
            gc.collect()
        if self.phase == "measuring" and self.parties:
            while self._cuts + 1 <= (now - self.tally.laps[-1].start.now) * self.plan.churn:
                self._cuts += 1
                self._any_client().session.link.drop()
        self._on_step(self)

    def _any_client(self) -> Client:
        """Each is as likely, whatever the size of its room."""
        while True:
            clients = random.choice(self.parties).clients
            if (index := random.randrange(self.plan.room_size + self.plan.watchers)) < len(clients):
                return clients[index]


@contextmanager
def short_collections() -> Iterator[None]:
    """Collect only young objects: a full collection's stall would be blamed on the server."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10_000, 10, 2**30)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
