"""All that a load test found, as sums and histograms, from which every figure is worked out.

Unlike rates and percentiles, these add up exactly. So workers and machines merge alike.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import reduce
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator

from minedash_cli.loadtest.measuring.histogram import Histogram

T = TypeVar("T")

KEPT_FINDINGS = 5


def _check_histogram(text: str) -> str:
    Histogram.decode(text)
    return text


Count = Annotated[int, Field(ge=0, lt=2**63)]
Amount = Annotated[float, Field(ge=0, lt=2**63)]
UnixTime = Annotated[float, Field(ge=0, lt=2**33)]
Durations = Annotated[
    Histogram, PlainValidator(Histogram.decode), PlainSerializer(Histogram.encode)
]


@dataclass
class Counts:
    """What happened from the start of one stage's ramp to that of the next."""

    sent: Count = 0
    acked: Count = 0
    refused: Count = 0
    races_finished: Count = 0
    reconnects: Count = 0
    errors: Counter[str] = field(default_factory=Counter)
    joins: Durations = field(default_factory=Histogram)
    reviews: Durations = field(default_factory=Histogram)


@dataclass
class Period:
    """A stretch of time that was measured."""

    began_at: UnixTime = 0
    """0 if it never began."""
    seconds: Amount = 0
    player_s: Amount = 0
    racing_s: Amount = 0
    cpu_s: Amount = 0
    busiest_cpu_percent: Amount = 0
    received: Amount = 0
    acked: Amount = 0
    """Moves that were both due and acknowledged in it."""
    latency: Durations = field(default_factory=Histogram)
    """Of the moves that were due in it, whenever they were answered."""
    lateness: Durations = field(default_factory=Histogram)


@dataclass
class StageMeasurement:
    players: Count
    rooms: Count
    raced: Count = 0
    counts: Counts = field(default_factory=Counts)
    held: Period = field(default_factory=Period)


@dataclass
class Second:
    at: Annotated[int, Field(ge=0, lt=2**33)]
    """Unix time, by which the series of several machines line up."""
    players: Count
    racing: Count
    acked: Count
    errors: Count
    latency: Annotated[str, AfterValidator(_check_histogram)]
    """Of the moves answered in it. Encoded, because a long run has many."""


@dataclass
class Departures:
    """What the clients had to tell as they left."""

    clients: Count = 0
    cut_off: Count = 0
    unanswered: Count = 0
    lost: Count = 0
    repeated: Count = 0
    findings: list[str] = field(default_factory=list)
    refusal: str = ""
    """The words of an error, if possible from a client that was cut off."""
    link_failure: str = ""


@dataclass
class Measurement:
    rate_asked: Amount
    measured: Period
    """From the first stage's hold to the end of the last, with the ramps between."""
    stages: Annotated[list[StageMeasurement], Field(min_length=1)]
    series: Annotated[list[Second], Field(min_length=1)]
    departures: Departures
    dead_workers: list[str] = field(default_factory=list)

    @property
    def counts(self) -> Counts:
        return add_up([stage.counts for stage in self.stages])


def merge(parts: Sequence[Measurement]) -> Measurement:
    """Of crowds that ran side by side, at the same rate and through as many stages."""
    return add_up(
        parts,
        rate_asked=parts[0].rate_asked,
        measured=_merge_periods([part.measured for part in parts]),
        stages=[merge_stages(same) for same in zip(*(p.stages for p in parts), strict=True)],
        series=_merge_series([second for part in parts for second in part.series]),
        departures=_merge_departures([part.departures for part in parts]),
    )


def merge_stages(parts: Sequence[StageMeasurement]) -> StageMeasurement:
    return add_up(
        parts,
        counts=add_up([part.counts for part in parts]),
        held=_merge_periods([part.held for part in parts]),
    )


def merge_seconds(parts: Sequence[Second]) -> Second:
    latency = sum((Histogram.decode(part.latency) for part in parts), Histogram())
    return add_up(parts, at=parts[0].at, latency=latency.encode())


def add_up(parts: Sequence[T], **given: Any) -> T:
    """A dataclass like the parts, whose fields are the sums of theirs unless they are given."""
    kind: Any = type(parts[0])
    sums = {
        each.name: reduce(operator.add, (getattr(part, each.name) for part in parts))
        for each in fields(kind)
        if each.name not in given
    }
    whole: T = kind(**sums, **given)
    return whole


def _merge_periods(parts: Sequence[Period]) -> Period:
    return add_up(
        parts,
        began_at=min((part.began_at for part in parts if part.began_at), default=0),
        seconds=max(part.seconds for part in parts),
        busiest_cpu_percent=max(part.busiest_cpu_percent for part in parts),
    )


def _merge_series(seconds: Sequence[Second]) -> list[Second]:
    by_time = defaultdict(list)
    for second in seconds:
        by_time[second.at].append(second)
    return [merge_seconds(by_time[at]) for at in sorted(by_time)]


def _merge_departures(parts: Sequence[Departures]) -> Departures:
    worst_first = sorted(parts, key=lambda part: -part.cut_off)
    return add_up(
        parts,
        findings=[finding for part in parts for finding in part.findings][:KEPT_FINDINGS],
        refusal=next((part.refusal for part in worst_first if part.refusal), ""),
        link_failure=next((part.link_failure for part in parts if part.link_failure), ""),
    )
