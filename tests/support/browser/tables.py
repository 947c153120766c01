"""The day's page and the tables of runs."""

import secrets

from minedash_cli.player import Player
from tests.support.browser.flows import list_items
from tests.support.tables import clear

_KEEP = """data => localStorage.setItem('minedash.daily', JSON.stringify({version: 1, data}))"""


def clears(page):
    return list_items(page, "Fastest clears")


def challengers(page):
    return list_items(page, "Challengers")


async def give_key(page, days=()):
    """Returns the key, so that a headless player can play for the device."""
    key = secrets.token_hex(16)
    await page.evaluate(_KEEP, {"key": key, "show_name": None, "days": list(days)})
    return key


async def clear_todays_board(url, key=None):
    async with Player(url, game="daily", key=key or secrets.token_hex(16)) as player:
        await clear(player)
