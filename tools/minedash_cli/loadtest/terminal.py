"""Runs a load test as the whole work of a process."""

import asyncio
import json
import signal

import typer
import uvloop
from rich.console import Console

from minedash_cli.loadtest.crowd import Crowd
from minedash_cli.loadtest.display import ProgressLine, print_verdict, summary
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.report import Report, exit_code
from minedash_cli.player.link import allow_sockets, socket_url


def run_in_terminal(plan: Plan, as_json: bool) -> int:
    try:
        socket_url(plan.url)
        allow_sockets(plan.connections)
    except (ValueError, OSError) as error:
        raise typer.BadParameter(str(error)) from None
    stderr = Console(stderr=True)
    report = uvloop.run(_run(plan, stderr))
    if as_json:
        print(json.dumps(report))
    elif report["players_raced"]:
        Console().print(summary(report))
    print_verdict(report, stderr)
    return exit_code(report)


async def _run(plan: Plan, console: Console) -> Report:
    progress = ProgressLine(console)
    crowd = Crowd(plan, progress.draw)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, crowd.interrupt)
    with progress.live:
        return await crowd.run()
