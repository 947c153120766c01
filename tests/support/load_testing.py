"""The load tester as a process, and measurements made up for its reports."""

import asyncio
import sys
from collections import Counter

from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.measuring.measurement import (
    Counts,
    Departures,
    Measurement,
    Period,
    Second,
    StageMeasurement,
)
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.result import Recording, make_result

NEW_YEAR = 1_798_761_600


async def start_command(*arguments):
    """In a process group of its own, as a shell would start it."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "minedash_cli", "loadtest", *arguments),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )


async def outcome_of(process):
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()


async def run_command(*arguments):
    return await outcome_of(await start_command(*arguments))


def histogram_of(milliseconds):
    histogram = Histogram()
    for ms in milliseconds:
        histogram.add(ms / 1000)
    return histogram


def period_of(latencies_ms, began_at=NEW_YEAR, cpu_percent=10, late_ms=1, racing_percent=90):
    return Period(
        began_at=began_at,
        seconds=10,
        player_s=100,
        racing_s=racing_percent,
        busiest_cpu_percent=cpu_percent,
        acked=len(latencies_ms),
        latency=histogram_of(latencies_ms),
        lateness=histogram_of([late_ms]),
    )


def stage_of(players, latencies_ms, errors=(), missing=0, **period):
    counts = Counts(acked=len(latencies_ms), errors=Counter(errors))
    return StageMeasurement(
        players, 1, players - missing, counts, period_of(latencies_ms, **period)
    )


def measurement_of(*stages_ms, began_at=NEW_YEAR, errors=(), rate=3):
    """A stage of eight players for each list of latencies, all answered in the first second."""
    everything = [ms for stage in stages_ms for ms in stage]
    second = Second(began_at, 8, 8, len(everything), 0, histogram_of(everything).encode())
    stages = [stage_of(8, stage, errors, began_at=began_at) for stage in stages_ms]
    return Measurement(rate, period_of(everything, began_at), stages, [second], Departures())


def result_of(measurement, name="a", thresholds=None, limit=None):
    run = {"id": name, "url": "http://127.0.0.1:8080", "server_version": "1.0.0", "workers": 1}
    run |= {"room_size": 8, "size": "hard", "mix": "race=100", "interrupted": False}
    return make_result(Recording([run], measurement), thresholds or Thresholds(), limit)
