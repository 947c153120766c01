"""Run by release 1.0: shares a race, leaves three games unfinished, and prints what it saw."""

import asyncio
import json
import sys

from minedash_cli.player import Player


async def shared_race(url):
    async with Player(url, name="Ann") as host, Player(url, "join", code=host.code) as guest:
        host.send("open_setup")
        host.send("set_options", size="easy")
        host.send("start_race")
        await asyncio.gather(host.solve(), guest.solve())
        await host.wait_phase("standings")
        host.send("share_race")
        share = (await host.expect("shared"))["share"]
        return {"share": share, "seat": host.seat, "standings": host.race["standings"]}


async def make_some_moves(player):
    await player.solve(moves=3)
    await player.play("flag", player.cells.index("."))
    return {"code": player.code, "token": player.token, "board": player.board}


async def race(url):
    async with (
        Player(url, name="Zoë") as host,
        Player(url, "join", code=host.code, name="小明") as guest,
    ):
        host.send("add_bot", level="easy")
        host.send("open_setup")
        host.send("set_options", size="medium", penalty="freeze_3")
        host.send("start_race")
        players = await asyncio.gather(make_some_moves(host), make_some_moves(guest))
        return {"players": players, "room": host.room}


async def solo(url):
    async with Player(url, game="solo") as player:
        player.send("set_options", size="medium")
        player.send("start_race")
        return await make_some_moves(player)


async def classic(url):
    async with Player(url, game="classic") as player:
        player.send("start_classic", size="medium", no_guess=True)
        await player.wait_board()
        await player.play("uncover", 136)
        return await make_some_moves(player)


async def main(url):
    games = {game.__name__: game(url) for game in (shared_race, race, solo, classic)}
    print(json.dumps(dict(zip(games, await asyncio.gather(*games.values()), strict=True))))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
