"""Where a player went wrong in a game comes back at /learn, on a schedule."""

import re
from datetime import datetime

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import (
    button,
    heading,
    join_race,
    link,
    main_text,
    start_classic,
    until,
)
from tests.support.browser.own_puzzles import HIT, answer_rightly, give_puzzles, own_card
from tests.support.browser.puzzles import puzzle_board

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def until_a_puzzle_is_kept(page):
    await until(page, "localStorage['minedash.puzzles']")


async def test_a_mine_hit_in_a_race_turns_up_as_a_puzzle_that_proves_it(phone, stack):
    async with Player(stack.url) as host:
        board = await join_race(phone, host, penalty="out")
        mine = await board.find_mine()
        position = await board.cells()
        await board.tap(mine)
        await host.solve()
        await until_a_puzzle_is_kept(phone)
    await phone.goto("/")
    waiting = re.compile(r"\d puzzles? from your games")
    await expect(link(phone, "Learn")).to_have_accessible_description(waiting)
    await link(phone, "Learn").tap()
    await own_card(phone).tap()
    board = await puzzle_board(phone)
    await expect(main_text(phone, "You hit a mine here today")).to_be_visible()
    assert await board.cells() == position
    await assert_accessible(phone)

    await board.tap(mine)
    await expect(phone.locator("main[data-outcome=mine]")).to_be_visible()
    while await board.square(mine).get_attribute("data-highlight") != "mine":
        await button(phone, "Next step").tap()


async def test_a_classic_game_lost_in_a_few_taps_gives_its_puzzle(desktop):
    board = await start_classic(desktop)
    await board.uncover(36)
    await board.tap(await board.find_mine())
    await until_a_puzzle_is_kept(desktop)
    await desktop.goto("/learn")
    await own_card(desktop).click()
    await expect(main_text(desktop, "You hit a mine here today")).to_be_visible()


async def test_a_puzzle_comes_back_mirrored_the_next_day_and_then_after_three(phone):
    await phone.clock.set_fixed_time(datetime(2027, 3, 1, 21))
    await give_puzzles(phone, [HIT])
    await phone.context.set_offline(True)
    await own_card(phone).tap()
    first = await answer_rightly(phone)
    await button(phone, "Continue").tap()
    await expect(main_text(phone, "1 puzzle comes back tomorrow.")).to_be_visible()
    await assert_accessible(phone)
    await button(phone, "Done").tap()
    await expect(own_card(phone)).to_contain_text("1 puzzle comes back tomorrow.")
    await expect(phone.locator(".hub-card.primary")).to_contain_text("One number")
    await phone.context.set_offline(False)

    await phone.clock.set_fixed_time(datetime(2027, 3, 2, 20))
    await phone.reload()
    await own_card(phone).tap()
    again = await answer_rightly(phone)
    assert again != first
    assert sorted(again) == sorted(first)
    await button(phone, "Continue").tap()
    await expect(main_text(phone, "1 puzzle comes back in 3 days.")).to_be_visible()


async def test_a_run_stops_at_ten_and_offers_the_rest(desktop):
    await give_puzzles(desktop, [HIT | {"id": f"game.{number}"} for number in range(11)])
    await expect(own_card(desktop)).to_contain_text("11 puzzles are ready")
    await own_card(desktop).click()
    for number in range(1, 11):
        await expect(main_text(desktop, f"{number} of 10")).to_be_visible()
        await button(desktop, "Show me").click()
        await button(desktop, "Continue").click()
    await expect(heading(desktop)).to_have_text("0 of 10 right")
    await button(desktop, "More puzzles").click()
    await expect(main_text(desktop, "1 of 1")).to_be_visible()


async def test_a_damaged_puzzle_is_discarded_and_the_others_stay(phone):
    await give_puzzles(phone, [HIT | {"id": "damaged", "mistake": [None]}, HIT])
    await expect(phone.get_by_text("A puzzle on this device could not be read")).to_be_visible()
    await expect(own_card(phone)).to_contain_text("1 puzzle is ready")


async def test_a_hub_left_open_has_the_next_days_puzzle(phone):
    await phone.clock.set_fixed_time(datetime(2027, 3, 1, 21))
    answered = {"answers": 1, "answered_at": await phone.evaluate("Date.now()"), "gap_days": 1}
    await give_puzzles(phone, [HIT | answered])
    await expect(own_card(phone)).to_contain_text("comes back tomorrow")
    await phone.clock.set_fixed_time(datetime(2027, 3, 2, 20))
    await phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(own_card(phone)).to_contain_text("1 puzzle is ready")


async def test_after_a_reload_in_a_run_back_leaves_the_hub(phone):
    await give_puzzles(phone, [HIT])
    await phone.goto("/")
    await link(phone, "Learn").tap()
    await own_card(phone).tap()
    await puzzle_board(phone)
    await phone.reload()
    await expect(own_card(phone)).to_contain_text("1 puzzle is ready")
    await until(phone, "history.state === null")
    await phone.evaluate("history.back()")
    await expect(button(phone, "Play solo")).to_be_visible()
