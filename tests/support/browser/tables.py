"""The day's page and the tables of runs."""

import asyncio
import secrets

from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.flows import button, list_items, main_text, until
from tests.support.tables import clear, listed

_KEEP = """data => localStorage.setItem('minedash.daily', JSON.stringify({version: 1, data}))"""


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def clears(page):
    return list_items(page, "Fastest clears")


def challengers(page):
    return list_items(page, "Challengers")


async def give_key(page, days=()):
    """Returns the key, so that a headless player can play for the device."""
    key = secrets.token_hex(16)
    await page.evaluate(_KEEP, {"key": key, "show_name": None, "days": list(days)})
    return key


async def clear_todays_board(url, name=None, key=None, pace_s=0):
    entry = {"key": key or secrets.token_hex(16), "name": name, "show_name": bool(name)}
    async with Player(url, game="daily", **entry) as player:
        await player.solve(pace_s=pace_s)
        await listed(player)


async def daily_tour(page, url, rivals):
    await page.goto("/daily")
    await expect(link(page, "Start my attempt")).to_be_visible()
    yield "the day's rules"
    key = await give_key(page)
    async with Player(url, game="daily", key=key) as player:
        await asyncio.gather(*(clear_todays_board(url, name) for name in rivals))
        await page.reload()
        await expect(link(page, "Back to my attempt")).to_be_visible()
        yield "an attempt under way"
        await clear(player)
    await page.reload()
    await expect(button(page, "List my name")).to_be_visible()
    yield "the question of a name"
    await button(page, "List my name").click()
    await expect(main_text(page, "You are listed as")).to_be_visible()
    yield "the day's table"
    for name in ("Change", "Share my result", "Review my race"):
        await button(page, name).click()
        await expect(button(page, "Close")).to_be_visible()
        yield name
        await page.keyboard.press("Escape")
        await until(page, "!history.state?.dialogs")
    await page.get_by_role("radio", name="Yesterday").check()
    yield "yesterday"
