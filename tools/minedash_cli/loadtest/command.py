"""The command line of `minedash loadtest`."""

import math
from typing import Annotated

import typer

from minedash.board.sizes import RaceSize
from minedash.protocol.terms import MAX_SEATS, MAX_WATCHERS
from minedash_cli.loadtest.plan import RAMP_PLAYERS_PER_S, Plan


def positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise typer.BadParameter("It must be a number above 0.")
    return value


def _not_negative(value: float | None) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise typer.BadParameter("It must be a number, 0 or more.")
    return value


def loadtest(
    url: Annotated[str, typer.Argument(metavar="URL", help="The gateway's http(s) address.")],
    players: Annotated[int, typer.Option(min=1, help="How many players to simulate.")],
    room_size: Annotated[int, typer.Option(min=1, max=MAX_SEATS, help="Players a room.")] = 8,
    size: Annotated[RaceSize, typer.Option(case_sensitive=False, help="The board.")] = "hard",
    rate: Annotated[
        float,
        typer.Option(callback=positive, max=100, help="Moves a second, per player while racing."),
    ] = 3,
    seconds: Annotated[
        float, typer.Option(callback=positive, help="How long to measure, once all are racing.")
    ] = 30,
    ramp: Annotated[
        float | None,
        typer.Option(
            callback=_not_negative,
            help="Seconds over which the rooms fill.",
            show_default=f"{RAMP_PLAYERS_PER_S} connections a second",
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
    max_p99: Annotated[
        float | None,
        typer.Option(callback=positive, help="Fail if p99 latency is over so many milliseconds."),
    ] = None,
    patience: Annotated[
        float,
        typer.Option(
            callback=positive, help="Seconds to wait for the first races and the last answers."
        ),
    ] = 15,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play real races against a server of your own, and report latency and lost moves.

    Exits 1 for a lost move, 3 for an unreachable gateway and 4 for a missed --max-p99.
    """
    from minedash_cli.loadtest.terminal import run_in_terminal

    if min(room_size, players) + bots > MAX_SEATS:
        raise typer.BadParameter(f"A room seats {MAX_SEATS}, bots included.", param_hint="--bots")
    plan = Plan(
        url,
        players,
        room_size=room_size,
        size=size,
        rate=rate,
        seconds=seconds,
        ramp_s=ramp,
        watchers=watchers,
        bots=bots,
        churn=churn,
        lookahead=lookahead,
        max_p99_ms=max_p99,
        patience_s=patience,
    )
    raise typer.Exit(run_in_terminal(plan, as_json))
