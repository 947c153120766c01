"""The figures of a whole run, and its verdict."""

from typing_extensions import TypedDict

from minedash_cli.loadtest.measuring.histogram import Percentiles
from minedash_cli.loadtest.measuring.measurement import (
    Counts,
    Measurement,
    Period,
    StageMeasurement,
)
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.verdict import Failure, bottleneck_warnings, find_failures


class Tester(TypedDict):
    cpu_percent: float
    cpu_us_per_move: float
    lateness_ms: Percentiles


class Figures(TypedDict):
    """What a stage and a whole run both have."""

    players: int
    players_raced: int
    rooms: int
    seconds: float
    moves_sent: int
    moves_acked: int
    moves_refused: int
    moves_per_second: float
    rate_achieved: float
    racing_percent: float
    races_finished: int
    reconnects: int
    reviews: int
    errors: int
    errors_by_code: dict[str, int]
    latency_ms: Percentiles
    join_ms: Percentiles
    review_ms: Percentiles
    bytes_per_player_per_second: float
    tester: Tester


class Report(Figures):
    moves_unanswered: int
    moves_lost: int
    moves_repeated: int
    rate_asked: float
    warnings: list[str]
    failures: list[Failure]


def make_report(measurement: Measurement, thresholds: Thresholds) -> Report:
    largest = max(measurement.stages, key=lambda stage: stage.players)
    periods = [measurement.measured, *(stage.held for stage in measurement.stages)]
    return Report(
        **_figures(largest, measurement.counts, measurement.measured),
        moves_unanswered=measurement.departures.unanswered,
        moves_lost=measurement.departures.lost,
        moves_repeated=measurement.departures.repeated,
        rate_asked=measurement.rate_asked,
        warnings=[warning for period in periods for warning in bottleneck_warnings(period)][:1],
        failures=find_failures(measurement, thresholds),
    )


def stage_figures(stage: StageMeasurement) -> Figures:
    return _figures(stage, stage.counts, stage.held)


def _figures(crowd: StageMeasurement, counts: Counts, period: Period) -> Figures:
    return Figures(
        players=crowd.players,
        players_raced=crowd.raced,
        rooms=crowd.rooms,
        seconds=round(period.seconds, 2),
        moves_sent=counts.sent,
        moves_acked=counts.acked,
        moves_refused=counts.refused,
        moves_per_second=_ratio(period.acked, period.seconds),
        rate_achieved=_ratio(period.acked, period.racing_s),
        racing_percent=_ratio(100 * period.racing_s, period.player_s),
        races_finished=counts.races_finished,
        reconnects=counts.reconnects,
        reviews=counts.reviews.count,
        errors=counts.errors.total(),
        errors_by_code=dict(counts.errors.most_common()),
        latency_ms=period.latency.percentiles(),
        join_ms=counts.joins.percentiles(),
        review_ms=counts.reviews.percentiles(),
        bytes_per_player_per_second=_ratio(period.received, period.player_s),
        tester=Tester(
            cpu_percent=round(period.busiest_cpu_percent, 2),
            cpu_us_per_move=_ratio(1e6 * period.cpu_s, period.acked),
            lateness_ms=period.lateness.percentiles(),
        ),
    )


def _ratio(amount: float, per: float) -> float:
    return round(amount / per, 2) if per else 0.0
