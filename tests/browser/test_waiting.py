"""What there is to do once your own race is over, or when you have no part in it."""

import re

import pytest
from playwright.async_api import expect

from minedash.board.cells import COVERED, FLAG
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard, read_cells
from tests.support.browser.flows import button, main_text, racers
from tests.support.browser.racing import knock_out, provable_mine, room_with, start
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def expect_board_of(page, player, name):
    """All of the player's numbers, and none of their flags."""
    table = page.get_by_role("table", name=f"The board of {name}")
    cells = (await player.wait_board()).replace(FLAG, COVERED)
    await expect(table.locator("[data-look=covered]")).to_have_count(cells.count(COVERED))
    assert await read_cells(table.get_by_role("cell")) == cells


async def test_whoever_has_cleared_watches_a_rivals_numbers_and_never_their_flags(phone, stack):
    wire = await Wire.tap(phone)
    async with room_with(stack.url, [phone]) as (fox, heron):
        start(fox)
        board = await ScreenBoard.of(phone, touch=True)
        await expect(button(phone, "Watch Fox")).to_be_hidden()
        await fox.wait_board()
        await fox.play("flag", await provable_mine(fox))
        await board.solve()
        await expect(racers(phone).first).to_contain_text(re.compile(r"1st 0:\d\d"))
        await expect(racers(phone).first.locator(".mini-board")).to_be_hidden()

        await button(phone, "Watch Fox").tap()
        await expect_board_of(phone, fox, "Fox")
        await fox.solve(moves=1)
        await expect_board_of(phone, fox, "Fox")
        await assert_accessible(phone)

        await button(phone, "Watch Heron").tap()
        await expect_board_of(phone, heron, "Heron")
        await phone.reload()
        await expect(button(phone, "Watch Heron")).to_have_attribute("aria-pressed", "true")
        await wire.cut()
        await heron.solve(moves=1)
        await expect_board_of(phone, heron, "Heron")
        fox.send("pause")
        await expect(phone.get_by_role("table")).to_be_hidden()
        await button(phone, "Resume").tap()
        await expect_board_of(phone, heron, "Heron")

        await button(phone, "My board").tap()
        await expect(phone.get_by_role("grid")).to_be_visible()
        await expect(phone.get_by_role("table")).to_be_hidden()


async def test_whoever_is_out_watches_the_miniatures_and_learns_why_after_the_race(phone, stack):
    async with room_with(stack.url, [phone], ["Fox"]) as (fox,):
        start(fox, penalty="out")
        board = await ScreenBoard.of(phone, touch=True)
        mine = await board.find_mine()
        await board.uncover(mine)
        await expect(main_text(phone, "After the race you can see why")).to_be_visible()
        small = await racers(phone).last.bounding_box()
        await button(phone, "Watch all").tap()
        await expect(phone.get_by_role("grid")).to_be_hidden()
        assert (await racers(phone).last.bounding_box())["height"] > 2 * small["height"]
        await assert_accessible(phone)

        await fox.solve()
        await expect(phone.locator(".figure-grid > *").first).to_have_text(re.compile(r"Time0:\d"))
        await button(phone, "Why was that a mine?").tap()
        await expect(phone.locator(".commentary")).to_contain_text("is a mistake")
        squares = phone.get_by_role("dialog").get_by_role("cell")
        await expect(squares.nth(mine)).to_have_class(re.compile(r"\bmove\b"))
        await expect(squares.and_(phone.locator("[data-highlight=evidence]")).first).to_be_visible()


async def test_a_knocked_out_player_watches_and_cheers_no_faster_than_is_allowed(phone, stack):
    wire = await Wire.tap(phone)
    async with room_with(stack.url, [phone]) as (fox, heron):
        await knock_out([fox, heron])
        await expect(main_text(phone, "You were knocked out in race 1.")).to_be_visible()
        await fox.solve(moves=3)
        await expect(racers(phone)).to_have_text([re.compile(r"Fox.*[1-9]"), re.compile("Heron")])
        await expect(racers(phone).first.locator(".mini-board")).to_be_visible()
        assert await phone.get_by_role("grid").count() == 0
        await assert_accessible(phone)

        await button(phone, "Wow").evaluate("wow => { for (let i = 0; i < 9; i++) wow.click() }")
        cheers = phone.get_by_role("group", name="Cheers")
        await expect(cheers.get_by_role("img", name="Wow")).to_be_visible()
        assert wire.commands()[1:] == [{"type": "cheer", "cheer": "wow"}] * 3

        await phone.reload()
        await expect(racers(phone)).to_have_count(2)
        await button(phone, "Menu").tap()
        await expect(button(phone, "Leave room")).to_be_visible()


async def test_closing_time_is_counted_down_and_announced_once(phone, stack):
    async with room_with(stack.url, [phone], ["Fox"]) as (fox,):
        start(fox, closing_s=30)
        await ScreenBoard.of(phone)
        await fox.solve()
        await expect(phone.get_by_role("log").get_by_text("left")).to_have_text(
            [re.compile(r"Closing time: \d\d seconds left")]
        )
        await expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^0:[0-3]\d left$"))
        await expect(racers(phone).last).to_contain_text(re.compile(r"1st 0:\d\d"))
        await expect(phone.get_by_role("group", name="Cheers")).to_be_hidden()
