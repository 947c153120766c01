"""The command line of `minedash bench`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from minedash_cli.loadtest.command import positive


def bench(
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PARTS",
            help="Any of load, capacity, alone, memory, idle, boards, densest, classic, lookahead, "
            "lookahead-load, distance, matching, growth, rooms, takeover, neighbours, crowd and "
            "soak; or all. The neighbours are ghosts, full-logs, headers, left-rooms, bots, "
            "fast-bots, reviews, first-clicks, restarts, puzzles, slow-link, renames, teams, "
            "midnight, full-day, maxmemory, shares, fsync-150, fsync-700 and flush.",
            show_default="all but soak",
        ),
    ] = None,
    players: Annotated[
        int, typer.Option(min=1, help="The usual crowd, from which the others are scaled.")
    ] = 1000,
    seconds: Annotated[
        float,
        typer.Option(callback=positive, help="The usual run, from which the others are scaled."),
    ] = 20,
    soak_minutes: Annotated[float, typer.Option(callback=positive, help="The soak's length.")] = 10,
    out: Annotated[
        Path, typer.Option(file_okay=False, help="Keeps the latest results of each part.")
    ] = Path("build/bench"),
    publish: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Measure nothing: put the kept results in this page."
        ),
    ] = None,
) -> None:
    """Measure private servers on this machine against the project's targets."""
    from minedash_cli.bench import results
    from minedash_cli.bench.findings import BenchError
    from minedash_cli.bench.rig import Rig
    from minedash_cli.bench.runner import GROUPS, PARTS, run_parts

    wanted = {name for part in parts or () for name in part.lower().replace(",", " ").split()}
    if unknown := wanted - {*PARTS, *GROUPS}:
        raise typer.BadParameter(f"{min(unknown)!r} is not one of {', '.join(PARTS | GROUPS)}.")
    if publish and wanted:
        raise typer.BadParameter("--publish measures nothing. Run the parts first.")
    wanted = wanted or PARTS.keys() - {"soak"}
    wanted |= {name for group in wanted & GROUPS.keys() for name in GROUPS[group]}
    names = [name for name in PARTS if name in wanted]
    rig = Rig(players, seconds, soak_minutes, say=partial(typer.echo, err=True))
    try:
        if publish:
            results.publish(results.load(out), publish)
        elif not run_parts(names, rig, out):
            raise typer.Exit(1)
    except (BenchError, OSError) as error:
        raise SystemExit(str(error)) from None
