"""What the device remembers: choices, the saved game, the way back, and unsent moves."""

import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    choose,
    heading,
    join_race,
    start_classic,
    start_solo,
    switch,
    until,
)
from tests.support.browser.storage import LOSE_THE_CLASSIC_ROOM
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

GROUND = "getComputedStyle(document.documentElement).backgroundColor"


def continue_game(page):
    return page.get_by_role("button", name="Continue your game")


async def save_and_exit(page):
    await button(page, "Pause").click()
    await button(page, "Save and exit").click()


async def test_flag_mode_and_zoom_survive_a_reload(phone):
    await start_classic(phone, "Hard")
    await button(phone, "Flag with a tap").tap()
    await button(phone, "Large squares").tap()
    await phone.reload()
    board = await ScreenBoard.of(phone, touch=True)
    await expect(button(phone, "Large squares")).to_have_attribute("aria-pressed", "false")
    await board.tap(0)
    await board.expect(0, "flagged")


async def test_a_choice_made_in_one_tab_shows_in_another(desktop):
    await start_classic(desktop)
    other = await desktop.context.new_page()
    await start_solo(other)
    await button(other, "Flag with a tap").click()
    await expect(button(desktop, "Flag with a tap")).to_have_attribute("aria-pressed", "true")


async def test_the_chosen_theme_overrules_the_systems_on_every_page(devices, desktop):
    devices.allow_errors("404.*nowhere")
    await desktop.goto("/")
    dark = await desktop.evaluate(GROUND)
    await button(desktop, "Settings").click()
    await choose(desktop, "Light")
    light = await desktop.evaluate(GROUND)
    assert light != dark
    for path in ("/classic", "/watch", "/nowhere", "/"):
        await desktop.goto(path)
        assert await desktop.evaluate(GROUND) == light

    await desktop.emulate_media(color_scheme="light")
    await button(desktop, "Settings").click()
    for theme, ground in (("Dark", dark), ("System", light)):
        await choose(desktop, theme)
        assert await desktop.evaluate(GROUND) == ground


async def test_solo_opens_on_the_last_board_and_penalty_but_a_hosted_room_does_not(phone):
    await phone.goto("/")
    await button(phone, "Play solo").tap()
    await choose(phone, "Hard")
    await choose(phone, "10 s")
    another_day = await phone.context.new_page()
    for way, choices in (
        (["Play solo"], ("Hard", "10 s")),
        (["Host a room", "Start game"], ("Medium", "5 s")),
    ):
        await another_day.goto("/")
        for name in way:
            await button(another_day, name).tap()
        for name in choices:
            assert await another_day.get_by_role("radio", name=name).is_checked()


async def test_setup_shows_the_save_and_start_asks_before_replacing_it(phone):
    board = await start_solo(phone, "Hard", touch=True)
    await board.uncover((await board.safe_cells())[0])
    cells = await board.cells()
    await save_and_exit(phone)
    await button(phone, "Play solo").tap()
    await choose(phone, "Easy")
    await button(phone, "Start").tap()
    await expect(phone.get_by_role("dialog")).to_contain_text("saved game (Hard")
    await button(phone, "Cancel").tap()
    await continue_game(phone).tap()
    await button(phone, "Resume").tap()
    assert await (await ScreenBoard.of(phone)).cells() == cells

    await save_and_exit(phone)
    await button(phone, "Play solo").tap()
    await button(phone, "Start").tap()
    await button(phone, "Start a new game").tap()
    await save_and_exit(phone)
    await expect(continue_game(phone)).to_contain_text("Easy")


async def test_a_paused_tab_that_reloads_and_closes_leaves_another_tabs_save_alone(desktop):
    await start_solo(desktop, "Medium")
    await button(desktop, "Pause").click()
    other = await desktop.context.new_page()
    await other.goto("/")
    await button(other, "Play solo").click()
    await choose(other, "Hard")
    await button(other, "Start").click()
    await button(other, "Start a new game").click()
    await save_and_exit(other)

    await desktop.reload()
    await expect(button(desktop, "Resume")).to_be_visible()
    await desktop.goto("about:blank")
    await other.reload()
    await expect(continue_game(other)).to_contain_text("Hard")


