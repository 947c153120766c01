"""The command line of `minedash loadtest` and `minedash loadtest-merge`."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from minedash.board.sizes import RaceSize
from minedash.protocol.terms import MAX_SEATS, MAX_WATCHERS
from minedash_cli.loadtest.mix import RACES, parse_mix
from minedash_cli.loadtest.plan import RAMP_CONNECTIONS_PER_S, Plan, Stage, Thresholds, parse_stages

T = TypeVar("T")

SEARCH_CEILING = 10_000
_MOST_WORKERS = 256


def positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise typer.BadParameter("It must be a number above 0.")
    return value


def _not_negative(value: float | None) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise typer.BadParameter("It must be a number, 0 or more.")
    return value


def _writable(path: Path | None) -> Path | None:
    """Found out now, and not after the run."""
    if path and not (path.exists() or (path.parent.is_dir() and os.access(path.parent, os.W_OK))):
        raise typer.BadParameter(f"{path.parent} is not a directory that can be written to.")
    return path


_THRESHOLDS, _OUTPUT = "Thresholds", "Output"

_MaxP99 = Annotated[
    float | None,
    typer.Option(
        callback=positive,
        help="Fail if p99 latency is over so many milliseconds.",
        rich_help_panel=_THRESHOLDS,
    ),
]
_MaxErrors = Annotated[
    int | None,
    typer.Option(min=0, help="Fail if the server sends more errors.", rich_help_panel=_THRESHOLDS),
]
_MinThroughput = Annotated[
    float | None,
    typer.Option(
        callback=positive,
        help="Fail if fewer moves a second are acknowledged, in all.",
        rich_help_panel=_THRESHOLDS,
    ),
]
_Json = Annotated[
    bool, typer.Option("--json", help="Print one JSON object.", rich_help_panel=_OUTPUT)
]
_Html = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        dir_okay=False,
        writable=True,
        readable=False,
        callback=_writable,
        help="Also write a self-contained report, with charts.",
        rich_help_panel=_OUTPUT,
    ),
]


def loadtest(
    url: Annotated[str, typer.Argument(metavar="URL", help="The gateway's http(s) address.")],
    players: Annotated[
        int | None, typer.Option(min=1, help="How many players to simulate.")
    ] = None,
    stages: Annotated[
        str | None,
        typer.Option(
            metavar="PLAYERS:SECONDS,…",
            help="Such as 200:30,1000:60,0:10, in place of --players and --seconds.",
        ),
    ] = None,
    find_limit: Annotated[
        bool,
        typer.Option(
            "--find-limit",
            help="Search for the most players that meet --max-p99, "
            f"up to --players or else {SEARCH_CEILING:,}.",
        ),
    ] = False,
    workers: Annotated[
        int, typer.Option(min=1, max=_MOST_WORKERS, help="Processes to share the players among.")
    ] = 1,
    mix: Annotated[
        str,
        typer.Option(
            metavar="SHARES",
            help="'typical', or shares of race, teams, solo and daily, with the percentages "
            "who ask for reviews and lookahead: race=70,solo=30,reviews=20.",
        ),
    ] = str(RACES),
    room_size: Annotated[int, typer.Option(min=1, max=MAX_SEATS, help="Players a room.")] = 8,
    size: Annotated[RaceSize, typer.Option(case_sensitive=False, help="The board.")] = "hard",
    rate: Annotated[
        float,
        typer.Option(callback=positive, max=100, help="Moves a second, per player while racing."),
    ] = 3,
    seconds: Annotated[
        float | None,
        typer.Option(
            callback=positive,
            help="How long to measure, once all are racing.",
            show_default=f"{Plan.seconds:g}",
        ),
    ] = None,
    ramp: Annotated[
        float | None,
        typer.Option(
            callback=_not_negative,
            help="Seconds over which the rooms fill or empty, before each stage.",
            show_default=f"{RAMP_CONNECTIONS_PER_S} connections a second",
        ),
    ] = None,
    watchers: Annotated[int, typer.Option(min=0, max=MAX_WATCHERS, help="Watchers a room.")] = 0,
    bots: Annotated[int, typer.Option(min=0, help="Bots a room, beside its players.")] = 0,
    churn: Annotated[
        float,
        typer.Option(
            callback=_not_negative, max=10_000, help="Connections to cut each second, in all."
        ),
    ] = 0,
    lookahead: Annotated[
        bool, typer.Option("--lookahead", help="Ask for numbers ahead, as distant browsers do.")
    ] = False,
    patience: Annotated[
        float,
        typer.Option(
            callback=positive, help="Seconds to wait for the first races and the last answers."
        ),
    ] = 15,
    max_p99: _MaxP99 = None,
    max_errors: _MaxErrors = None,
    min_throughput: _MinThroughput = None,
    as_json: _Json = False,
    html: _Html = None,
) -> None:
    """Play real races against a server of your own, and report latency and lost moves.

    Exits 1 for a lost move, 3 for an unreachable gateway, 4 for a missed --max-p99,
    5 for a dead worker, 6 for a missed --max-errors and 7 for a missed --min-throughput.
    """
    from minedash_cli.loadtest.terminal import Output, run_in_terminal

    thresholds = Thresholds(max_p99, max_errors, min_throughput)
    if find_limit:
        _check_search(stages, thresholds)
        schedule, players = None, players or SEARCH_CEILING
    else:
        schedule = _schedule(stages, players, seconds)
        players = max(stage.players for stage in schedule)
    if min(room_size, players) + bots > MAX_SEATS:
        raise typer.BadParameter(f"A room seats {MAX_SEATS}, bots included.", param_hint="--bots")
    games = _parsed(parse_mix, mix, "--mix")
    plan = Plan(
        url,
        players,
        room_size=room_size,
        size=size,
        rate=rate,
        seconds=seconds or Plan.seconds,
        ramp_s=ramp,
        watchers=watchers,
        bots=bots,
        churn=churn,
        patience_s=patience,
        mix=games.with_lookahead_for_all() if lookahead else games,
    )
    raise typer.Exit(run_in_terminal(plan, schedule, workers, thresholds, Output(as_json, html)))


def loadtest_merge(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE…", help="What `loadtest --json` printed.")
    ],
    max_p99: _MaxP99 = None,
    max_errors: _MaxErrors = None,
    min_throughput: _MinThroughput = None,
    as_json: _Json = False,
    html: _Html = None,
) -> None:
    """Merge the results of load tests that ran side by side, with exact percentiles.

    It reports and exits as `loadtest` does.
    """
    from minedash_cli.loadtest.terminal import Output, merge_in_terminal

    thresholds = Thresholds(max_p99, max_errors, min_throughput)
    raise typer.Exit(merge_in_terminal(files, thresholds, Output(as_json, html)))


def _schedule(stages: str | None, players: int | None, seconds: float | None) -> list[Stage]:
    if stages is None:
        if not players:
            raise typer.BadParameter("Give --players, --stages or --find-limit.")
        return [Stage(players, seconds or Plan.seconds)]
    if players or seconds:
        raise typer.BadParameter("--stages takes the place of --players and --seconds.")
    return _parsed(parse_stages, stages, "--stages")


def _check_search(stages: str | None, thresholds: Thresholds) -> None:
    if stages is not None:
        raise typer.BadParameter("--find-limit chooses its own stages, so leave out --stages.")
    if not thresholds.max_p99_ms:
        raise typer.BadParameter("--find-limit needs --max-p99, the latency to stay within.")
    if thresholds.min_throughput:
        raise typer.BadParameter("--find-limit varies the load, so leave out --min-throughput.")


def _parsed(parse: Callable[[str], T], text: str, option: str) -> T:
    try:
        return parse(text)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None
