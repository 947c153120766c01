"""Runs the chosen parts one after another, saving as it goes."""

import shlex
import sys
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from rich.console import Console

from minedash.protocol.errors import RefusalError
from minedash_cli.bench import results
from minedash_cli.bench.findings import BenchError, Findings, Part
from minedash_cli.bench.matching.wins import matching
from minedash_cli.bench.neighbours.catalogue import NEIGHBOURS
from minedash_cli.bench.parts import (
    dealing,
    distance,
    lookahead,
    overload,
    racing,
    resting,
    soak,
    takeover,
)
from minedash_cli.bench.rig import Rig
from minedash_cli.bench.tables import as_rich, distinct_runs, titled_tables
from minedash_cli.launcher import LaunchError

PARTS: dict[str, Callable[[Rig], Findings]] = {
    "load": racing.load,
    "capacity": racing.capacity,
    "alone": racing.alone,
    "memory": resting.memory,
    "idle": resting.idle,
    "boards": dealing.boards,
    "densest": dealing.densest,
    "classic": dealing.classic,
    "lookahead": lookahead.cost,
    "lookahead-load": racing.with_lookahead,
    "distance": distance.distance,
    "matching": matching,
    "growth": racing.growth,
    "rooms": racing.rooms,
    "takeover": takeover.takeover,
    **{name: neighbour.measure for name, neighbour in NEIGHBOURS.items()},
    "crowd": overload.crowd,
    "soak": soak.soak,
}
GROUPS = {"neighbours": NEIGHBOURS.keys(), "all": PARTS.keys()}


def run_parts(names: Sequence[str], rig: Rig, directory: Path) -> bool:
    """Whether every part could be measured. A missed target is a result, not a failure."""
    directory.mkdir(parents=True, exist_ok=True)
    saved, fresh = results.load(directory), {}
    for name in names:
        try:
            findings = PARTS[name](rig)
        except (BenchError, LaunchError, RefusalError, OSError) as error:
            rig.say(f"Could not measure {name}: {error}")
            saved.pop(name, None)
        else:
            saved[name] = fresh[name] = Part(
                **findings,
                command=shlex.join(["minedash", *sys.argv[1:]]),
                date=date.today().isoformat(),
                machine=results.describe_machine(),
            )
        results.save({name: saved[name] for name in PARTS if name in saved}, directory)
    if fresh:
        _show(fresh, rig.say)
        rig.say(f"The results are in {directory}")
    return len(fresh) == len(names)


def _show(parts: dict[str, Part], say: Callable[[str], None]) -> None:
    console = Console()
    for title, rows in titled_tables(parts).items():
        console.print(as_rich(title, rows))
    for run in distinct_runs(parts):
        report = run["report"]
        for note in [failure["message"] for failure in report["failures"]] + report["warnings"]:
            say(f"At {report['players']:,} players: {note}")
