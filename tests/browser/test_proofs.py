"""Proofs in steps, in a hint and in a review."""

import asyncio

import pytest
from playwright.async_api import expect

from minedash.board.deduction import Deducer
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.devices import PATIENCE_S, SMALL_PHONE
from tests.support.browser.flows import button, start_solo, take_first_hint
from tests.support.browser.proofs import go_to_last_step, marked

pytestmark = pytest.mark.asyncio(loop_scope="session")

REVIEW_CODE = "**/js/review/dialog.js"
LOOKS = """squares => [...new Set(squares.map(square =>
  [square.dataset.highlight, square.dataset.look, square.matches(':has([data-needs])')].join()
))].sort()"""


async def explain_a_hint(page):
    """With no flags down, its first step has to prove a mine."""
    await take_first_hint(page)
    await button(page, "Show why").tap()
    await expect(page.locator(".proof-count")).to_contain_text("1 of")


async def assert_key_matches_board(page):
    board, key = (page.locator(f"{part} [data-highlight]") for part in (".board", ".proof-key"))
    assert await key.filter(visible=True).evaluate_all(LOOKS) == await board.evaluate_all(LOOKS)


async def board_whose_hint_takes_steps(page, size):
    """Plays on until one number proves a square safe, with mines that single numbers prove."""
    board = await start_solo(page, size, touch=True)
    shape = board.width, board.height
    while True:
        cells = await board.cells()
        easiest = Deducer(*shape).deductions(cells)[0]
        proofs = [Deducer(*shape).proof_of_mine(cells, mine) for mine in easiest.mines]
        if all(len(proof.numbers) == 1 for proof in (easiest, *proofs)):
            return board
        await board.uncover(easiest.safe[0])


async def test_a_hint_proves_its_mines_first_and_nothing_moves_between_steps(devices):
    page = await devices.open(**SMALL_PHONE)
    await board_whose_hint_takes_steps(page, "Hard")
    await explain_a_hint(page)
    forward, grid = button(page, "Next step"), page.get_by_role("grid")
    await expect(grid).to_be_in_viewport(ratio=1)
    places, proved = [await part.bounding_box() for part in (forward, grid)], set()
    while True:
        assert set(await marked(page, "known")) == proved
        assert [await part.bounding_box() for part in (forward, grid)] == places
        await assert_key_matches_board(page)
        if await marked(page, "safe"):
            break
        proved |= set(await marked(page, "mine"))
        await forward.tap()
    assert proved
    await assert_accessible(page)


async def test_a_mine_may_be_flagged_in_the_middle_of_its_proof(phone):
    board = await board_whose_hint_takes_steps(phone, "Medium")
    await explain_a_hint(phone)
    mine, *_ = await marked(phone, "mine")
    await button(phone, "Flag with a tap").tap()
    await board.tap(mine)
    await board.expect(mine, "flagged. Mine")
    await assert_key_matches_board(phone)
    await go_to_last_step(phone)
    await board.expect(mine, "flagged. Known mine")


async def test_on_a_small_phone_a_reviews_board_keeps_its_size_from_proof_to_proof(devices):
    page = await devices.open(**SMALL_PHONE)
    await (await start_solo(page, touch=True)).solve()
    await button(page, "Review my race").tap()
    review = page.get_by_role("dialog")
    await button(review, "Show why").tap()
    frame = await review.locator(".board-frame").bounding_box()
    for _ in range(3):
        await go_to_last_step(review)
        await assert_key_matches_board(review)
        await button(review, "Next move").tap()
        assert await review.locator(".board-frame").bounding_box() == frame
    await button(review, "Close the proof").tap()
    await expect(review.get_by_role("slider")).to_be_in_viewport()


async def test_the_review_is_fetched_with_the_results_and_two_taps_open_one(phone):
    asked, may_answer = asyncio.Event(), asyncio.Event()

    async def hold(route):
        asked.set()
        await may_answer.wait()
        await route.continue_()

    await phone.route(REVIEW_CODE, hold)
    board = await start_solo(phone, touch=True)
    assert not asked.is_set()
    await board.solve()
    await asyncio.wait_for(asked.wait(), PATIENCE_S)
    for _ in range(2):
        await button(phone, "Review my race").tap()
    may_answer.set()
    await expect(phone.get_by_role("slider")).to_be_visible()
    await expect(phone.locator("dialog")).to_have_count(1)