async def test_home_offers_a_race_whose_tab_was_closed_but_not_one_that_was_left(phone, stack):
    async with Player(stack.url) as host:
        board = await join_race(phone, host, touch=True)
        await board.uncover((await board.safe_cells())[0])
        cells, page = await board.cells(), await phone.context.new_page()
        await phone.close()
        await host.wait_for(lambda: host.room["seats"][1]["away"], "the guest to be away")
        await page.goto("/")
        await button(page, f"Back to room {host.code}").tap()
        assert await (await ScreenBoard.of(page)).cells() == cells

        await button(page, "Menu").tap()
        await button(page, "Leave room").tap()
        await button(page, "Leave").tap()
        await expect(button(page, "Play solo")).to_be_visible()
        assert await page.get_by_text("Back to room").count() == 0


async def mark_offline(page, wire, board, count):
    marked = [cell for cell, shown in enumerate(await board.cells()) if shown == "."][-count:]
    await wire.go_offline()
    await expect(page.get_by_text("Offline. Reconnecting")).to_be_visible()
    for cell in marked:
        await page.mouse.click(*await board.centre(cell), button="right")
    await expect(page.get_by_text(re.compile(f"{count} moves? to send"))).to_be_visible()
    return await board.cells()


@pytest.mark.parametrize("script", ["", LOSE_THE_CLASSIC_ROOM], ids=["same room", "room gone"])
async def test_marks_made_offline_land_when_the_page_is_opened_again(desktop, script):
    wire = await Wire.tap(desktop)
    board = await start_classic(desktop, "Hard")
    await board.uncover(0)
    cells = await mark_offline(desktop, wire, board, 36)
    page = await desktop.context.new_page()
    await desktop.close()
    await page.add_init_script(script)
    wire = await Wire.tap(page)
    await page.goto("/classic")
    await expect(page.locator("[data-look=flag]")).to_have_count(36)
    await wire.until_heard(type="board", cells=cells)
    await until(page, "!localStorage['minedash.unsent-moves']")


async def test_marks_made_offline_wait_out_the_countdown_of_a_race_that_was_held(desktop):
    wire = await Wire.tap(desktop)
    await desktop.goto("/")
    for name in ("Host a room", "Add easy bot", "Start game", "Start"):
        await button(desktop, name).click()
    board = await ScreenBoard.of(desktop)
    cells = await mark_offline(desktop, wire, board, 3)
    wire.is_offline = False
    await wire.until_heard(type="board", cells=cells)


async def test_the_player_is_told_of_moves_that_came_too_late(desktop, stack):
    wire = await Wire.tap(desktop)
    async with Player(stack.url) as host:
        await mark_offline(desktop, wire, await join_race(desktop, host), 1)
        host.send("end_race")
        await host.wait_phase("standings")
        wire.is_offline = False
        await expect(heading(desktop)).to_contain_text("a tie")
        await expect(desktop.get_by_role("alert")).to_contain_text("came too late")


async def test_no_guessing_never_shows_on_for_a_board_that_it_should_have_replaced(desktop):
    wire = await Wire.tap(desktop)
    await start_classic(desktop)
    await wire.go_offline()
    await button(desktop, "Options").click()
    await switch(desktop, "No guessing").click()
    await expect(desktop.get_by_role("dialog").get_by_role("alert")).to_contain_text("offline")
    await expect(switch(desktop, "No guessing")).to_be_checked()


async def test_no_guessing_keeps_a_finished_board_and_says_when_it_applies(desktop):
    board = await start_classic(desktop)
    await board.uncover(36)
    await board.solve()
    await expect(button(desktop, "Play again")).to_be_visible()
    cells = await board.cells()
    await button(desktop, "Options").click()
    await switch(desktop, "No guessing").uncheck()
    await expect(desktop.get_by_role("dialog")).to_contain_text("From your next game")
    await button(desktop, "Close").click()
    assert await board.cells() == cells
    await button(desktop, "Play again").click()
    await expect(desktop.locator(".classic-status")).to_have_text("No best time yet")


async def test_a_choice_that_could_not_be_sent_goes_back_to_the_truth(desktop):
    wire = await Wire.tap(desktop)
    await desktop.goto("/")
    await button(desktop, "Play solo").click()
    await expect(button(desktop, "Start")).to_be_visible()
    await wire.go_offline()
    await expect(desktop.get_by_text("Offline. Reconnecting")).to_be_visible()
    await desktop.get_by_role("radio", name="Hard").click()
    assert await desktop.get_by_role("radio", name="Medium").is_checked()
