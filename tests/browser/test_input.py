"""Touch, mouse and keyboard on the board."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash.board.cells import neighbours
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button, heading, main_text, start_solo

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAST_THE_HOLD_S = 0.6


class Finger:
    """Real touches, which unlike Playwright's taps can be held and moved."""

    def __init__(self, board, devtools):
        self.board = board
        self._devtools = devtools

    async def _send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        await self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
        )

    async def down(self, *cells):
        self._points = [await self.board.centre(cell) for cell in cells]
        await self._send("touchStart", *self._points)

    async def slide(self, pixels):
        await self._send("touchMove", *((x + pixels, y) for x, y in self._points))

    async def up(self):
        await self._send("touchEnd")

    async def cancel(self):
        await self._send("touchCancel")


@pytest_asyncio.fixture(loop_scope="session")
async def finger(phone):
    await phone.clock.install()
    board = await start_solo(phone, "Hard", touch=True)
    return Finger(board, await phone.context.new_cdp_session(phone))


async def stop_time(page):
    """So that a slow machine cannot turn a touch into a hold."""
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))


async def covered_cells(board):
    return [cell for cell, shown in enumerate(await board.cells()) if shown == "."]


async def settled_cells(board):
    """What the server holds: a reload shows nothing that is only predicted."""
    await board.page.reload()
    await expect(board.square(0)).to_be_visible()
    return await board.cells()


async def opens_no_menu(square):
    return await square.evaluate("""square => !square.dispatchEvent(
      new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))""")


async def test_a_hold_sets_one_flag_under_the_finger_whenever_the_context_menu_comes(finger):
    board = finger.board
    await board.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes }")
    expected = list(await board.cells())
    cells = await covered_cells(board)
    for cell, menu in zip(cells, ("never", "before", "after"), strict=False):
        await finger.down(cell)
        if menu == "before":
            assert await opens_no_menu(board.square(cell))
            await asyncio.sleep(PAST_THE_HOLD_S)
        await board.expect(cell, "flagged")
        if menu == "after":
            assert await opens_no_menu(board.square(cell))
        await finger.up()
        await board.square(cell).dispatch_event("click")
        expected[cell] = "F"

    await finger.down(cells[0])
    await board.expect(cells[0], "covered")
    await finger.up()
    await board.square(cells[0]).dispatch_event("click")
    expected[cells[0]] = "."
    assert await board.page.evaluate("[buzzes, String(getSelection())]") == [3, ""]
    assert await settled_cells(board) == "".join(expected)


async def test_a_drag_a_cancel_and_a_second_finger_change_nothing_but_a_wobble_taps(finger):
    board = finger.board
    await stop_time(board.page)
    before = await board.cells()
    safe = (await board.safe_cells())[0]
    other = next(cell for cell in await covered_cells(board) if cell != safe)

    await finger.down(safe)
    await expect(board.square(safe)).to_contain_class("pressed")
    await finger.slide(20)
    await expect(board.square(safe)).not_to_contain_class("pressed")
    await board.page.clock.run_for(600)
    await finger.up()
    await finger.down(safe)
    await finger.cancel()
    await finger.down(safe)
    await finger.down(safe, other)
    await board.page.clock.run_for(600)
    await finger.up()
    assert await settled_cells(board) == before

    await finger.down(safe)
    await finger.slide(3)
    await finger.up()
    await board.expect(safe, r"(\d|empty)")


async def test_the_hold_time_is_a_setting_that_survives_a_reload(finger):
    board, page = finger.board, finger.board.page
    await button(page, "Pause").tap()
    await button(page, "Settings").tap()
    await page.get_by_role("slider", name="Hold time").fill("150")
    await page.reload()
    await button(page, "Resume").tap()
    await expect(board.square(0)).to_be_visible()
    cell = (await covered_cells(board))[0]

    await stop_time(page)
    await finger.down(cell)
    await expect(board.square(cell)).to_contain_class("pressed")
    await page.clock.run_for(200)
    await finger.up()
    await board.expect(cell, "flagged")


async def brightness(element):
    colour = await element.evaluate("element => getComputedStyle(element).backgroundColor")
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 765


async def test_in_flag_mode_a_tap_flags_and_a_wrong_chord_shows_where_it_began(phone):
    board = await start_solo(phone, "Hard", touch=True)
    around = neighbours(board.width, board.height)
    while True:  # Until a 1 has a provably safe neighbour, for the wrong flag.
        safe, cells = await board.safe_cells(), await board.cells()
        ones = [cell for cell in around[safe[0]] if cells[cell] == "1"]
        if ones:
            break
        await board.uncover(safe[0])
    number, wrong = ones[0], safe[0]

    toggle = button(phone, "Flag with a tap")
    off = await brightness(toggle)
    await toggle.tap()
    await expect(toggle).to_have_attribute("aria-pressed", "true")
    assert await brightness(toggle) - off > 0.5
    await board.tap(number)
    assert await phone.locator(".pressed").count() == 0
    assert await board.cells() == cells
    await board.tap(wrong)
    await board.expect(wrong, "flagged")
    await expect(phone.locator(".counter")).to_contain_text("28")

    await board.tap(number)
    await expect(phone.locator(".dock")).to_contain_text("Frozen")
    await expect(board.square(number)).to_have_attribute("data-highlight", "tapped")
    assert (await board.cells()).count("*") == 1


async def test_a_board_is_cleared_by_keyboard_alone(desktop):
    keys = desktop.keyboard

    async def tab_to(target):
        await expect(target).to_be_visible()
        while not await target.evaluate("target => target === document.activeElement"):
            await keys.press("Tab")

    await desktop.goto("/")
    await tab_to(button(desktop, "Play solo"))
    await keys.press("Enter")
    await tab_to(desktop.get_by_role("radio", name="Medium"))
    await keys.press("ArrowUp")
    await tab_to(button(desktop, "Start"))
    await keys.press("Enter")
    board = await ScreenBoard.of(desktop)
    assert await desktop.locator("[role=grid] [tabindex='0']").count() == 1

    await keys.press("Escape")
    await tab_to(button(desktop, "How to play"))
    await keys.press("Enter")
    await keys.press("Escape")
    await expect(desktop.get_by_role("dialog")).to_have_count(0)
    await expect(main_text(desktop, "Paused")).to_be_visible()
    await keys.press("Escape")
    await expect(desktop.locator("[role=gridcell]:focus")).to_have_count(1)
    await keys.press("Home")
    await keys.press("PageUp")
    at = 0

    async def walk_to(cell):
        nonlocal at
        rows = cell // board.width - at // board.width
        columns = cell % board.width - at % board.width
        path = ["Down"] * rows + ["Up"] * -rows + ["Right"] * columns + ["Left"] * -columns
        for direction in path:
            await keys.press(f"Arrow{direction}")
        at = cell

    async def uncover(cell):
        await walk_to(cell)
        await keys.press("Enter")
        await board.until_open(cell)

    await walk_to((await covered_cells(board))[0])
    for key, name in (("f", "flagged"), ("Space", "covered")):
        await keys.press(key)
        await board.expect(at, name)
    await board.solve(uncover)
    await expect(desktop.get_by_role("log")).to_contain_text("You cleared the board")
    await expect(heading(desktop)).to_be_focused()
