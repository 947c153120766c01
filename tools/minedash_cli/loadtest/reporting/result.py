"""What `--json` prints: the report, its stages and series, and the measurement behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from minedash_cli.loadtest.limit import Limit
from minedash_cli.loadtest.measuring.histogram import Histogram, Percentiles
from minedash_cli.loadtest.measuring.measurement import Measurement, Second, StageMeasurement
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.report import Figures, Report, make_report, stage_figures
from minedash_cli.loadtest.reporting.verdict import Failure

FORMAT = 1


class Run(TypedDict):
    """One `minedash loadtest`. A merged result has several."""

    id: str
    url: str
    server_version: str | None
    workers: int
    room_size: int
    size: str
    mix: str
    interrupted: bool


@dataclass
class Recording:
    """The part of a result that merging reads."""

    runs: list[Run]
    measurement: Measurement


RECORDING = TypeAdapter(Recording)


class StageResult(Figures):
    from_second: float | None


class Sample(TypedDict):
    second: int
    players: int
    racing: int
    moves_per_second: int
    errors: int
    latency_ms: Percentiles


class Result(Report):
    format: int
    started_at: str
    server_version: str | None
    limit: Limit | None
    stages: list[StageResult]
    series: list[Sample]
    runs: list[Run]
    measurement: dict[str, Any]


def make_result(recording: Recording, thresholds: Thresholds, limit: Limit | None = None) -> Result:
    measurement, runs = recording.measurement, recording.runs
    report, start = make_report(measurement, thresholds), measurement.series[0].at
    if limit:
        report["failures"] = _failures_of_search(report, limit, measurement.stages[-1])
        report["warnings"] = []  # The limit says whether the tester was in its way.
    elif any(run["interrupted"] for run in runs):
        report["warnings"].append("The run was cut short.")
    return Result(
        **report,
        format=FORMAT,
        started_at=datetime.fromtimestamp(start, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        server_version=distinct([run["server_version"] for run in runs]) or None,
        limit=limit,
        stages=[_stage_result(stage, start) for stage in measurement.stages],
        series=[make_sample(second, start) for second in measurement.series],
        runs=runs,
        measurement=RECORDING.dump_python(recording, mode="json")["measurement"],
    )


def make_sample(second: Second, start: int) -> Sample:
    return Sample(
        second=second.at - start,
        players=second.players,
        racing=second.racing,
        moves_per_second=second.acked,
        errors=second.errors,
        latency_ms=Histogram.decode(second.latency).percentiles(),
    )


def distinct(values: Sequence[object]) -> str:
    return ", ".join(dict.fromkeys(str(value) for value in values if value))


def _stage_result(stage: StageMeasurement, start: int) -> StageResult:
    from_second = round(stage.held.began_at - start, 2) if stage.held.began_at else None
    return StageResult(**stage_figures(stage), from_second=from_second)


def _failures_of_search(report: Report, limit: Limit, last: StageMeasurement) -> list[Failure]:
    """A search overloads the server on purpose, so what follows from that is no failure."""
    kinds = ["lost", "worker"] if last.raced else ["lost", "worker", "unreachable"]
    failures = [failure for failure in report["failures"] if failure["kind"] in kinds]
    if limit["failed_at_players"] and not limit["players"]:
        failures.append(Failure(kind="slow", message=limit["message"]))
    return failures
