"""Runs a load test, or a merge, as the whole work of a process."""

import asyncio
import json
import math
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typer
import uvloop
from rich.console import Console

from minedash_cli.loadtest.limit import Limit
from minedash_cli.loadtest.measuring.measurement import Measurement
from minedash_cli.loadtest.plan import Plan, Stage, Thresholds
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.loadtest.reporting.display import (
    ProgressLine,
    print_failure,
    print_summary,
    print_verdict,
)
from minedash_cli.loadtest.reporting.merging import MergeError, merge_files
from minedash_cli.loadtest.reporting.page import render_page
from minedash_cli.loadtest.reporting.result import Recording, Result, Run, make_result
from minedash_cli.loadtest.reporting.verdict import EXIT_CODES, exit_code
from minedash_cli.loadtest.schedule import Load, find_limit, run_stages
from minedash_cli.loadtest.server_info import public_address, server_version
from minedash_cli.loadtest.workers.pool import STOP_SIGNALS, WorkerPool, WorkersDiedError
from minedash_cli.player.link import allow_sockets

USAGE_ERROR = 2
_REFRESH_S = 1.0


class Output(NamedTuple):
    as_json: bool
    html: Path | None


def run_in_terminal(
    plan: Plan, stages: Sequence[Stage] | None, workers: int, thresholds: Thresholds, output: Output
) -> int:
    """Without stages, it searches for the limit."""
    try:
        url = public_address(plan.url)
        # The workers inherit the limit. Rooms are not split, so one may have a room more.
        uneven_by = plan.room_size + plan.watchers
        allow_sockets(min(math.ceil(plan.connections / workers) + uneven_by, plan.connections))
    except (ValueError, OSError) as error:
        raise typer.BadParameter(str(error)) from None
    version, stderr = server_version(plan.url), Console(stderr=True)
    load = Crowd(plan) if workers == 1 else WorkerPool(plan, workers)
    try:
        measurement, limit, interrupted = uvloop.run(_run(load, stages, thresholds, stderr))
    except WorkersDiedError as error:
        print_failure(f"{error} No worker is left, so there is no report.", stderr)
        return EXIT_CODES["worker"]
    run = Run(
        id=secrets.token_hex(8),
        url=url,
        server_version=version,
        workers=workers,
        room_size=plan.room_size,
        size=plan.size,
        mix=str(plan.mix),
        interrupted=interrupted,
    )
    result = make_result(Recording([run], measurement), thresholds, limit)
    return _publish(result, thresholds, output)


def merge_in_terminal(paths: Sequence[Path], thresholds: Thresholds, output: Output) -> int:
    try:
        return _publish(merge_files(paths, thresholds), thresholds, output)
    except MergeError as error:
        print_failure(str(error), Console(stderr=True))
        return USAGE_ERROR


async def _run(
    load: Load, stages: Sequence[Stage] | None, thresholds: Thresholds, console: Console
) -> tuple[Measurement, Limit | None, bool]:
    progress, limit = ProgressLine(console), None
    for number in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, load.interrupt)
    drawing = asyncio.create_task(_keep_drawing(progress, load))
    try:
        with progress.live:
            async with load.running():
                if stages:
                    await run_stages(load, stages, progress.announce)
                else:
                    limit = await find_limit(
                        load,
                        thresholds,
                        progress.announce,
                        lambda stage: progress.print_trial(stage, thresholds),
                    )
                interrupted = load.interrupted
                progress.announce("Finishing", None)
                return await load.finish(), limit, interrupted
    finally:
        drawing.cancel()


async def _keep_drawing(progress: ProgressLine, load: Load) -> None:
    while True:
        await asyncio.sleep(_REFRESH_S)
        if second := load.latest_second:
            progress.draw(second)


def _publish(result: Result, thresholds: Thresholds, output: Output) -> int:
    stderr = Console(stderr=True)
    if output.as_json:
        print(json.dumps(result))
    elif result["players_raced"]:
        print_summary(result, Console())
    print_verdict(result, stderr)
    code = exit_code(result["failures"])
    if output.html:
        try:
            output.html.write_text(render_page(result, thresholds), encoding="utf-8")
        except OSError as error:
            print_failure(f"{output.html} cannot be written: {error.strerror}.", stderr)
            return code or USAGE_ERROR
    return code
