"""Fingers on the board."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash.board.cells import neighbours
from tests.support.browser.flows import button, start_classic, start_solo, switch
from tests.support.browser.touch import Finger
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAST_THE_HOLD_S = 0.6
# Flicks after which the board went on moving by itself.
COUNT_GLIDES = """() => {
  let isFree = false;
  window.glides = 0;
  addEventListener('touchstart', () => { isFree = false });
  addEventListener('touchend', () => { isFree = true });
  addEventListener('scroll', () => { glides += isFree; isFree = false }, true);
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def finger(phone):
    await phone.clock.install()
    board = await start_solo(phone, "Hard", touch=True)
    return await Finger.on(board)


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


async def test_two_thumbs_that_overlap_both_land(finger):
    board = finger.board
    await button(board.page, "Flag with a tap").tap()
    await stop_time(board.page)
    left, *_, right = await covered_cells(board)
    await finger.down(left)
    await finger.down(left, right)
    await finger.lift_first()
    await finger.up()
    for cell in (left, right):
        await board.expect(cell, "flagged")


@pytest.mark.slow
async def test_fifty_flicks_each_stopped_by_a_touch_change_nothing(phone):
    wire = await Wire.tap(phone)
    board = await start_classic(phone, "Hard", touch=True)
    finger, asked = await Finger.on(board), len(wire.commands())
    await phone.evaluate(COUNT_GLIDES)
    for flick in range(50):
        start, end = (150, 240) if flick % 2 else (240, 150)
        await finger.flick((start, 400), (end, 400), stop_after_s=0.12)
    assert wire.commands()[asked:] == []
    assert await phone.evaluate("glides") > 25

    await finger.until_still()
    await board.uncover(255)


async def test_on_a_board_that_scrolls_a_rest_before_a_drag_leaves_no_flag(phone):
    wire = await Wire.tap(phone)
    board = await start_classic(phone, "Hard", touch=True)
    finger, asked = await Finger.on(board), len(wire.commands())
    await finger.down(255)
    await board.expect(255, "flagged")
    await finger.slide(60)
    await board.expect(255, "covered")
    await finger.up()
    await finger.until_still()
    assert wire.commands()[asked:] == []

    await finger.down(255)
    await board.expect(255, "flagged")
    await finger.up()
    await expect(phone.locator(".readout").first).to_have_text("098 mines left")
    assert [move["action"] for move in wire.commands()[asked:]] == ["flag"]


async def test_with_tap_and_hold_swapped_a_tap_flags_and_a_hold_uncovers(phone):
    await phone.goto("/")
    await button(phone, "Settings").tap()
    await switch(phone, "Swap tap and hold").check()
    board = await start_solo(phone, "Hard", touch=True)
    await expect(phone.locator(".dock")).to_contain_text("Tap to flag, hold to uncover")
    finger, safe = await Finger.on(board), (await board.safe_cells())[0]
    for shown in ("flagged", "covered"):
        await board.tap(safe)
        await board.expect(safe, shown)
    await finger.down(safe)
    await board.expect(safe, r"(\d|empty)")
