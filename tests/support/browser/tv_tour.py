"""Visits every screen of a TV, and yields the name of each while it is there."""

from playwright.async_api import expect

from tests.support.browser.flows import button, heading, list_items, main_text, racers, standings
from tests.support.browser.racing import hit_a_mine, room_with, start
from tests.support.browser.words import words


async def tv_tour(tv, url):
    for part in (_entry(tv), _hidden_race(tv, url), _knockout_of_teams(tv, url)):
        async for name in part:
            yield name


async def _entry(tv):
    await tv.goto("/watch/BCDFG")
    await expect(main_text(tv, "There is no room with that code")).to_be_visible()
    yield "entry"
    await button(tv, "Language").click()
    yield "languages"


async def _hidden_race(tv, url):
    async with room_with(url, [], ["Ann", "Bob"]) as (host, guest):
        host.send("open_lobby")
        host.send("add_bot", level="medium")
        await tv.goto(f"/watch/{host.code}")
        await expect(heading(tv)).to_have_text(words(tv, "3 players"))
        yield "lobby"
        host.send("open_setup")
        host.send("set_options", size="easy", penalty="freeze_10", hidden_boards=True)
        await expect(main_text(tv, "boards hidden")).to_be_visible()
        yield "setup"
        host.send("start_race")
        await host.solve()
        await hit_a_mine(guest)
        await expect(racers(tv).filter(has_text=words(tv, "Frozen"))).to_be_visible()
        yield "lanes"
        guest.send("pause")
        await expect(main_text(tv, "by Bob")).to_be_visible()
        yield "pause"
        host.send("end_race")
        await expect(standings(tv)).to_have_count(3)
        yield "results"


async def _knockout_of_teams(tv, url):
    async with room_with(url, [], ["Ann", "Bob", "Cat", "Dan", "Eve"]) as (host, guest, *_):
        host.send("set_options", teams=4, format="knockout", closing_s=60, penalty="freeze_10")
        await tv.goto(f"/watch/{host.code}")
        await expect(main_text(tv, "Gold team")).to_be_visible()
        yield "teams"
        await _until_closing_time(tv, host, guest, hidden_boards=False)
        yield "tiles"
        host.send("end_race")
        await expect(standings(tv)).to_have_count(4)
        yield "knockout's results"
        host.send("open_setup")
        await _until_closing_time(tv, host, guest, hidden_boards=True)
        yield "teams' lanes"
        host.send("end_race")
        await expect(list_items(tv, "Podium").first).to_be_visible()
        yield "podium"


async def _until_closing_time(tv, host, guest, **options):
    start(host, **options)
    await host.wait_phase("countdown")
    await host.solve()
    await guest.solve(moves=2)
    await hit_a_mine(guest)
    await expect(racers(tv).filter(has_text=words(tv, "Cleared"))).to_be_visible()
