"""The yardstick: a FastAPI WebSocket that only echoes, under the same pacing as the players."""

import asyncio
import sys
from collections import deque
from time import monotonic

import uvloop
from typing_extensions import TypedDict

from minedash_cli.bench.findings import BenchError
from minedash_cli.bench.rig import CpuMeter, scratch_directory, us_per_move
from minedash_cli.launcher.network import LOOPBACK, free_port, http_url
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.loadtest.measuring.histogram import Histogram, Percentiles
from minedash_cli.loadtest.playing.crowd import short_collections
from minedash_cli.loadtest.playing.pacer import Pacer
from minedash_cli.player import Move
from minedash_cli.player.link import GatewaySocket

_MESSAGE = Move(race=1, seq=50, action="uncover", cell=100, due_at=0).encode()
_CONNECT_WITHIN_S = 60


class Echo(TypedDict):
    messages_per_second: float
    cpu_us_per_message: float
    latency_ms: Percentiles


class _Caller:
    def __init__(self, url: str, latency: Histogram) -> None:
        self.opened = asyncio.Event()
        self.socket = GatewaySocket(url, self.opened.set, self._on_echo, self.opened.clear)
        self.echoes = 0
        self._latency = latency
        self._due: deque[float] = deque()

    def take_turn(self, due_at: float) -> None:
        if self.socket.send(_MESSAGE):
            self._due.append(due_at)

    def _on_echo(self, _: bytes) -> None:
        self.echoes += 1
        self._latency.add(monotonic() - self._due.popleft())


def measure_echo(connections: int, messages_per_second: float, seconds: float) -> Echo:
    port, group = free_port(), ProcessGroup()
    command = [sys.executable, "-P", "-m", "minedash_cli.bench.echo_server"]
    environment = plain_environment() | {"MINEDASH_HOST": LOOPBACK, "MINEDASH_PORT": str(port)}
    with scratch_directory() as directory:
        server = Process("echo", command, environment, directory, group)
        try:
            server.start()
            url = http_url(LOOPBACK, port)
            return uvloop.run(_call(server, url, connections, messages_per_second, seconds))
        except TimeoutError:
            raise BenchError(f"The echo server did not answer. {server.log()}") from None
        finally:
            server.kill()
            group.close()


async def _call(server: Process, url: str, connections: int, rate: float, seconds: float) -> Echo:
    latency = Histogram()
    callers = [_Caller(url, latency) for _ in range(connections)]
    pacer = Pacer([caller.take_turn for caller in callers], rate / connections)
    try:
        async with asyncio.timeout(_CONNECT_WITHIN_S):
            for caller in callers:
                caller.socket.start()
                await caller.opened.wait()
        with short_collections():
            meter, started_at = CpuMeter([server]), monotonic()
            pacer.start()
            await asyncio.sleep(seconds)
        achieved = sum(caller.echoes for caller in callers) / (monotonic() - started_at)
        percent = meter.percent()["echo"]
        if not (achieved and percent):
            raise BenchError("The echo did too little work to measure. Run it for longer.")
        return Echo(
            messages_per_second=round(achieved, 2),
            cpu_us_per_message=us_per_move(percent, achieved),
            latency_ms=latency.percentiles(),
        )
    finally:
        pacer.stop()
        for caller in callers:
            caller.socket.stop()
