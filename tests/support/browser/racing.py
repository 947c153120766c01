"""Races run by headless players, for the screens that show other people's play."""

from contextlib import AsyncExitStack, asynccontextmanager

from minedash.board.cells import COVERED
from minedash.board.deduction import Deducer
from minedash_cli.player import Player

ODD_NAMES = ["<b>x</b>", "A&B", "Zoë", "小明"]


async def provable_mine(player):
    """Plays on until a mine can be proved, and returns its cell."""
    deducer = Deducer(player.race["width"], player.race["height"])
    while True:
        safe = deducer.safe_cells(player.cells)
        if mines := [mine for mine in deducer.mines if player.cells[mine] == COVERED]:
            return mines[0]
        await player.play("uncover", safe[0])


async def hit_a_mine(player):
    mine = await provable_mine(player)
    await player.play("uncover", mine)
    return mine


@asynccontextmanager
async def room_with(url, pages, names=("Fox", "Heron")):
    """Headless players, of whom the first hosts, and then these pages, all in setup."""
    async with AsyncExitStack() as exits:
        host = await exits.enter_async_context(Player(url, name=names[0]))
        others = [Player(url, "join", code=host.code, name=name) for name in names[1:]]
        players = [host, *[await exits.enter_async_context(other) for other in others]]
        host.send("open_setup")
        for count, page in enumerate(pages, len(players) + 1):
            await page.goto(f"/r/{host.code}")
            await host.wait_for(lambda count=count: len(host.room["seats"]) == count)
        yield players


def start(host, **options):
    host.send("set_options", **{"size": "easy"} | options)
    host.send("start_race")


def last_seat(host):
    return host.room["seats"][-1]["seat"]


async def knock_out(players):
    """Runs the first race of a knockout, in which only these move, and starts the second."""
    host = players[0]
    start(host, format="knockout")
    for player in players:
        await player.solve(moves=2)
    host.send("end_race")
    await host.wait_phase("standings")
    host.send("start_race")
    await host.wait_phase("countdown")
