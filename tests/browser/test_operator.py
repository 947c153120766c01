"""What players see of an operator's commands."""

import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.admin import Operator, shared_race
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP, SMALL_PHONE, phone_of
from tests.support.browser.flows import (
    button,
    join_race,
    main_text,
    start_classic,
    start_solo,
)
from tests.support.browser.tables import clears, give_key
from tests.support.tables import clear

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

LONGEST = (
    "<b>Heads up:</b> the server restarts at 21:30 for about two minutes. "
    "Finish your race, and your games will be kept safe."
)
_COVERS_NO_SQUARE = """banner => {
  const {left, right, top, bottom} = banner.getBoundingClientRect();
  const corners = [left, right].flatMap(x => [top, bottom].map(y => [x, y]));
  const beneath = corners.flatMap(corner => document.elementsFromPoint(...corner));
  return !beneath.some(each => each.closest('[role=grid]'));
}"""
CLOSED = "The people who run this server closed the room."


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(replicas={"bots": 0}) as stack:
        yield stack


@pytest.fixture
def operator(stack):
    return Operator(stack)


def banner(page):
    return page.locator(".banner")


async def where_the_board_is(page):
    return await page.get_by_role("grid").bounding_box()


async def test_an_announcement_moves_and_covers_no_board_and_once_closed_stays_closed(
    devices, stack, operator
):
    playing = [await devices.open(**size) for size in (SMALL_PHONE, phone_of(667, 375)) * 2]
    racer, solo, *classics = playing
    tv = await devices.open(**DESKTOP)
    async with Player(stack.url) as host:
        await tv.goto(f"/watch/{host.code}")
        await join_race(racer, host, touch=True)
        await start_solo(solo, "Hard", touch=True)
        for page, size in zip(classics, ("Medium", "Easy"), strict=True):
            await start_classic(page, size, touch=True)
        before = [await where_the_board_is(page) for page in playing]

        await operator.admin("announce", LONGEST)
        for page in (*playing, tv):
            await expect(banner(page)).to_contain_text(LONGEST)
            await expect(banner(page)).to_be_in_viewport(ratio=1)
        for page, board in zip(playing, before, strict=True):
            assert await where_the_board_is(page) == board
            assert await banner(page).evaluate(_COVERS_NO_SQUARE)
        await assert_accessible(racer)

        await button(racer, "Close the announcement").tap()
        await racer.reload()
        await ScreenBoard.of(racer)
        await expect(banner(racer)).to_be_hidden()
        await operator.admin("announce", LONGEST)
        await expect(banner(racer)).to_be_visible()
        await operator.admin("announce", "--clear")
        for page in (*playing, tv):
            await expect(banner(page)).to_be_hidden()


async def test_a_closed_room_says_so_and_a_game_alone_goes_on_once_a_drain_is_over(
    phone, desktop, operator
):
    await desktop.clock.install()
    solo, classic = await start_solo(phone, touch=True), await start_classic(desktop, "Medium")
    await solo.uncover((await solo.safe_cells())[0])
    await classic.uncover(0)
    cells = await solo.cells(), await classic.cells()
    code = await desktop.evaluate("JSON.parse(localStorage['minedash.classic-save']).data.code")
    await operator.admin("drain")
    for page, room in ((phone, phone.url), (desktop, code)):
        await operator.admin("close", room)
        await expect(main_text(page, CLOSED)).to_be_visible()

    await button(desktop, "Carry on").click()
    await expect(banner(desktop)).to_contain_text("have paused new games")
    await operator.admin("drain", "--undo")
    await desktop.clock.fast_forward(40_000)
    await button(phone, "Home").tap()
    await button(phone, re.compile("Continue your game")).tap()
    for page, kept in zip((phone, desktop), cells, strict=True):
        assert await (await ScreenBoard.of(page)).cells() == kept


async def test_a_link_that_was_taken_down_says_so(devices, phone, stack, operator):
    devices.allow_errors("404")
    link = await shared_race(stack)
    await operator.admin("unshare", link)
    await phone.goto(f"/c/{link}")
    await expect(main_text(phone, "took this race down")).to_be_visible()


async def test_a_player_whose_name_was_unlisted_is_told(phone, stack, operator):
    await phone.goto("/daily")
    key = await give_key(phone)
    async with Player(stack.url, game="daily", key=key, name="Rude", show_name=True) as player:
        await clear(player)
    await operator.admin("unlist", "rude")
    await phone.goto("/daily")
    await expect(clears(phone).locator(".name")).to_have_text(["You"])
    await expect(main_text(phone, "took your name out of this table")).to_be_visible()
