"""Release 1.0's page plays on this server, and what it left on a device opens in today's.

The old page is the real one: 1.0 serves it, and it stays open while the site is upgraded.
"""

import re

import httpx
import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP
from tests.support.browser.flows import (
    button,
    choose,
    fresh_board,
    heading,
    main_text,
    players,
    standings,
    start_classic,
    start_solo,
    switch,
)

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(600)]

TIME = r"\d+:\d\d\.\d\d"


async def is_outdated(page, site):
    served = httpx.get(f"{site.url}/api/info", trust_env=False).json()["build"]
    return await page.locator("meta[name=build]").get_attribute("content") != served


async def join(page, code, name):
    await button(page, "Join a room").click()
    await page.get_by_label("Room code").fill(code)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join").click()
    await expect(players(page).filter(has_text=name)).to_be_visible()


@pytest.mark.parametrize("host_is", ["old", "new"])
async def test_an_old_page_races_a_new_one_to_the_standings(site, devices, host_is):
    old, new = await devices.open(**DESKTOP), await devices.open(**DESKTOP)
    await old.goto("/")
    await site.upgrade()
    await new.goto("/")
    host, guest = (old, new) if host_is == "old" else (new, old)

    await button(host, "Host a room").click()
    await join(guest, await host.locator(".room-code").text_content(), "Zoë")
    await button(host, "Start game").click()
    await choose(host, "Easy")
    await button(host, "Start").click()
    boards = [await ScreenBoard.of(page) for page in (guest, host)]
    assert await boards[0].cells() == await boards[1].cells()
    for board in boards:
        await board.solve()

    await expect(heading(guest)).to_have_text("You win")
    await expect(heading(host)).to_have_text("Zoë wins")
    await expect(standings(old)).to_have_text([re.compile(f"^1.*Zoë.*{TIME}"), re.compile(TIME)])
    await button(old, "Review my race").click()
    await expect(button(old.get_by_role("dialog"), "Next move")).to_be_visible()
    assert (await is_outdated(old, site), await is_outdated(new, site)) == (True, False)


async def test_an_old_page_plays_solo_and_classic(site, devices):
    solo, classic = await devices.open(**DESKTOP), await devices.open(**DESKTOP)
    await solo.goto("/")
    await start_classic(classic)
    await site.upgrade()

    await button(solo, "Play solo").click()
    await choose(solo, "Easy")
    await button(solo, "Start").click()
    board = await ScreenBoard.of(solo)
    await button(solo, "Hint").click()
    await button(solo, "Show why").press("Enter")  # The offer of a reload lies over it.
    await expect(solo.locator(".hint")).to_contain_text("safe")
    await board.solve()
    await expect(main_text(solo, "A run with hints sets no best time")).to_be_visible()

    # First the board that 1.0 set out, and then one of this server's.
    for _ in range(2):
        board = await fresh_board(classic, "Easy")
        await board.uncover(27)
        await board.solve()
        await expect(main_text(classic, "Cleared in")).to_be_visible()
        await button(classic, "New game").click()
    assert await is_outdated(solo, site)
    assert await is_outdated(classic, site)


async def time_in(locator):
    return re.search(TIME, await locator.text_content())[0]


async def play_a_little(board):
    await board.uncover((await board.safe_cells())[0])
    mine = await board.find_mine()
    await board.square(mine).click(button="right")
    await board.expect(mine, "flagged")
    # Moves are answered in order, so once this square is open the flag has been stored too.
    await board.uncover((await board.safe_cells())[0])
    return await board.cells()


async def test_what_an_old_page_left_on_a_device_opens_whole(site, devices):
    page = await devices.open(**DESKTOP)
    await page.goto("/")
    await button(page, "Settings").click()
    await page.get_by_role("slider").fill("200")
    await switch(page, "Sound").uncheck()

    await (await start_solo(page)).solve()
    solo_best = await time_in(page.locator(".solo-result b"))
    solo_cells = await play_a_little(await start_solo(page, "Medium"))

    board = await start_classic(page)
    await board.uncover(27)
    await board.solve()
    classic_best = await time_in(main_text(page, "Cleared in"))
    await button(page, "Medium").click()
    board = await fresh_board(page, "Medium")
    await board.uncover(136)
    classic_cells = await play_a_little(board)

    async with Player(site.url) as host:
        await page.goto("/")
        await join(page, host.code, "Zoë")
        await host.wait_for(lambda: len(host.room["seats"]) == 2)
        seats = [(seat["seat"], seat["name"]) for seat in host.room["seats"]]
        await page.close()
        await host.wait_for(lambda: host.room["seats"][-1]["away"], "the guest to be away")
        await site.upgrade()

        page = await page.context.new_page()
        await page.goto(f"/r/{host.code}")
        await expect(players(page).filter(has_text="you")).to_contain_text("Zoë")
        await host.wait_for(lambda: host.welcomes > 1 and not host.room["seats"][-1]["away"])
        assert [(seat["seat"], seat["name"]) for seat in host.room["seats"]] == seats

    await page.goto("/")
    assert not await is_outdated(page, site)
    await button(page, "Settings").click()
    await expect(page.get_by_role("textbox", name="Your name")).to_have_value("Zoë")
    await expect(page.get_by_role("slider")).to_have_value("200")
    await expect(switch(page, "Sound")).not_to_be_checked()

    await page.goto("/")
    await page.get_by_role("button", name="Continue your game Medium").click()
    board = await ScreenBoard.of(page)
    assert await board.cells() == solo_cells
    await board.uncover((await board.safe_cells())[0])
    await page.goto("/")
    await button(page, "Play solo").click()
    await expect(page.get_by_role("radio", name=re.compile(f"^Easy.*{solo_best}"))).to_be_visible()

    await page.goto("/classic")
    board = await ScreenBoard.of(page)
    assert await board.cells() == classic_cells
    await board.uncover((await board.safe_cells())[0])
    await button(page, "Options").click()
    await expect(switch(page, "No guessing")).to_be_checked()
    await expect(page.get_by_role("row", name="Easy")).to_contain_text(classic_best)
    await expect(page.get_by_role("alert").filter(has_text=re.compile(r"\S"))).to_have_count(0)
