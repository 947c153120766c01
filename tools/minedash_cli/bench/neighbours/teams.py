"""A neighbour whose every move goes to its teammates too."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from minedash.board.cells import COVERED
from minedash.protocol.terms import MAX_SEATS
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.visitor import Visitor

MOVES_PER_S = 28


async def shared_boards(scene: Scene) -> Outcome:
    """The largest team, and the largest of those that hear of each move at once."""
    await scene.start()
    url = await scene.one_address()
    rooms = await asyncio.gather(_race(scene, url, MAX_SEATS, 1), _race(scene, url, 16, 4))
    players = [player for room in rooms for player in room]

    async def toggle_flag(player: Visitor, cell: int) -> None:
        assert player.cells
        await player.play("flag" if player.cells[cell] == COVERED else "unmark", cell)

    actions: list[Callable[[], Awaitable[None]]] = []
    for room in rooms:
        covered = [cell for cell, shown in enumerate(room[0].cells or "") if shown == COVERED]
        actions += (partial(toggle_flag, *each) for each in zip(room, covered, strict=False))
    async with scene.bystanders():
        await scene.keep_doing(actions, MOVES_PER_S)
    rate = round(sum(player.board["taps"] for player in players if player.board) / scene.seconds)
    lost = sum(player.audit.lost for player in players)
    return Outcome(
        f"they made {rate:,} moves a second, and lost {lost}",
        met=rate > len(players) and not lost,
        figures={"moves_per_second": rate, "lost": lost},
    )


async def _race(scene: Scene, url: str, seats: int, teams: int) -> list[Visitor]:
    host = await scene.enter(url)
    players = [host] + [await scene.enter(url, "join", code=host.code) for _ in range(seats - 1)]
    for player in players:
        player.send("set_lookahead", on=True)
    host.send("set_options", teams=teams)
    await host.start_race("expert")
    await asyncio.gather(*(player.wait_board() for player in players))
    return players
