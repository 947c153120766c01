"""The rush, as it is played. Its rules are tested in `unit/learn.test.js`."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, heading, main_text, set_page_hidden
from tests.support.browser.puzzles import (
    MINE,
    PUZZLES,
    SAFE,
    UNPROVED,
    answer_right,
    card,
    puzzle_board,
    serve_one_puzzle,
    store_learning,
    verdict,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


def clock(page):
    return page.locator(".puzzle-count")


async def start_rush(page):
    """With the page's time standing still but for `clock.run_for`."""
    await page.clock.install(time=0)
    await page.goto("/learn")
    await card(page, "Rush").click()
    await page.clock.pause_at(3600)
    await button(page, "Start").click()


async def next_puzzle(page):
    """Lets a new puzzle's first moment pass, in which it takes no answer."""
    await expect(button(page, "Skip")).to_be_visible()
    await page.clock.run_for(300)
    return await puzzle_board(page)


async def test_a_rush_ends_after_three_minutes_and_keeps_a_new_best(phone):
    await start_rush(phone)
    await next_puzzle(phone)
    await expect(main_text(phone, "One number")).to_have_count(0)
    await answer_right(phone)
    await phone.clock.run_for(600)
    await next_puzzle(phone)
    await phone.clock.fast_forward(179_000)
    await expect(clock(phone)).to_have_text("0:01")
    await phone.clock.run_for(1000)
    await expect(heading(phone)).to_have_text("1 solved")
    await expect(main_text(phone, "A new best!")).to_be_visible()
    await phone.reload()
    await expect(main_text(phone, "Best score: 1")).to_be_visible()


async def test_three_misses_end_a_rush_and_their_proofs_can_be_seen(phone):
    await store_learning(phone, rush_best=4)
    await serve_one_puzzle(phone)
    await start_rush(phone)
    for cell in (MINE, UNPROVED, MINE):
        await (await next_puzzle(phone)).tap(cell)
        await phone.clock.run_for(1500)
    await phone.clock.resume()
    await expect(main_text(phone, "Best score: 4")).to_be_visible()
    await assert_accessible(phone)
    await card(phone, "Reduced 1-2-1").nth(1).click()
    await expect(verdict(phone)).to_contain_text("Nothing proves")
    await expect(phone.locator(".proof-sentence")).to_contain_text(re.compile("2.3.2 is 1.2.1"))
    await phone.go_back()
    await button(phone, "Again").click()
    await expect(phone.get_by_role("img", name="3 lives left")).to_be_visible()
    await assert_accessible(phone)


async def test_taps_that_were_meant_for_one_puzzle_do_not_answer_the_next(phone):
    await serve_one_puzzle(phone)
    await start_rush(phone)
    board = await next_puzzle(phone)
    for ms in (200, 400):
        await board.tap(SAFE)
        await phone.clock.run_for(ms)
    await expect(button(phone, "Skip")).to_be_visible()
    await board.tap(SAFE)
    await next_puzzle(phone)
    await expect(main_text(phone, "1 solved")).to_be_visible()


async def test_a_hidden_page_stops_the_clock_and_takes_the_puzzle_away(phone):
    await start_rush(phone)
    cells = await (await next_puzzle(phone)).cells()
    await phone.clock.fast_forward(10_000)
    await set_page_hidden(phone, True)
    await phone.clock.fast_forward(600_000)
    await set_page_hidden(phone, False)
    await expect(phone.get_by_role("grid")).to_have_count(0)
    await button(phone, "Resume").click()
    assert await (await next_puzzle(phone)).cells() != cells
    await expect(clock(phone)).to_have_text("2:50")


async def test_waiting_for_the_server_costs_no_time(phone):
    await phone.route(PUZZLES, lambda route: None)
    await start_rush(phone)
    await phone.clock.run_for(20_000)
    await expect(main_text(phone, "The server did not answer")).to_be_visible()
    await serve_one_puzzle(phone)
    await button(phone, "Try again").click()
    await next_puzzle(phone)
    await expect(clock(phone)).to_have_text("3:00")
