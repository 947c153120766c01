"""Hints, clocks and results say what is so, and nothing else."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    heading,
    join_race,
    main_text,
    racers,
    share_as,
    standings,
    start_solo,
    take_first_hint,
    until,
)
from tests.support.browser.proofs import go_to_last_step, marked
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

COVER = "square => getComputedStyle(square, '::after').backgroundColor"
WATCH_THE_CLOCK = """clock => {
  window.readings = [];
  new MutationObserver(() => readings.push(parseFloat(clock.textContent.split(':')[1])))
    .observe(clock, {childList: true, subtree: true});
}"""


async def restore(page, save, **changes):
    """Continues a save as if its room had gone."""
    await page.goto("/")
    await page.evaluate(
        """([text, changes]) => {
          const item = JSON.parse(text);
          Object.assign(item.data, changes);
          localStorage['minedash.solo-save'] = JSON.stringify(item);
        }""",
        [save, {"code": "BBBBB", **changes}],
    )
    await page.reload()
    await page.get_by_role("button", name="Continue your game").click()
    return await ScreenBoard.of(page)


async def current_save(page):
    return await page.evaluate("localStorage['minedash.solo-save']")


async def test_a_hint_leaves_a_wrong_flag_in_sight_and_its_text_follows_the_flag(desktop):
    board = await start_solo(desktop)
    for cell in await board.safe_cells():
        await desktop.mouse.click(*await board.centre(cell), button="right")
    await take_first_hint(desktop)
    await button(desktop, "Show why").click()
    await go_to_last_step(desktop)
    safe, text = await marked(desktop, "safe"), desktop.locator(".hint")
    square = board.square(safe[0])
    await expect(text).to_contain_text("Your ringed flag is wrong")
    assert await square.evaluate(COVER) == "rgba(0, 0, 0, 0)"
    for cell in safe:
        await desktop.mouse.click(*await board.centre(cell), button="right")
    await expect(text).not_to_contain_text("flag")
    assert await square.evaluate(COVER) != "rgba(0, 0, 0, 0)"


async def test_a_hint_that_is_declined_or_that_fails_costs_nothing(devices, own_stack):
    page = await devices.open(base_url=own_stack.url)
    board = await start_solo(page)
    await button(page, "Hint").click()
    await expect(page.get_by_role("dialog")).to_contain_text("sets no best time")
    await button(page, "Cancel").click()
    try:
        own_stack.replicas("boardgen")[0].kill()
        await take_first_hint(page)
        await expect(page.get_by_role("alert")).to_contain_text("Try again")
    finally:
        await asyncio.to_thread(own_stack.start)
    await board.solve()
    await expect(main_text(page, "New best time!")).to_be_visible()


async def test_a_board_played_again_from_an_old_save_is_shared_as_resumed(desktop):
    board = await start_solo(desktop)
    before_any_move = await current_save(desktop)
    await take_first_hint(desktop)
    await expect(button(desktop, "Show why")).to_be_visible()
    await board.solve()
    await expect(desktop.locator(".solo-result .tag")).to_have_text(["hinted"])

    await (await restore(desktop, before_any_move)).solve()
    await desktop.goto(await share_as(desktop, "Ann"))
    await expect(heading(desktop)).to_contain_text("Can you beat Ann")
    await expect(standings(desktop).locator(".tag")).to_have_text(["resumed"])


async def test_nothing_is_said_or_drawn_of_the_time_before_a_save(desktop):
    board = await start_solo(desktop, "Medium")
    await board.uncover((await board.safe_cells())[0])
    await board.uncover(await board.find_mine())
    board = await restore(desktop, await current_save(desktop), clock_ms=600_000)
    await board.solve()
    first_point = (await desktop.locator(".chart polyline").get_attribute("points")).split()[0]
    across, down = map(float, first_point.split(","))
    assert (across > 90, down < 100) == (True, True)
    await button(desktop, "Review my race").click()
    await expect(desktop.get_by_role("dialog")).to_contain_text("the moves before that are missing")
    await expect(desktop.get_by_role("dialog")).not_to_contain_text("No hits")
    await desktop.keyboard.press("Escape")

    await desktop.goto(await share_as(desktop, "Ann"))
    await button(desktop, "Race this board").click()
    ghost = racers(desktop).nth(1)
    await expect(ghost.get_by_role("img", name="Not recorded yet")).to_be_visible()
    await expect(ghost).not_to_contain_text("%")


async def test_the_clock_never_steps_back_when_only_the_gateway_is_lost(devices, own_stack):
    devices.allow_errors("ERR_CONNECTION_|WebSocket connection to .* failed")
    page = await devices.open(base_url=own_stack.url)
    async with Player(own_stack.url) as host:
        await join_race(page, host)
        await page.get_by_role("timer").evaluate(WATCH_THE_CLOCK)
        await until(page, "readings.length > 5")
        own_stack.replicas("gateway")[0].kill()
        await expect(page.get_by_text("Offline. Reconnecting")).to_be_visible()
        await asyncio.sleep(4)  # Long enough for the server to hold the race, from the start of it.
        before = await page.evaluate("readings.at(-1)")
        await asyncio.to_thread(own_stack.start)
        await until(page, f"readings.at(-1) > {before} + 0.5")
        readings = await page.evaluate("readings")
        assert readings == sorted(readings)


async def test_a_freeze_is_read_out_as_long_as_it_is_though_the_clock_lags(desktop):
    wire = await Wire.tap(desktop)
    board = await start_solo(desktop)
    wire.alter = lambda m: (
        m | {"frozen_until_ms": m["frozen_until_ms"] + 200} if m.get("hits") else m
    )
    await board.uncover(await board.find_mine())
    await expect(desktop.get_by_role("log")).to_contain_text(re.compile("Frozen for 3 seconds"))
