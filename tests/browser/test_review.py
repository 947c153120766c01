"""After a race: the review, and the challenge link."""

import asyncio
import re
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash.board.cells import neighbours
from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button, heading, main_text, racers, share_as, standings
from tests.support.browser.proofs import go_to_last_step, marked
from tests.support.browser.racing import hit_a_mine
from tests.support.browser.weight import assert_light_first_visit

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPELL = """squares => squares.map(square =>
  ({covered: '.', flag: 'F', hit: '*', empty: '0'})[square.dataset.look] ?? square.textContent
).join('')"""


class Review:
    def __init__(self, page):
        self.dialog = page.get_by_role("dialog")
        self.slider = self.dialog.get_by_role("slider", name="Time")
        self._squares = self.dialog.locator("[role=cell]")

    async def cells(self):
        await expect(self._squares.first).to_be_visible()
        return await self._squares.evaluate_all(SPELL)

    async def move(self):
        return await self._squares.evaluate_all("all => all.findIndex(s => s.matches('.move'))")

    async def marked(self, highlight):
        return await marked(self.dialog, highlight)


@pytest_asyncio.fixture(loop_scope="session")
async def won(phone, stack):
    """A race that the phone has won, after a stall, against a host who hit a mine."""
    async with Player(stack.url, name="<b>x</b>") as host:
        await phone.goto(f"/r/{host.code}")
        await host.wait_for(lambda: len(host.room["seats"]) == 2, "the guest")
        host.send("open_setup")
        host.send("set_options", size="easy", penalty="out")
        host.send("start_race")
        opening = await host.wait_board()
        board = await ScreenBoard.of(phone, touch=True)
        await expect(phone.get_by_role("timer")).not_to_contain_text("0:00")
        mine, _ = await asyncio.gather(hit_a_mine(host), board.solve())
        await host.wait_phase("standings")
        await expect(phone.get_by_role("img", name="Chart of progress")).to_be_visible()
        await expect(phone.locator(".chart polyline")).to_have_count(2)
        yield SimpleNamespace(opening=opening, mine=mine, rivals_cells=host.cells)


async def test_a_review_proves_each_move_and_plays_to_the_end(phone, won):
    opening = won.opening
    await button(phone, "Review my race").tap()
    review = Review(phone)
    assert await review.cells() == opening
    await go_to_last_step(review.dialog)
    (safe, *_), numbers = await review.marked("safe"), await review.marked("evidence")
    assert opening[safe] == "."
    assert all(opening[number].isdigit() for number in numbers)
    assert set(numbers) & set(neighbours(7, 9)[safe])
    await expect(review.dialog).to_contain_text(re.compile(r"any other .* is safe\."))
    await expect(review.dialog.get_by_role("button", name="s stall at 0:00")).to_be_visible()
    await assert_accessible(phone)

    for move in (2, 3):
        await review.slider.press("ArrowRight")
        await expect(review.dialog).to_contain_text(re.compile(rf"Move {move} of \d+ is provably"))
        await go_to_last_step(review.dialog)
        explained = await review.move()
        assert explained in await review.marked("safe")
    await review.slider.press("ArrowRight")
    assert (await review.cells())[explained].isdigit()
    await review.slider.press("End")
    await expect(review.dialog).to_contain_text("The board is cleared.")
    assert (await review.cells())[safe].isdigit()
    await review.slider.tap(position={"x": 12, "y": 10})
    assert await review.cells() == opening
    for speed in (1, 2):
        await review.dialog.get_by_role("button", name=f"Speed: {speed}").tap()
    await button(review.dialog, "Play").tap()
    await expect(review.dialog).to_contain_text("The board is cleared.")
    await expect(button(review.dialog, "Play")).to_be_visible()


async def test_a_rivals_review_proves_the_mine_that_they_hit(phone, won):
    mine = won.mine
    await button(phone, "Review my race").tap()
    review = Review(phone)
    await review.dialog.get_by_label("Player").select_option(label="2nd · <b>x</b>")
    await review.dialog.get_by_role("button", name="Hit at").tap()
    await expect(review.dialog).to_contain_text("is a mistake")
    await go_to_last_step(review.dialog)
    assert await review.move() == mine
    assert mine in await review.marked("mine")
    assert await review.marked("evidence")
    await button(review.dialog, "Next move").tap()
    assert await review.cells() == won.rivals_cells


async def test_a_shared_race_is_watched_and_raced_in_another_browser(phone, desktop, won, stack):
    opening = won.opening
    path = await share_as(phone, "Otter")
    assert re.fullmatch(r"/c/[\w-]{16,}", path)
    await desktop.goto(f"{path}).")
    await expect(heading(desktop)).to_have_text(re.compile(r"Can you beat Otter.s 0:\d\d\.\d\d\?"))
    await expect(standings(desktop).locator(".name")).to_have_text(["Otter", "<b>x</b>"])
    await assert_light_first_visit(desktop, stack.url)
    await assert_accessible(desktop)
    await button(desktop, "Watch the replay").click()
    await expect(Review(desktop).slider).not_to_have_value("0")
    await desktop.keyboard.press("Escape")

    await desktop.get_by_label("Your name").fill("x" * 200)
    await button(desktop, "Race this board").click()
    await expect(main_text(desktop, "at most 24 characters")).to_be_visible()
    await desktop.get_by_label("Your name").fill("小明")
    await button(desktop, "Race this board").click()
    board = await ScreenBoard.of(desktop)
    assert await board.cells() == opening
    await expect(racers(desktop).locator(".name")).to_have_text(["You", "Otter", "<b>x</b>"])
    await expect(racers(desktop).nth(2).get_by_role("img", name="Out")).to_be_visible()
    await expect(racers(desktop).nth(1)).to_contain_text(re.compile(r"[1-9]\d*%"))
    await board.solve()
    await expect(standings(desktop).filter(has_text="ghost")).to_have_count(2)
    await expect(standings(desktop).filter(has_text="小明")).to_contain_text(
        re.compile("^[12].*you")
    )
    assert await desktop.evaluate("localStorage['minedash.best-times']") is None
    await button(desktop, "Review my race").click()
    assert await Review(desktop).cells() == opening


async def test_an_expired_link_says_so(devices, phone):
    devices.allow_errors("404.*api/shares")
    await phone.goto(f"/c/{'0' * 32}")
    await expect(heading(phone)).to_contain_text("This link has expired")
    await assert_accessible(phone)
    await phone.get_by_role("link", name="Play Mine Dash").tap()
    await expect(button(phone, "Play solo")).to_be_visible()
