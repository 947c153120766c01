"""Neighbours that keep boardgen busy, while somebody else wants to be served."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from statistics import quantiles
from time import monotonic

from minedash.board.sizes import CLASSIC_SHAPES, MAX_SIDE, most_mines
from minedash.protocol.review import LESSONS
from minedash.rules.model.room import Room
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.timed_get import timed_get
from minedash_cli.bench.neighbours.visitor import Visitor
from minedash_cli.bench.stored_rooms import played_room

SERVED_WITHIN_MS = 1000
PUZZLE_MS = 100
_SOCKETS = 8
_PUZZLE_ASKERS, _PUZZLES_PER_S = 4, 50
_USUAL_RATE = 14
"""It allows for two messages a request, as a socket may send 30 a second."""
_RESTARTS_PER_S = 28
"""Just inside what a socket may send."""
_DENSEST: dict[str, object] = {
    "size": "custom",
    "width": MAX_SIDE,
    "height": MAX_SIDE,
    "mines": most_mines(MAX_SIDE, MAX_SIDE, no_guess=True),
}
_ORDINARY = {"size": "custom", "width": 12, "height": 12, "mines": 24}

Request = Callable[[Visitor], Awaitable[float | None]]
"""Gives the seconds that it waited, or None if it was refused."""


async def reviews(scene: Scene) -> Outcome:
    theirs, ours = played_room(_SOCKETS), played_room(_SOCKETS)
    await scene.start(theirs, ours)
    url = await scene.one_address()
    sockets = [await scene.rejoin(url, theirs, racer) for racer in range(_SOCKETS)]
    return await _compete(scene, sockets, _review, ours)


async def first_clicks(scene: Scene) -> Outcome:
    await scene.start(ours := played_room(_SOCKETS))
    url = await scene.one_address()
    sockets = [await scene.enter(url, game="classic") for _ in range(_SOCKETS)]
    return await _compete(scene, sockets, _first_click, ours)


async def restarts(scene: Scene) -> Outcome:
    """Half want a board that is slow to make, and half the stock that is slowest to refill."""
    await scene.start(ours := played_room(_SOCKETS))
    url = await scene.one_address()
    choices: list[dict[str, object]] = [_DENSEST, {"size": "expert"}] * _SOCKETS
    sockets = [await _play_solo(scene, url, **choice) for choice in choices]
    return await _compete(scene, sockets, _restart, ours, _RESTARTS_PER_S)


async def puzzles(scene: Scene) -> Outcome:
    """One address asks for puzzles and keeps the worker busy too, while others want puzzles."""
    await scene.start(theirs := played_room(_SOCKETS))
    url, others = await scene.one_address(), await scene.many_addresses()
    sockets = [await scene.rejoin(url, theirs, racer) for racer in range(_SOCKETS)]
    waits_ms: dict[str, list[float]] = {url: [], others: []}
    refused: Counter[str] = Counter()

    async def ask(origin: str) -> None:
        answer, waited_ms = await timed_get(f"{origin}/api/puzzles/{random.choice(LESSONS)}", {})
        waits_ms[origin].append(waited_ms)
        refused[origin] += "steps" not in answer

    async with scene.bystanders():
        await asyncio.gather(
            scene.keep_doing((partial(_review, each) for each in sockets), _USUAL_RATE),
            scene.keep_doing([partial(ask, url)] * _PUZZLE_ASKERS, 1000),
            scene.keep_doing([partial(ask, others)], _PUZZLES_PER_S),
        )
    cuts = quantiles(waits_ms[others], n=100)
    p50, p99, served = round(cuts[49], 1), round(cuts[98], 1), len(waits_ms[url]) - refused[url]
    return Outcome(
        f"{served:,} served; other addresses' took {p50} ms at p50 and {p99} ms at p99",
        met=not refused[others] and p99 < PUZZLE_MS,
        figures={"served": served, "p50_ms": p50, "p99_ms": p99},
    )


async def _compete(
    scene: Scene,
    sockets: Iterable[Visitor],
    heavy: Request,
    played: Room,
    rate: float = _USUAL_RATE,
) -> Outcome:
    url = await scene.one_address()
    others: dict[str, tuple[Request, Visitor]] = {
        "first_click": (_first_click, await scene.enter(url, game="classic")),
        "review": (_review, await scene.rejoin(url, played)),
        "expert_deal": (_restart, await _play_solo(scene, url, size="expert")),
        "custom_deal": (_restart, await _play_solo(scene, url, **_ORDINARY)),
    }
    waits: dict[str, list[float]] = {name: [] for name in ("neighbour", *others)}
    refused: Counter[str] = Counter()

    async def time(name: str, request: Request, visitor: Visitor) -> None:
        if (waited_s := await request(visitor)) is None:
            refused[name] += 1
        else:
            waits[name].append(waited_s)

    async with scene.bystanders():
        await asyncio.gather(
            scene.keep_doing((partial(time, "neighbour", heavy, each) for each in sockets), rate),
            scene.keep_doing((partial(time, name, *each) for name, each in others.items()), 1),
        )
    longest_ms = {name: round(1000 * max(waits[name], default=0)) for name in others}
    served, others_refused = len(waits["neighbour"]), sum(refused[name] for name in others)
    times = ", ".join(f"{name.replace('_', ' ')} {ms} ms" for name, ms in longest_ms.items())
    return Outcome(
        f"{served:,} served; another address's slowest {times}, with {others_refused} refused",
        met=served > 0 and not others_refused and max(longest_ms.values()) < SERVED_WITHIN_MS,
        figures={
            "served": served,
            **{f"{name}_ms": ms for name, ms in longest_ms.items()},
            "refused": refused,
        },
    )


async def _play_solo(scene: Scene, url: str, **choice: object) -> Visitor:
    visitor = await scene.enter(url, game="solo")
    visitor.send("set_options", **choice)
    visitor.send("start_race")
    await visitor.wait_board()
    return visitor


async def _restart(visitor: Visitor) -> float | None:
    asked_at, last = monotonic(), visitor.moves.race
    visitor.replies.clear()
    visitor.send("restart")
    await visitor.wait_for(lambda: visitor.moves.race != last or visitor.replies, "a new board")
    return None if visitor.replies else monotonic() - asked_at


async def _review(visitor: Visitor) -> float | None:
    assert visitor.race
    asked_at, racer = monotonic(), random.choice(visitor.race["racers"])
    answer = await visitor.ask("get_review", seat=racer["seat"])
    return monotonic() - asked_at if answer["type"] == "review" else None


async def _first_click(visitor: Visitor) -> float | None:
    if (await visitor.ask("start_classic", size="hard", no_guess=True))["type"] == "error":
        return None
    move = await visitor.play("uncover", random.randrange(CLASSIC_SHAPES["hard"].area))
    opened = visitor.cells and visitor.cells[move.cell] == "0"
    return move.answered_at - move.due_at if opened and move.answered_at else None
