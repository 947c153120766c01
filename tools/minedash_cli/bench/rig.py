"""What the parts share: private stacks, a CPU meter, and load tests that are run only once."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

import psutil
import uvloop

from minedash_cli.bench.findings import BenchError, Run
from minedash_cli.launcher.process import Process
from minedash_cli.launcher.programs import cache_directory
from minedash_cli.launcher.stack import Stack
from minedash_cli.loadtest.mix import RACES
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.player.link import allow_sockets

ADMIT_ALL: dict[str, object] = {"overload_lag_ms": 60_000}
"""For the parts that measure a crowd of a given size, however slow that makes the servers."""
ARRIVALS_PER_S = 400


@dataclass
class Rig:
    players: int
    seconds: float
    soak_minutes: float
    say: Callable[[str], None]
    _runs: dict[tuple[int, int, float, int, bool], Run] = field(default_factory=dict)

    def race(
        self,
        players: int,
        room_size: int = 8,
        seconds: float | None = None,
        repeat: int = 0,
        lookahead: bool = False,
    ) -> Run:
        """Parts share a run, unless they ask for another `repeat` of it."""
        seconds = seconds or self.seconds
        key = (players, room_size, seconds, repeat, lookahead)
        if key not in self._runs:
            self.say(f"Racing {players:,} in rooms of {room_size} for {seconds:g} s")
            # The ramp staggers the rooms, so that they do not all finish and deal at once.
            ramp_s = max(seconds / 4, players / ARRIVALS_PER_S)
            mix = RACES.with_lookahead_for_all() if lookahead else RACES
            with private_stack() as stack:
                plan = Plan(stack.url, players, room_size, seconds=seconds, ramp_s=ramp_s, mix=mix)
                self._runs[key] = run_load(stack, plan)
        return self._runs[key]


class CpuMeter:
    """User and system time from now on, of each process with its children."""

    def __init__(self, processes: Iterable[Process]) -> None:
        self._processes = {role(process): psutil.Process(process.pid) for process in processes}
        self._started_at, self._before = monotonic(), self._read()

    def percent(self) -> dict[str, float]:
        elapsed = monotonic() - self._started_at
        return {
            name: round(100 * (used - self._before[name]) / elapsed, 2)
            for name, used in self._read().items()
        }

    def _read(self) -> dict[str, float]:
        used = dict.fromkeys(self._processes, 0.0)
        for name, parent in self._processes.items():
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    times = process.cpu_times()
                    used[name] += times.user + times.system
                    used[name] += times.children_user + times.children_system
        return used


def role(process: Process) -> str:
    return process.name.partition("-")[0]


def resident_bytes(process: Process) -> int:
    return psutil.Process(process.pid).memory_info().rss


@contextmanager
def scratch_directory() -> Iterator[Path]:
    """On a real disk: the system's temporary directory may be memory, where fsync is free."""
    cache_directory().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=cache_directory()) as directory:
        yield Path(directory)


@contextmanager
def private_stack(*, sheds_load: bool = False, **settings: object) -> Iterator[Stack]:
    settings |= {} if sheds_load else ADMIT_ALL
    with scratch_directory() as directory, Stack(directory, settings=settings) as stack:
        yield stack


@contextmanager
def stack_without_rooms() -> Iterator[Stack]:
    """Not yet started, so that rooms can be stored before a rooms service is added."""
    with (
        scratch_directory() as directory,
        closing(Stack(directory, replicas={"rooms": 0})) as stack,
    ):
        yield stack


def run_load(stack: Stack, plan: Plan, while_measuring: Callable[[], None] = lambda: None) -> Run:
    meter: CpuMeter | None = None
    percent: dict[str, float] = {}

    def watch(crowd: Crowd) -> None:
        nonlocal meter, percent
        if crowd.phase == "measuring":
            meter = meter or CpuMeter(stack.processes)
            while_measuring()
        elif meter and not percent:
            percent = meter.percent()

    allow_sockets(plan.connections)
    report = uvloop.run(Crowd(plan, watch).run())
    if not (rate := report["moves_per_second"]):
        reasons = " ".join(failure["message"] for failure in report["failures"])
        raise BenchError(f"No move was acknowledged. {reasons}")
    return Run(
        room_size=plan.room_size,
        report=report,
        cpu_percent=percent,
        cpu_us_per_move={name: us_per_move(share, rate) for name, share in percent.items()},
    )


def us_per_move(cpu_percent: float, moves_per_second: float) -> float:
    return round(cpu_percent * 10_000 / moves_per_second, 1)
