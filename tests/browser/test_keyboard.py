"""The keyboard, and a screen reader, on the board."""

import pytest
from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    fresh_board,
    heading,
    main_text,
    start_classic,
    start_solo,
    take_first_hint,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


def focused_square(page):
    return page.locator("[role=gridcell]:focus")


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

    await tab_to(desktop.locator("[role=grid] [tabindex='0']"))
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

    await walk_to((await board.cells()).index("."))
    for key, name in (("f", "flagged"), ("Space", "covered")):
        await keys.press(key)
        await board.expect(at, name)
    await board.solve(uncover)
    await expect(desktop.get_by_role("log")).to_contain_text("You cleared the board")
    await expect(heading(desktop)).to_be_focused()


async def test_escape_pauses_closes_a_dialog_first_and_then_resumes_on_the_board(desktop):
    await start_solo(desktop)
    await desktop.keyboard.press("Escape")
    await button(desktop, "How to play").press("Enter")
    await expect(desktop.get_by_role("dialog")).to_be_visible()
    await desktop.keyboard.press("Escape")
    await expect(desktop.get_by_role("dialog")).to_have_count(0)
    await expect(main_text(desktop, "Paused")).to_be_visible()
    await desktop.keyboard.press("Escape")
    await expect(focused_square(desktop)).to_have_count(1)


async def test_space_marks_the_hovered_square_after_shift_and_after_a_dialog(desktop):
    board = await start_classic(desktop)
    await board.square(0).click(button="right")
    await desktop.mouse.move(*await board.centre(9))
    await desktop.keyboard.press("Shift")
    await desktop.keyboard.press("Space")
    await board.expect(9, "flagged")

    await button(desktop, "Options").click()
    await desktop.mouse.move(*await board.centre(56))
    await desktop.keyboard.press("Escape")
    await desktop.keyboard.press("Space")
    await board.expect(56, "flagged")
    await expect(desktop.get_by_role("dialog")).to_have_count(0)
    assert [cell for cell, shown in enumerate(await board.cells()) if shown != "."] == [0, 9, 56]


async def test_the_f_key_flags_on_a_russian_layout(desktop):
    board = await start_classic(desktop)
    await board.square(36).focus()
    devtools = await desktop.context.new_cdp_session(desktop)
    key = {"type": "keyDown", "key": "\N{CYRILLIC SMALL LETTER A}", "code": "KeyF"}
    await devtools.send("Input.dispatchKeyEvent", key)
    await board.expect(36, "flagged")


async def test_a_click_with_no_pointer_behind_it_opens_a_square_whatever_its_detail(desktop):
    board = await start_solo(desktop, "Hard")
    for detail in (1, 0):
        safe = (await board.safe_cells())[0]
        await board.square(safe).dispatch_event("click", {"detail": detail})
        await board.until_open(safe)


async def test_the_focus_goes_to_the_board_when_play_again_has_gone(desktop):
    board = await start_classic(desktop)
    await board.uncover(36)
    await board.solve()
    await button(desktop, "Play again").press("Enter")
    await fresh_board(desktop, "Easy")
    await expect(focused_square(desktop)).to_have_count(1)


async def test_the_focus_goes_to_the_board_when_a_hint_is_closed(desktop):
    await start_solo(desktop)
    await take_first_hint(desktop)
    await button(desktop, "Show why").press("Enter")
    # Enter again, so soon, would be dropped as a double tap.
    await button(desktop, "Close the proof").press("Space")
    await expect(focused_square(desktop)).to_have_count(1)
