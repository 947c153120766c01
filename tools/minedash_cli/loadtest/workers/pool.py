"""Worker processes that are driven in step, through the same methods as one crowd."""

import asyncio
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

from minedash_cli.loadtest.measuring.measurement import (
    Measurement,
    Second,
    StageMeasurement,
    merge,
    merge_seconds,
    merge_stages,
)
from minedash_cli.loadtest.mix import RoomPlan
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.workers.channel import Answer, Call, Channel, Interrupt

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SILENT_FOR_S = 30
"""A busy worker speaks every second."""
_EXIT_WITHIN_S = 5


class WorkersDiedError(Exception):
    """All of them did, so there is nothing to report."""


class WorkerProcess:
    def __init__(self, process: "subprocess.Popen[bytes]", channel: Channel) -> None:
        self.channel = channel
        self.latest_second: Second | None = None
        self._process = process

    @staticmethod
    async def start(plan: Plan) -> "WorkerProcess":
        ours, theirs = socket.socketpair()
        # Ctrl-C reaches the whole process group. A worker inherits this mask, and so lives to
        # hand in its figures.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            command = [sys.executable, "-P", "-m", "minedash_cli.loadtest.workers.worker"]
            process = subprocess.Popen(command, stdin=theirs.fileno())
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            theirs.close()
        worker = WorkerProcess(process, await Channel.open(ours))
        worker.channel.send(plan)
        return worker

    async def call(self, call: Call) -> Any:
        """Raises ChildProcessError, which says what became of the worker."""
        self.channel.send(call)
        try:
            while message := await asyncio.wait_for(self.channel.receive(), _SILENT_FOR_S):
                if isinstance(message, Answer):
                    return message.value
                self.latest_second = message
        except TimeoutError:
            self._process.kill()
            raise ChildProcessError(f"said nothing for {_SILENT_FOR_S} s") from None
        code = await self.stop()
        raise ChildProcessError(f"was killed by signal {-code}" if code < 0 else f"exited {code}")

    async def stop(self) -> int:
        self.channel.close()
        with suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(self._process.wait, _EXIT_WITHIN_S)
        self._process.kill()
        return self._process.wait()


class WorkerPool:
    """A worker's death ends the run, as an interrupt does: the load is no longer the plan's."""

    def __init__(self, plan: Plan, size: int) -> None:
        self.plan, self.interrupted = plan, False
        self._size = size
        self._alive: dict[int, WorkerProcess] = {}
        self._deaths: list[str] = []

    @property
    def latest_second(self) -> Second | None:
        seconds = [worker.latest_second for worker in self._alive.values() if worker.latest_second]
        return merge_seconds(seconds) if seconds else None

    def interrupt(self) -> None:
        self.interrupted = True
        for worker in self._alive.values():
            worker.channel.send(Interrupt())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        share = replace(
            self.plan,
            churn=self.plan.churn / self._size,
            ramp_connections_per_s=self.plan.ramp_connections_per_s / self._size,
        )
        try:
            for index in range(self._size):
                self._alive[index] = await WorkerProcess.start(share)
            if self.interrupted:
                self.interrupt()
            yield
        finally:
            await asyncio.gather(*(worker.stop() for worker in self._alive.values()))

    async def arrive(self, rooms: Sequence[RoomPlan]) -> bool:
        shares = share_out(rooms, self._size)
        raced = await self._call_each([Call("arrive", (share,)) for share in shares])
        any_raced = any(raced[index] for index in raced if shares[index])
        return (any_raced or not rooms) and not self.interrupted

    async def hold(self, seconds: float) -> None:
        await self._call_all("hold", seconds)

    async def stage_so_far(self, wait_s: float) -> StageMeasurement:
        return merge_stages(await self._call_all("stage_so_far", wait_s))

    async def rest(self, seconds: float) -> None:
        await self._call_all("rest", seconds)

    async def finish(self) -> Measurement:
        measurements = await self._call_all("finish")
        return replace(merge(measurements), dead_workers=self._deaths)

    async def _call_all(self, method: str, *arguments: object) -> list[Any]:
        return list((await self._call_each([Call(method, arguments)] * self._size)).values())

    async def _call_each(self, calls: Sequence[Call]) -> dict[int, Any]:
        answers: dict[int, Any] = {}

        async def call(index: int) -> None:
            try:
                answers[index] = await self._alive[index].call(calls[index])
            except ChildProcessError as fate:
                self._deaths.append(f"Worker {index + 1} of {self._size} {fate}.")
                await self._alive.pop(index).stop()
                self.interrupt()

        await asyncio.gather(*map(call, list(self._alive)))
        if not answers:
            raise WorkersDiedError(" ".join(self._deaths))
        return answers


def share_out(rooms: Sequence[RoomPlan], workers: int) -> list[list[RoomPlan]]:
    """Each goes to whoever has the fewest players, so rooms added at the end move no others."""
    shares: list[list[RoomPlan]] = [[] for _ in range(workers)]
    players = [0] * workers
    for room in rooms:
        least = players.index(min(players))
        shares[least].append(room)
        players[least] += room.players
    return shares
