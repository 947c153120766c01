"""Classic minesweeper: marks, a win, a loss, a small phone and saved games."""

import re

import pytest
from playwright.async_api import expect

from minedash.board.cells import neighbours
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP, SMALL_PHONE
from tests.support.browser.flows import (
    button,
    fresh_board,
    heading,
    main_text,
    set_page_hidden,
    start_classic,
    until,
)
from tests.support.browser.storage import LOSE_THE_CLASSIC_ROOM, VERSION_1, store
from tests.support.browser.touch import Finger
from tests.support.browser.weight import assert_light_first_visit

pytestmark = pytest.mark.asyncio(loop_scope="session")

WATCH_DEFAULTS = """window.allowed = [];
  for (const type of ['mousedown', 'keydown']) addEventListener(type, event => {
    setTimeout(() => event.defaultPrevented || allowed.push(event.key ?? event.button));
  }, true)"""


def counter(page):
    return page.locator(".readout").first


async def expect_face(page, mood):
    await expect(button(page, "New game")).to_have_attribute("data-mood", mood)


async def open_classic(page):
    await page.goto("/classic")
    return await fresh_board(page, "Easy")


async def test_a_first_visit_is_light_and_accessible(desktop, stack):
    await open_classic(desktop)
    await assert_light_first_visit(desktop, stack.url)
    await assert_accessible(desktop)


async def test_space_cycles_a_mark_and_the_counter_follows_the_flag(desktop):
    board = await open_classic(desktop)
    await desktop.mouse.move(*await board.centre(9))
    for shown, left in (("flagged", "009"), ("question mark", "010"), ("covered", "010")):
        await desktop.keyboard.press("Space")
        await board.expect(9, shown)
        await expect(counter(desktop)).to_have_text(f"{left} mines left")


async def test_space_and_the_middle_button_do_not_scroll_the_page(desktop):
    await desktop.add_init_script(WATCH_DEFAULTS)
    board = await open_classic(desktop)
    await desktop.mouse.move(*await board.centre(9))
    await desktop.keyboard.press("Space")
    await board.square(9).click(button="middle")
    await desktop.mouse.down()
    await until(desktop, "allowed.length")
    assert await desktop.evaluate("allowed") == [0]


async def test_the_smiley_reacts_to_a_press(desktop):
    board = await open_classic(desktop)
    await desktop.mouse.move(*await board.centre(9))
    await desktop.mouse.down()
    await expect_face(desktop, "pressed")
    await desktop.mouse.move(0, 0)
    await desktop.mouse.up()
    await expect_face(desktop, "racing")


async def test_marks_come_before_the_clock_and_the_first_square_is_never_a_mine(desktop):
    board = await open_classic(desktop)
    for corner_edge_or_centre in (0, 4, 27):
        await board.square(63).click(button="right")
        await expect(counter(desktop)).to_have_text("009 mines left")
        await expect(desktop.get_by_role("timer")).to_have_text("000")
        await board.uncover(corner_edge_or_centre)
        assert (await board.cells())[corner_edge_or_centre].isdigit()
        await button(desktop, "New game").click()
        board = await fresh_board(desktop, "Easy")


async def test_the_keyboard_alone_wins(desktop):
    board = await start_classic(desktop, "Easy")
    await desktop.keyboard.press("Tab")
    await desktop.keyboard.press("Tab")
    at = 36
    await expect(board.square(at)).to_be_focused()

    async def uncover(cell):
        nonlocal at
        down, right = cell // 8 - at // 8, cell % 8 - at % 8
        keys = ["ArrowDown"] * down + ["ArrowUp"] * -down
        for key in [*keys, *["ArrowRight"] * right, *["ArrowLeft"] * -right, "Enter"]:
            await desktop.keyboard.press(key)
        at = cell
        await board.until_open(cell)

    await uncover(at)
    await board.solve(uncover)
    await expect_face(desktop, "cleared")
    await expect(desktop.get_by_role("log")).to_contain_text("New best time!")
    assert (await board.cells()).count("F") == 10
    await expect(counter(desktop)).to_have_text("000 mines left")
    await assert_accessible(desktop)


async def test_a_win_lasts_as_long_as_its_room_and_its_best_time_is_kept_apart(desktop):
    board = await start_classic(desktop)
    await board.uncover(36)
    await board.solve()
    time = re.search(r"\d+:\d\d\.\d\d", await main_text(desktop, "Cleared in").text_content())[0]
    await desktop.reload()
    await expect(main_text(desktop, f"Cleared in {time}")).to_be_visible()
    assert (await (await ScreenBoard.of(desktop)).cells()).count("F") == 10
    # Once its room has expired, the last save must not bring a finished game back to life.
    await desktop.add_init_script(LOSE_THE_CLASSIC_ROOM)
    await desktop.reload()
    await fresh_board(desktop, "Easy")
    await expect(main_text(desktop, f"No guessing · Best {time}")).to_be_visible()
    await button(desktop, "Options").click()
    times = desktop.get_by_role("row", name="Easy").get_by_role("cell")
    await expect(times).to_have_text(["\N{EN DASH}", time])
    await assert_accessible(desktop)


