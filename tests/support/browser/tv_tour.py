"""Visits every screen of a TV, and yields the name of each while it is there."""

from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.flows import heading, racers, standings
from tests.support.browser.racing import hit_a_mine
from tests.support.browser.words import words


async def tv_tour(tv, url):
    await tv.goto("/watch/BCDFG")
    await expect(tv.get_by_text(words(tv, "There is no room with that code"))).to_be_visible()
    yield "TV entry"
    async with (
        Player(url, "create", game="race", name="Ann") as host,
        Player(url, "join", code=host.code, name="Bob") as guest,
    ):
        await tv.goto(f"/watch/{host.code}")
        await expect(heading(tv)).to_have_text(words(tv, "2 players"))
        yield "TV lobby"
        host.send("open_setup")
        host.send("set_options", size="easy", penalty="freeze_10", hidden_boards=True)
        await expect(tv.get_by_text(words(tv, "boards hidden"))).to_be_visible()
        yield "TV setup"
        host.send("start_race")
        await host.solve()
        await hit_a_mine(guest)
        await expect(racers(tv).filter(has_text=words(tv, "Frozen"))).to_be_visible()
        yield "TV race"
        guest.send("pause")
        await expect(tv.get_by_text(words(tv, "by Bob"))).to_be_visible()
        yield "TV pause"
        host.send("end_race")
        await expect(standings(tv)).to_have_count(2)
        yield "TV results"
