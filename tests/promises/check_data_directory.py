"""A data directory that release 1.0 has just written opens whole, and its games go on."""

import asyncio

import httpx
import pytest

from minedash_cli.player import Player
from tests.promises.shapes import values_changed

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(600)]


def rejoin(site, was):
    return Player(site.url, "rejoin", code=was["code"], token=was["token"], take_over=True)


def lasting_part(board):
    """A save is encrypted anew each time."""
    return {name: value for name, value in board.items() if name != "save"}


async def finish(player, was):
    await player.wait_board()
    assert values_changed(lasting_part(was["board"]), player.board) == {}
    await player.solve()
    assert (player.board["status"], player.audit.findings) == ("cleared", [])


def percent_of(seat, player):
    return next(racer["percent"] for racer in player.race["racers"] if racer["seat"] == seat)


async def finish_the_race(site, race):
    first, second = race["players"]
    async with rejoin(site, first) as host, rejoin(site, second) as guest:
        await asyncio.gather(finish(host, first), finish(guest, second))
        kept = {name: race["room"][name] for name in ("code", "host", "options", "seats")}
        assert values_changed(kept, host.room) == {}
        (bot,) = (racer for racer in host.race["racers"] if racer["kind"] == "bot")
        was = bot["percent"]
        await host.wait_for(lambda: percent_of(bot["seat"], host) > was, "the bot to move", 60)
        host.send("end_race")
        await host.wait_phase("standings")
        assert [standing["seat"] for standing in host.race["standings"]][2:] == [bot["seat"]]
        host.send("get_review", seat=host.seat)
        assert len((await host.expect("review"))["steps"]) == host.board["taps"]


async def finish_in_its_room_and_from_its_save(site, was):
    async with rejoin(site, was) as player:
        await finish(player, was)
    async with Player(site.url, "restore", save=was["board"]["save"]) as player:
        assert await player.wait_board() == was["board"]["cells"]
        await player.solve()
        assert player.board["status"] == "cleared"


def read_share(site, shared):
    url = f"{site.url}/api/shares/{shared['share']}"
    paths = (url, f"{url}/reviews/{shared['seat']}")
    race, review = (httpx.get(path, trust_env=False).raise_for_status().json() for path in paths)
    # The words of a review are worked out when it is asked for. Its moves are what was stored.
    moves = [{name: step[name] for name in ("action", "cell", "at_ms")} for step in review["steps"]]
    return {"race": race, "moves": moves}


async def test_a_race_a_share_and_saved_games_open_whole_and_are_played_on(release, site):
    left = await release.play_and_leave(site.url)
    shared = read_share(site, left["shared_race"])
    await site.upgrade()

    await finish_the_race(site, left["race"])
    await finish_in_its_room_and_from_its_save(site, left["solo"])
    await finish_in_its_room_and_from_its_save(site, left["classic"])
    assert values_changed(shared, read_share(site, left["shared_race"])) == {}
    async with Player(site.url, "challenge", share=left["shared_race"]["share"]) as visitor:
        await visitor.solve()
        assert (visitor.board["status"], len(visitor.race["racers"])) == ("cleared", 3)
