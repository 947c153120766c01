"""What a part of the benchmark gives back, as it is stored in results.json."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from minedash_cli.loadtest.reporting.report import Report


class BenchError(Exception):
    """Why a part could not be measured."""


class Verdict(TypedDict):
    what: str
    target: str
    measured: str
    met: bool


class Run(TypedDict):
    """One load test on a fresh stack."""

    room_size: int
    report: Report
    cpu_percent: dict[str, float]
    """Of one core, for each server process."""
    cpu_us_per_move: dict[str, float]


class Findings(TypedDict):
    verdicts: list[Verdict]
    runs: NotRequired[list[Run]]
    figures: NotRequired[dict[str, Any]]


class Part(Findings):
    command: str
    date: str
    machine: str


def server_cpu_us(run: Run) -> float:
    return sum(run["cpu_us_per_move"].values())
