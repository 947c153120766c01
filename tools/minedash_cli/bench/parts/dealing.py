"""How fast guess-free boards are made."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import islice, product
from statistics import fmean
from time import process_time

import numpy as np
import uvloop

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, most_mines
from minedash.bus.calls import DEAL_BUDGET_S
from minedash_boardgen.making.deal import race_boards, seek_classic_board, seek_race_board
from minedash_boardgen.steps import Steps, finish
from minedash_cli.bench.findings import BenchError, Findings, Verdict
from minedash_cli.bench.rig import Rig, private_stack
from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.player import Player

MIN_SPEED_UPS = dict.fromkeys(RACE_SHAPES, 15) | {"hard": 40}
CLASSIC_P99_MS = 200
_MEANS_IN_BUDGET = 10
"""A search takes ten times its mean less than once in 20,000."""
_SIDES = (5, 7, 10, 14, 20, 30)
_ROUNDS = 4
_GAMES_PER_CONNECTION = 25
"""At two messages a game, this stays inside a connection's burst allowance."""


def boards(rig: Rig) -> Findings:
    if not find_spec("ms_toollib"):
        raise BenchError(
            "It needs ms-toollib, a development dependency that `make bench` installs."
        )
    rig.say("Dealing boards")
    verdicts = []
    figures: dict[str, dict[str, int]] = {}
    for size, shape in RACE_SHAPES.items():
        makers = partial(_deal, race_boards(size)), partial(_lay_with_toollib, shape)
        ours, theirs = _per_cpu_second(makers, rig.seconds / 20)
        figures[size] = {"minedash": round(ours), "ms_toollib": round(theirs)}
        verdicts.append(
            Verdict(
                what=f"{size.capitalize()} boards per CPU-second",
                target=f"at least {MIN_SPEED_UPS[size]} times ms-toollib",
                measured=f"{ours / theirs:.1f} times: {ours:,.0f} against {theirs:,.0f}",
                met=ours >= MIN_SPEED_UPS[size] * theirs,
            )
        )
    return Findings(verdicts=verdicts, figures=figures)


def _deal(supply: Iterator[Layout]) -> int:
    """A few at a time, so that reading the clock costs next to nothing."""
    return sum(1 for _ in islice(supply, 100))


def _lay_with_toollib(shape: Shape) -> int:
    from ms_toollib import laymine_solvable

    row, column = divmod(random.randrange(shape.area), shape.width)
    _, solvable = laymine_solvable(shape.height, shape.width, shape.mines, row, column)
    return int(solvable)


def _per_cpu_second(makers: tuple[Callable[[], int], ...], seconds: float) -> list[float]:
    """They take turns, so that a change in the machine's speed falls on both."""
    made, used = [0] * len(makers), [0.0] * len(makers)
    for _ in range(_ROUNDS):
        for index, make in enumerate(makers):
            start = process_time()
            while (spent := process_time() - start) < seconds / _ROUNDS:
                made[index] += make()
            used[index] += spent
    return [count / spent for count, spent in zip(made, used, strict=True)]


def densest(rig: Rig) -> Findings:
    """Whether `most_mines` is honest. A corner is the first click that leads nowhere most often."""
    rig.say("Dealing the densest custom boards")
    rng, deals = np.random.default_rng(), max(round(rig.seconds / 2), 1)
    times_ms: dict[str, list[float]] = {}
    for width, height in product(_SIDES, repeat=2):
        shape = Shape(width, height, most_mines(width, height, no_guess=True))
        name = f"{width} by {height} with {shape.mines}"
        races = (seek_race_board(shape, rng) for _ in range(deals))
        corners = (seek_classic_board(shape, 0, rng) for _ in range(deals))
        times_ms[f"a race on {name}"] = list(map(_cpu_ms, races))
        times_ms[f"classic on {name}"] = list(map(_cpu_ms, corners))
    means_ms = {name: round(fmean(each)) for name, each in times_ms.items()}
    slowest = max(means_ms, key=means_ms.__getitem__)
    longest_ms, budget_ms = max(map(max, times_ms.values())), DEAL_BUDGET_S * 1000
    verdict = Verdict(
        what="Custom boards with the most mines allowed",
        target=f"each shape's mean ≤ {budget_ms / _MEANS_IN_BUDGET:.0f} ms of CPU",
        measured=f"{means_ms[slowest]} ms at worst, for {slowest}; the longest of "
        f"{deals * len(times_ms):,} deals took {longest_ms:.0f} ms",
        met=means_ms[slowest] * _MEANS_IN_BUDGET <= budget_ms,
    )
    return Findings(verdicts=[verdict], figures={"mean_ms": means_ms})


def _cpu_ms(steps: Steps[Layout]) -> float:
    start = process_time()
    finish(steps)
    return 1000 * (process_time() - start)


def classic(rig: Rig) -> Findings:
    connections = max(round(rig.seconds * 0.6), 1)
    games = connections * _GAMES_PER_CONNECTION
    rig.say(f"Opening {games} classic boards")
    with private_stack() as stack:
        waits = uvloop.run(_first_clicks(stack.url, connections)).percentiles()
    verdict = Verdict(
        what="First click of a no-guess classic game on Hard",
        target=f"p99 ≤ {CLASSIC_P99_MS} ms",
        measured=f"p50 {waits['p50']} ms, p99 {waits['p99']} ms, over {games} games",
        met=waits["p99"] is not None and waits["p99"] <= CLASSIC_P99_MS,
    )
    return Findings(verdicts=[verdict], figures={"games": games, "latency_ms": waits})


async def _first_clicks(url: str, connections: int) -> Histogram:
    waits = Histogram()
    for _ in range(connections):
        async with Player(url, game="classic") as player:
            for _ in range(_GAMES_PER_CONNECTION):
                waits.add(await _first_click(player))
    return waits


async def _first_click(player: Player) -> float:
    last = player.moves.race
    player.send("start_classic", size="hard", no_guess=True)
    await player.wait_for(lambda: player.moves.race != last and player.cells, "a new game")
    move = await player.play("uncover", random.randrange(CLASSIC_SHAPES["hard"].area))
    if move.answered_at is None or not player.cells or player.cells[move.cell] != "0":
        raise BenchError(f"The first click opened nothing ({move.refusal}).")
    return move.answered_at - move.due_at