async def chord_on_a_wrong_flag(desktop):
    """Returns the board, the number and the flag."""
    board = await start_classic(desktop, "Medium")
    await board.uncover(136)

    async def one_with_two_suspects():
        """A 1, and a safe square that is covered beside it."""
        while True:
            safe, cells = await board.safe_cells(), await board.cells()
            for one in (cell for cell, shown in enumerate(cells) if shown == "1"):
                if wrong := [cell for cell in neighbours(16, 16)[one] if cell in safe]:
                    return one, wrong[0]
            await board.uncover(safe[0])

    one, wrong = await one_with_two_suspects()
    await board.square(wrong).click(button="right")
    await board.square(one).click(button="middle")
    await expect_face(desktop, "out")
    return board, one, wrong


async def test_a_middle_click_on_a_wrong_flag_loses_and_a_reload_shows_where(desktop):
    board, one, wrong = await chord_on_a_wrong_flag(desktop)
    await expect(desktop.get_by_role("log")).to_contain_text("You hit a mine")
    await desktop.set_viewport_size({"width": 240, "height": 400})
    await desktop.reload()
    await expect(button(desktop, "Large squares")).to_have_attribute("aria-pressed", "true")
    await expect(board.square(one)).to_be_in_viewport()
    await desktop.set_viewport_size(DESKTOP["viewport"])
    await board.expect(wrong, "wrongly flagged")
    await expect_face(desktop, "out")
    await expect(board.square(one)).to_have_attribute("data-highlight", "tapped")
    await expect(desktop.locator("[data-look=hit]")).to_have_count(1)
    assert (await board.cells()).count("*") == 40
    await expect(counter(desktop)).to_have_text("039 mines left")


async def test_a_lost_games_review_shows_the_hit_and_leads_to_another_game(desktop):
    await chord_on_a_wrong_flag(desktop)
    await button(desktop, "Review").click()
    review = desktop.get_by_role("dialog")
    await expect(review).to_contain_text("The first square is never a mine.")
    await review.get_by_role("button", name="Hit at").click()
    await expect(review).to_contain_text("hits a mine")
    await button(review, "Next move").click()
    await expect(review).to_contain_text("A mine ended the game.")
    await desktop.keyboard.press("Escape")
    await button(desktop, "Play again").click()
    await fresh_board(desktop, "Medium")
    await expect(desktop.get_by_role("timer")).to_have_text("000")


async def test_hard_is_playable_on_the_smallest_phone(devices):
    phone = await devices.open(**SMALL_PHONE)
    board = await start_classic(phone, "Hard", touch=True)
    await expect(board.square(255)).to_be_in_viewport()
    assert (await board.square(255).bounding_box())["width"] >= 32
    finger = await Finger.on(board)
    for _ in range(2):
        await finger.flick((290, 400), (20, 200))
        await finger.until_still()
    await expect(board.square(479)).to_be_in_viewport(ratio=0.9)
    await fresh_board(phone, "Hard")
    await board.uncover(479)
    await button(phone, "Flag with a tap").tap()
    await board.tap((await board.cells()).index("."))
    await expect(counter(phone)).to_have_text("098 mines left")
    await button(phone, "Large squares").tap()
    await expect(phone.get_by_role("grid")).to_be_in_viewport(ratio=1)


async def test_the_clock_runs_in_a_hidden_tab_and_a_reload_keeps_the_game(phone):
    board = await start_classic(phone, "Medium", touch=True)
    await board.uncover(136)
    cells = await board.cells()
    await set_page_hidden(phone, True)
    await expect(phone.get_by_role("timer")).not_to_have_text("000")
    await phone.reload()
    assert await (await ScreenBoard.of(phone)).cells() == cells
    assert await phone.get_by_role("timer").text_content() != "000"


async def test_a_second_tab_takes_the_game_and_the_first_can_take_it_back(phone):
    board = await open_classic(phone)
    await board.uncover(27)
    cells = await board.cells()
    second_tab = await phone.context.new_page()
    await second_tab.goto("/classic")
    await expect(heading(phone)).to_have_text("You are now playing in another tab.")
    await button(phone, "Play in this tab").tap()
    assert await (await ScreenBoard.of(phone)).cells() == cells


async def test_a_version_1_game_outlives_its_room_and_plays_on_past_999(devices, own_stack):
    page = await devices.open(base_url=own_stack.url)
    await store(page, VERSION_1["storage"])
    await page.goto("/classic")
    board = await ScreenBoard.of(page)
    assert await board.cells() == VERSION_1["saved_classic_cells"]
    await expect(page.get_by_role("timer")).to_have_text("999")
    for _ in range(2):
        await board.square(VERSION_1["saved_classic_cells"].index("F")).click(button="right")
    await board.uncover(56)  # Safe on this board, but far from any number.
    await board.solve()
    await expect_face(page, "cleared")
    await button(page, "Review").click()
    await expect(page.get_by_role("dialog")).to_contain_text("the moves before that are missing")
    await page.get_by_role("button", name="Guess at").click()
    await expect(page.get_by_role("dialog")).to_contain_text("is a lucky guess")


async def test_a_save_that_cannot_be_opened_gets_a_message_and_a_new_game(desktop):
    # This server has another key, to which the save is as good as damaged.
    await store(desktop, VERSION_1["storage"])
    await desktop.goto("/classic")
    await expect(desktop.get_by_role("alert")).to_contain_text("The saved game is damaged")
    await fresh_board(desktop, "Medium")
    await expect(main_text(desktop, "No guessing · Best 1:28.05")).to_be_visible()
