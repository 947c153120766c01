"""The hub at /learn, its lessons, and the puzzle screen."""

import re

import pytest
from playwright.async_api import expect

from minedash.protocol.review import LESSONS
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.devices import SMALL_PHONE
from tests.support.browser.flows import button, heading, main_text
from tests.support.browser.puzzles import (
    FULL_NUMBER,
    GIVEN_FLAG,
    MINE,
    PUZZLE,
    PUZZLES,
    SAFE,
    UNPROVED,
    answer_right,
    card,
    open_lesson,
    puzzle_board,
    serve_one_puzzle,
    store_learning,
    verdict,
)
from tests.support.browser.storage import store
from tests.support.browser.touch import Finger

pytestmark = pytest.mark.asyncio(loop_scope="session")

OVERFLOW = "[innerWidth - document.body.scrollWidth, innerHeight - document.body.scrollHeight]"


def suggestion(page):
    return page.locator(".hub .primary")


async def one_puzzle(page, *, touch=False):
    await serve_one_puzzle(page)
    return await open_lesson(page, "reduced_one_two_one", touch=touch)


async def test_a_lesson_takes_five_right_answers_and_a_reload_loses_none(phone):
    await store_learning(phone)
    await phone.goto("/learn")
    await card(phone, "Next: One number").click()
    await expect(main_text(phone, "Example")).to_be_visible()
    await button(phone, "Try it").click()
    await button(phone, "Show me").click()
    for solved in range(1, 6):
        await button(phone, "Try it" if solved == 3 else "Continue").click()
        await answer_right(phone)
        await expect(main_text(phone, f"{solved} of 5")).to_be_visible()
        if solved == 2:
            await phone.reload()
    await button(phone, "Continue").click()
    await expect(heading(phone)).to_have_text("Lesson done")
    await assert_accessible(phone)
    await button(phone, "Next: 1-1").click()
    await phone.go_back()
    await expect(suggestion(phone)).to_contain_text("Next: 1-1")
    await card(phone, "One number 5 of 5").click()
    await button(phone, "Try it").click()
    await expect(main_text(phone, "0 of 5")).to_be_visible()


async def test_the_hub_suggests_the_first_lesson_and_at_last_the_rush(phone):
    await phone.goto("/learn")
    await assert_accessible(phone)
    await expect(suggestion(phone)).to_contain_text("First lesson")
    await suggestion(phone).click()
    await expect(phone.get_by_role("dialog", name="First lesson")).to_be_visible()
    await store_learning(phone, solved=dict.fromkeys(LESSONS, 5))
    await phone.goto("/learn")
    await expect(suggestion(phone)).to_contain_text("Rush")


async def test_a_link_straight_to_a_lesson_leads_back_to_the_hub(phone):
    await open_lesson(phone, "one_two")
    await button(phone, "Back to Learn").click()
    await expect(heading(phone)).to_have_text("Learn")
    await expect(phone).to_have_url("/learn")


async def test_the_longest_proofs_fit_the_smallest_phone_and_do_not_move_the_board(devices):
    page = await devices.open(**SMALL_PHONE)
    for lesson in ("one_number", "reduced_one_two", "reduced_one_two_two_one"):
        await open_lesson(page, lesson)
        box = await page.get_by_role("grid").bounding_box()
        await button(page, "Show me").click()
        await expect(page.locator(".proof-sentence")).to_be_visible()
        assert await page.get_by_role("grid").bounding_box() == box
        assert (lesson, await page.evaluate(OVERFLOW)) == (lesson, [0, 0])


async def test_a_wrong_tap_is_told_for_what_it_is_and_answered_with_the_proof(phone):
    await one_puzzle(phone)
    for cell, words in ((MINE, "is a mine"), (UNPROVED, "Nothing proves that square safe")):
        board = await puzzle_board(phone, touch=True)
        await board.tap(cell)
        await expect(verdict(phone)).to_contain_text(words)
        await expect(board.square(SAFE)).to_have_attribute("data-highlight", "safe")
        await board.tap(SAFE)
        await expect(verdict(phone)).to_contain_text(words)
        if cell == MINE:
            await assert_accessible(phone)
        await button(phone, "Continue").click()
    await expect(main_text(phone, "0 of 5")).to_be_visible()


async def test_own_flags_come_and_go_but_given_ones_stay_and_a_chord_does_nothing(desktop):
    board = await one_puzzle(desktop)
    await board.square(MINE).click(button="right")
    await board.square(GIVEN_FLAG).click(button="right")
    for cell in (FULL_NUMBER, MINE):
        await board.tap(cell)
    await board.expect(MINE, "flagged")
    await board.square(MINE).click(button="right")
    assert await board.cells() == PUZZLE["cells"]
    await expect(verdict(desktop)).to_have_count(0)


async def test_in_flag_mode_a_tap_only_flags_and_the_screen_says_how_to_answer(phone):
    await store(phone, {"minedash.settings": {"version": 2, "data": {"flag_mode": True}}})
    board = await one_puzzle(phone, touch=True)
    await expect(main_text(phone, "Turn that off to answer")).to_be_visible()
    await board.tap(MINE)
    await board.expect(MINE, "flagged")
    await button(phone, "Flag with a tap").click()
    await board.tap(SAFE)
    await expect(verdict(phone)).to_have_text("Right!")


async def test_with_tap_and_hold_swapped_a_hold_answers(phone):
    await store(phone, {"minedash.settings": {"version": 2, "data": {"swap_tap_and_hold": True}}})
    board = await one_puzzle(phone, touch=True)
    await expect(main_text(phone, "Hold a safe square")).to_be_visible()
    await board.tap(MINE)
    await board.expect(MINE, "flagged")
    finger = await Finger.on(board)
    await finger.down(SAFE)
    await expect(verdict(phone)).to_have_text("Right!")
    await finger.up()


async def test_the_keyboard_alone_answers_looks_at_the_proof_and_goes_on(desktop):
    board = await one_puzzle(desktop)
    await assert_accessible(desktop)
    for key in ("ArrowUp", "ArrowUp", "Enter", "Enter"):
        await desktop.keyboard.press(key)
    await expect(verdict(desktop)).to_be_focused()
    await expect(main_text(desktop, "Reduced 1-2-1")).to_have_count(2)
    for key in ("Tab", "Enter"):
        await desktop.keyboard.press(key)
    await expect(desktop.get_by_role("log")).to_contain_text(re.compile("2.3.2 is 1.2.1"))
    for key in ("Tab", "Tab", "Enter"):
        await desktop.keyboard.press(key)
    await puzzle_board(desktop)
    await expect(board.square(12)).to_be_focused()


async def test_a_puzzle_that_does_not_come_can_be_asked_for_again_and_nothing_is_lost(
    devices, phone
):
    devices.allow_errors("ERR_FAILED")
    await store_learning(phone, solved={"one_one": 3})
    await phone.route(PUZZLES, lambda route: route.abort())
    await phone.goto("/learn#one_one")
    await button(phone, "Try it").click()
    await expect(main_text(phone, "The server cannot be reached.")).to_be_visible()
    await phone.unroute(PUZZLES)
    await button(phone, "Try again").click()
    await answer_right(phone)
    await expect(main_text(phone, "4 of 5")).to_be_visible()
