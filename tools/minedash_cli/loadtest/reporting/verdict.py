"""Whether a run passed, why not, and whether the tester itself can be trusted."""

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from minedash_cli.loadtest.measuring.measurement import Measurement, Period, StageMeasurement
from minedash_cli.loadtest.plan import Thresholds

FailureKind = Literal["lost", "unreachable", "slow", "worker", "errors", "throughput"]

EXIT_CODES: dict[FailureKind, int] = {
    "lost": 1,
    "unreachable": 3,
    "slow": 4,
    "worker": 5,
    "errors": 6,
    "throughput": 7,
}
BUSY_CPU_PERCENT = 85
LATE_P99_MS = 10


class Failure(TypedDict):
    kind: FailureKind
    message: str


def find_failures(measurement: Measurement, thresholds: Thresholds) -> list[Failure]:
    messages: dict[FailureKind, str | None] = {
        "lost": _losses(measurement),
        "unreachable": _absences(measurement),
        "slow": _delays(measurement, thresholds.max_p99_ms),
        "worker": _deaths(measurement),
        "errors": _errors(measurement, thresholds.max_errors),
        "throughput": _shortfall(measurement.measured, thresholds.min_throughput),
    }
    return [Failure(kind=kind, message=message) for kind, message in messages.items() if message]


def exit_code(failures: list[Failure]) -> int:
    """That of the gravest."""
    return min((EXIT_CODES[failure["kind"]] for failure in failures), default=0)


def stage_misses(stage: StageMeasurement, thresholds: Thresholds) -> list[str]:
    """Why a search does not count this many players as served."""
    p99, errors = stage.held.latency.percentile_ms(99), stage.counts.errors.total()
    misses = []
    if missing := stage.players - stage.raced:
        said = "".join(f" (`{code}`)" for code, _ in stage.counts.errors.most_common(1))
        misses.append(f"{missing:,} never got into a race{said}")
    if thresholds.max_p99_ms is not None and (p99 is None or p99 > thresholds.max_p99_ms):
        misses.append("no move was timed" if p99 is None else f"p99 latency was {p99:g} ms")
    if thresholds.max_errors is not None and errors > thresholds.max_errors:
        misses.append(f"errors numbered {errors:,}")
    return misses


def bottleneck_warnings(period: Period) -> Iterator[str]:
    if period.busiest_cpu_percent >= BUSY_CPU_PERCENT:
        yield (
            f"The tester is the bottleneck: it used {period.busiest_cpu_percent:.0f}% of a core. "
            "Share the players among more --workers, or more machines."
        )
    elif (late := period.lateness.percentile_ms(99) or 0) > LATE_P99_MS:
        yield (
            f"The tester may be the bottleneck: it was {late:g} ms late with moves at p99, "
            "which counts as latency. Give it a core of its own."
        )


def _losses(measurement: Measurement) -> str | None:
    left = measurement.departures
    counts = f"Acknowledged moves lost: {left.lost}; applied twice: {left.repeated}."
    return " ".join([counts, *left.findings]) if left.lost or left.repeated else None


def _absences(measurement: Measurement) -> str | None:
    left = measurement.departures
    said = f" The server said: {left.refusal}" if left.refusal else ""
    if left.link_failure and not left.refusal:
        return left.link_failure
    for stage in measurement.stages:
        if missing := stage.players - stage.raced:
            return f"{missing} of {stage.players} players never got into a race.{said}"
    if left.cut_off:
        return f"{left.cut_off} of {left.clients} clients were cut off at the end.{said}"
    if left.unanswered:
        return f"Moves that were never answered: {left.unanswered}.{said}"
    return None


def _delays(measurement: Measurement, max_p99_ms: float | None) -> str | None:
    """Each stage is judged too, so that a long, light one cannot hide a short, heavy one."""
    if max_p99_ms is None:
        return None
    against = f"against a limit of {max_p99_ms:g} ms."
    if (p99 := measurement.measured.latency.percentile_ms(99)) is None:
        return f"No move was timed, {against}"
    if p99 > max_p99_ms:
        return f"p99 latency was {p99:g} ms, {against}"
    for number, stage in enumerate(measurement.stages, 1):
        if (p99 := stage.held.latency.percentile_ms(99) or 0) > max_p99_ms:
            return f"p99 latency was {p99:g} ms in stage {number}, {against}"
    return None


def _deaths(measurement: Measurement) -> str | None:
    consequence = "The run was stopped, and the figures are only those of the other workers."
    return " ".join([*measurement.dead_workers, consequence]) if measurement.dead_workers else None


def _errors(measurement: Measurement, max_errors: int | None) -> str | None:
    errors = measurement.counts.errors.total()
    if max_errors is None or errors <= max_errors:
        return None
    return f"Errors numbered {errors:,}, against a limit of {max_errors:,}."


def _shortfall(measured: Period, least: float | None) -> str | None:
    throughput = measured.acked / measured.seconds if measured.seconds else 0
    if least is None or throughput >= least:
        return None
    return f"Throughput was {throughput:,.2f} moves a second, against a minimum of {least:,g}."
