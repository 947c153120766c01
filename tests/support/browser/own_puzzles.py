"""The puzzles from a player's own games."""

import json
import time

from playwright.async_api import expect

from tests.support.browser.puzzles import puzzle_board
from tests.support.browser.stats import EXPORT_1
from tests.support.browser.storage import store

EXPORTED = json.loads(EXPORT_1.read_bytes())["puzzles"]["kept"]
_FRESH = {"at": round(time.time() * 1000), "answers": 0, "answered_at": 0, "gap_days": 0}
UNTRIED = [each | _FRESH for each in EXPORTED]
HIT = next(each for each in UNTRIED if each["mistake"])


def own_card(page):
    return page.locator(".hub-card", has_text="From your games")


async def give_puzzles(page, puzzles):
    """And opens /learn."""
    data = {"kept": puzzles, "learnt": []}
    await store(page, {"minedash.puzzles": {"version": 1, "data": data}})
    await page.goto("/learn")


async def answer_rightly(page):
    """From nothing but what the board shows. Returns what it showed."""
    board = await puzzle_board(page)
    cells = await board.cells()
    await board.tap((await board.safe_cells())[0])
    await expect(page.locator("main[data-outcome=right]")).to_be_visible()
    return cells
