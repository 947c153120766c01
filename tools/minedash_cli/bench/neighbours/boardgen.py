"""Neighbours that keep boardgen busy, while somebody else wants a first click and a review."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

from minedash.board.sizes import CLASSIC_SHAPES
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.visitor import Visitor
from minedash_cli.bench.stored_rooms import played_room

SERVED_WITHIN_MS = 1000
_SOCKETS = 8

Request = Callable[[Visitor], Awaitable[float | None]]
"""Gives the seconds that it waited, or None if it was refused."""


async def reviews(scene: Scene) -> Outcome:
    theirs, ours = played_room(_SOCKETS), played_room(_SOCKETS)
    await scene.start(theirs, ours)
    url = await scene.one_address()
    sockets = [await scene.rejoin(url, theirs, racer) for racer in range(_SOCKETS)]
    reviewer = await scene.rejoin(await scene.one_address(), ours)
    return await _compete(scene, sockets, _review, reviewer)


async def first_clicks(scene: Scene) -> Outcome:
    await scene.start(ours := played_room(_SOCKETS))
    url = await scene.one_address()
    sockets = [await scene.enter(url, game="classic") for _ in range(_SOCKETS)]
    reviewer = await scene.rejoin(await scene.one_address(), ours)
    return await _compete(scene, sockets, _first_click, reviewer)


async def _compete(
    scene: Scene, sockets: list[Visitor], heavy: Request, reviewer: Visitor
) -> Outcome:
    starter = await scene.enter(await scene.one_address(), game="classic")
    waits: dict[str, list[float]] = {"neighbour": [], "first_click": [], "review": []}
    refused: Counter[str] = Counter()

    async def time(name: str, request: Request, visitor: Visitor) -> None:
        if (waited_s := await request(visitor)) is None:
            refused[name] += 1
        else:
            waits[name].append(waited_s)

    others = (
        partial(time, "first_click", _first_click, starter),
        partial(time, "review", _review, reviewer),
    )
    async with scene.bystanders():
        await asyncio.gather(
            # A start and its click are two messages, and a socket may send 30 a second.
            scene.keep_doing(
                (partial(time, "neighbour", heavy, each) for each in sockets), rate=14
            ),
            scene.keep_doing(others, rate=1),
        )
    click_ms, review_ms = (
        round(1000 * max(waits[n], default=0)) for n in ("first_click", "review")
    )
    served, others_refused = len(waits["neighbour"]), refused["first_click"] + refused["review"]
    return Outcome(
        f"{served:,} served; another address's first clicks took {click_ms} ms at most and its "
        f"reviews {review_ms} ms, with {others_refused} refused",
        met=served > 0 and not others_refused and max(click_ms, review_ms) < SERVED_WITHIN_MS,
        figures={
            "served": served,
            "first_click_ms": click_ms,
            "review_ms": review_ms,
            "refused": refused,
        },
    )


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
