import asyncio
import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import LAN_NAME, PHONE
from tests.support.browser.flows import (
    button,
    choose,
    clock_seconds,
    heading,
    host_room,
    main_text,
    racers,
    share_as,
    standings,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_people_and_a_bot_race_over_plain_http_and_go_on_to_a_second_board(
    devices, desktop, stack
):
    phone = await devices.open(**PHONE, base_url=stack.url.replace("127.0.0.1", LAN_NAME))
    code = await host_room(desktop)
    await button(desktop, "Add easy bot").click()
    await phone.goto("/")
    assert await phone.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
    await button(phone, "Join a room").tap()
    await phone.get_by_label("Room code").fill(code)
    await phone.get_by_label("Your name").fill("<b>x</b>")
    await button(phone, "Join").tap()
    await expect(main_text(desktop, "3 players")).to_be_visible()

    await button(desktop, "Start game").click()
    await choose(desktop, "Easy")
    await expect(phone.get_by_role("region", name="The host has chosen")).to_contain_text("Easy")
    await button(desktop, "Start").click()
    await expect(main_text(phone, "a mine costs 5 s")).to_be_visible()
    await expect(main_text(phone, "8 mines left")).to_be_visible()
    assert await phone.get_by_role("grid").count() == 0

    mine, theirs = await ScreenBoard.of(phone, touch=True), await ScreenBoard.of(desktop)
    first_board = await mine.cells()
    assert await theirs.cells() == first_board
    await expect(button(phone, "End")).to_be_hidden()
    await mine.solve()
    await expect(main_text(phone, "Cleared!")).to_be_visible()
    await expect(racers(desktop).filter(has_text="<b>x</b>")).to_contain_text("100%")
    await theirs.solve()
    await expect(racers(phone).filter(has_text="Bot")).to_contain_text(re.compile(r"[1-9]\d*%"))
    await button(desktop, "End").click()
    await button(desktop, "End race").click()

    await expect(heading(phone)).to_have_text("You win")
    await expect(heading(desktop)).to_have_text("<b>x</b> wins")
    expected = [r"^1.*<b>x</b>.*0:\d\d\.\d\d.*0.hits.*taps.*pts", "^2.*Otter", "^3.*Bot.*%"]
    await expect(standings(desktop)).to_have_text([re.compile(row) for row in expected])
    await assert_accessible(desktop)
    assert re.fullmatch(r"/c/[\w-]{16,}", await share_as(desktop, "Otter"))

    await button(desktop, "New board").click()
    mine = await ScreenBoard.of(phone, touch=True)
    assert await mine.cells() != first_board
    await mine.uncover((await mine.safe_cells())[0])
    await expect(racers(desktop).filter(has_text="<b>x</b>")).to_contain_text(re.compile("[1-9]"))


async def test_a_late_joiner_shares_the_clock_pauses_goes_out_and_stays_out(phone, desktop, stack):
    async with Player(stack.url, name="Zoë") as host:
        rival = await Player(stack.url, "join", code=host.code)
        host.send("open_setup")
        host.send("set_options", size="easy", penalty="out")
        host.send("start_race")
        await host.wait_board()
        await rival.close()
        await phone.goto(f"/r/{host.code}")
        board = await ScreenBoard.of(phone, touch=True)
        await expect(racers(phone).get_by_role("img", name="Away")).to_be_visible()

        await board.uncover((await board.safe_cells())[0])
        host.send("pause")
        await expect(main_text(phone, "by Zoë")).to_be_visible()
        await expect(phone.get_by_role("log")).to_contain_text("Paused by Zoë")
        await phone.reload()
        await expect(main_text(phone, "by Zoë")).to_be_visible()
        assert await phone.get_by_role("grid").count() == 0
        await expect(phone.locator(".strip")).to_be_hidden()
        await expect(main_text(phone, "\N{EN DASH} mines left")).to_be_visible()
        assert await clock_seconds(phone) == pytest.approx(host.race["clock_ms"] / 1000, abs=0.1)
        await assert_accessible(phone)
        host.send("leave")
        await host.wait_for(lambda: host.closed, "the host to have left")

    await expect(phone.get_by_role("alert")).to_have_text("You are now the host.")
    await button(phone, "Resume").tap()
    await expect(main_text(phone, "Resuming")).to_be_visible()
    await expect(phone.get_by_role("grid")).to_be_visible()
    await board.uncover(await board.find_mine())
    await expect(phone.get_by_role("log")).to_contain_text("You are out")
    cells = await board.cells()
    await phone.reload()
    await expect(phone.locator(".dock")).to_contain_text("Out")
    assert await board.cells() == cells
    assert cells.count("*") == 1
    await assert_accessible(phone)

    await button(phone, "End").tap()
    await button(phone, "End race").tap()
    await expect(standings(phone).filter(has_text="you")).to_contain_text("outlate")
    await desktop.goto(phone.url)
    await expect(standings(desktop)).to_have_count(3)
    await button(phone, "New board").tap()
    await desktop.reload()
    await expect(racers(desktop).first).to_contain_text("You")


async def test_a_full_room_fits_the_smallest_phone_with_you_and_the_leaders_in_view(devices, stack):
    page = await devices.open(**PHONE | {"viewport": {"width": 320, "height": 568}})
    code = await host_room(page)
    crowd = await asyncio.gather(*(Player(stack.url, "join", code=code) for _ in range(30)))
    leader = await Player(stack.url, "join", code=code, name="Leader")
    try:
        await expect(button(page, "Add easy bot")).to_be_disabled()
        latecomer = await devices.open()
        await latecomer.goto(f"/r/{code}")
        await expect(main_text(latecomer, "That room is full.")).to_be_visible()
        await button(page, "Start game").tap()
        await choose(page, "Hard")
        await page.get_by_text("More options").tap()
        await page.get_by_role("switch", name="Hidden boards").tap()
        await page.get_by_label("Handicap for Otter", exact=True).select_option("5 s")
        await expect(main_text(page, "Boards hidden · 1 handicap")).to_be_visible()
        await button(page, "Start").tap()

        await expect(main_text(page, "Your handicap")).to_be_visible()
        assert await page.get_by_role("grid").count() == 0
        await leader.solve(moves=5)
        await assert_accessible(page)
        await expect(page.get_by_role("grid")).to_be_visible()
        await expect(racers(page).nth(1)).to_contain_text("Leader")
        await expect(page.locator(".mini-open[d]")).to_have_count(0)
        for width, height in ((320, 568), (568, 320), (844, 390)):
            await page.set_viewport_size({"width": width, "height": height})
            parts = [racers(page).nth(0), racers(page).nth(1), page.get_by_role("grid")]
            parts += [page.get_by_role("timer"), button(page, "Pause"), page.locator(".dock")]
            for part in parts:
                await expect(part).to_be_in_viewport(ratio=0.99)
            square = await page.get_by_role("gridcell").first.bounding_box()
            assert square["width"] == square["height"] >= 23

        await button(page, "End").tap()
        await button(page, "End race").tap()
        await expect(standings(page).filter(has_text="you")).to_contain_text("5 s handicap")
        await button(page, "Setup").tap()
        await page.get_by_text("More options").tap()
        await button(page, "Reset scores").tap()
        await button(page, "Reset").tap()
        await expect(button(page, "Reset scores")).to_be_hidden()
    finally:
        await asyncio.gather(*(player.close() for player in [*crowd, leader]))
