"""A large board on a small screen."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    fresh_board,
    players,
    start_classic,
    start_solo,
    take_first_hint,
)
from tests.support.browser.storage import store
from tests.support.browser.touch import Finger
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

LARGEST = {"size": "custom", "width": 30, "height": 30, "mines": 150}
MIDDLE = (195, 450)
TO_THE_MIDDLE = "square => square.scrollIntoView({block: 'center', inline: 'center'})"


@pytest_asyncio.fixture(loop_scope="session")
async def race_on(stack):
    """Starts a race on the largest board, for a page and a headless host."""
    async with Player(stack.url, "create", game="race") as host:

        async def start(page):
            await page.goto(f"/r/{host.code}")
            await expect(players(page).filter(has_text="you")).to_be_visible()
            # Left alone, the page's player is host, and has no countdown to wait for.
            host.send("open_setup")
            host.send("set_options", **LARGEST)
            host.send("leave")
            await button(page, "Start").click()
            return await ScreenBoard.of(page)

        yield start


async def until_settled(page):
    await expect(page.locator(".board-frame")).not_to_contain_class("scaling")


async def test_a_pinch_zooms_about_its_middle_and_neither_moves_nor_zooms_the_page(phone):
    wire = await Wire.tap(phone)
    await store(phone, {"minedash.classic-options": {"version": 1, "data": {"size": "hard"}}})
    await phone.goto("/classic")
    board = await fresh_board(phone, "Hard", touch=True)
    finger, asked = await Finger.on(board), len(wire.commands())
    point = await board.centre(8 * 30 + 13)

    await finger.pinch(point, 100, 220)
    await expect(phone.locator(".board-frame")).to_contain_class("scaling")
    await finger.up()
    await until_settled(phone)
    assert (await board.square_px(), await board.cell_at(*point)) == (56, 8 * 30 + 13)

    await finger.pinch(MIDDLE, 300, 30)
    await finger.up()
    await expect(button(phone, "Large squares")).to_have_attribute("aria-pressed", "false")
    await expect(phone.get_by_role("grid")).to_be_in_viewport(ratio=1)
    await finger.pinch(MIDDLE, 60, 140)
    await finger.up()
    await expect(button(phone, "Large squares")).to_have_attribute("aria-pressed", "true")
    assert await phone.evaluate("visualViewport.scale") == 1
    assert wire.commands()[asked:] == []


async def test_a_large_board_starts_on_its_opening_and_keeps_its_zoom_and_place(phone, race_on):
    board = await race_on(phone)
    assert await board.square_px() == 34
    start = phone.locator("[role=gridcell][tabindex='0']")
    await expect(start).to_have_attribute("data-look", "digit")
    await expect(start).to_be_in_viewport(ratio=0.9)

    finger = await Finger.on(board)
    await board.square(465).evaluate(TO_THE_MIDDLE)
    await finger.pinch(MIDDLE, 100, 140)
    await finger.up()
    await until_settled(phone)
    size, box = await board.square_px(), await board.square(0).bounding_box()
    assert size > 34

    await button(phone, "Pause").tap()
    await button(phone, "Resume").tap()
    await expect(board.square(0)).to_be_visible()
    assert await board.square(0).bounding_box() == box
    for width, height in ((844, 390), (390, 844)):
        await phone.set_viewport_size({"width": width, "height": height})
        await phone.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert await board.square(0).bounding_box() == pytest.approx(box, abs=1)

    await phone.reload()
    assert await (await ScreenBoard.of(phone)).square_px() == size


async def test_a_hint_and_the_keyboards_cursor_come_into_view(phone, race_on):
    board = await race_on(phone)
    opening = re.search(r"\d", await board.cells()).start()
    await board.centre(0 if opening % 30 >= 15 else 899)
    await take_first_hint(phone)
    await expect(phone.locator(".board [data-highlight=area]").last).to_be_in_viewport(ratio=0.9)

    await phone.locator("[role=gridcell][tabindex='0']").focus()
    for keys, cell in ((("Home", "PageUp"), 0), (("End", "PageDown"), 899)):
        for key in keys:
            await phone.keyboard.press(key)
        await expect(board.square(cell)).to_be_focused()
        await expect(board.square(cell)).to_be_in_viewport(ratio=0.9)


async def test_ctrl_and_the_wheel_zoom_about_the_mouse(desktop, race_on):
    board = await race_on(desktop)
    whole, point = await board.square_px(), await board.centre(8 * 30 + 20)
    await desktop.mouse.move(*point)
    await desktop.keyboard.down("Control")
    await desktop.mouse.wheel(0, -100)
    await expect(button(desktop, "Large squares")).to_have_attribute("aria-pressed", "true")
    assert await board.square_px() > whole
    assert await board.cell_at(*point) == 8 * 30 + 20


async def test_the_move_that_lost_stays_in_view_as_classics_result_takes_room(phone):
    await phone.set_viewport_size({"width": 320, "height": 568})
    board = await start_classic(phone, "Hard", touch=True)
    await board.uncover(255)
    mine = await board.find_mine()
    await board.square(mine).evaluate("square => square.scrollIntoView({block: 'end'})")
    await board.uncover(mine)
    await phone.get_by_text("Statistics").tap()
    await expect(phone.get_by_text("3BV/s").first).to_be_visible()
    await expect(board.square(mine)).to_be_in_viewport(ratio=0.9)


async def test_hard_keeps_still_under_a_pinch_on_the_smallest_phone(phone):
    await phone.set_viewport_size({"width": 320, "height": 568})
    board = await start_solo(phone, "Hard", touch=True)
    finger, box = await Finger.on(board), await board.square(0).bounding_box()
    await finger.pinch(await board.centre(71), 60, 200)
    await finger.up()
    assert await board.square(0).bounding_box() == box
    await expect(button(phone, "Large squares")).to_be_hidden()
