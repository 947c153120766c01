"""A new board in the middle of a solo game."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button, heading, main_text, racers, start_solo
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def board_of_race(page, number):
    await expect(heading(page)).to_have_text(f"Race {number}")
    return await ScreenBoard.of(page)


def restarts(wire):
    return len({command["id"] for command in wire.commands() if command["type"] == "restart"})


async def test_a_key_or_the_button_gives_a_new_board_racing_frozen_or_paused(desktop):
    await start_solo(desktop, "Medium")
    await desktop.keyboard.press("r")
    board = await board_of_race(desktop, 2)
    await board.uncover(await board.find_mine())
    await desktop.keyboard.press("F2")
    await board_of_race(desktop, 3)
    await desktop.keyboard.press("Escape")
    await expect(main_text(desktop, "Paused")).to_be_visible()
    await button(desktop, "New board").click()
    board = await board_of_race(desktop, 4)
    await board.uncover((await board.safe_cells())[0])


async def test_a_held_key_gives_one_new_board(desktop):
    wire = await Wire.tap(desktop)
    await start_solo(desktop)
    await desktop.keyboard.down("r")
    board = await board_of_race(desktop, 2)
    await desktop.keyboard.down("r")
    await board.uncover((await board.safe_cells())[0])
    assert restarts(wire) == 1


async def test_until_the_new_board_comes_neither_the_old_nor_the_button_takes_a_tap(phone):
    wire = await Wire.tap(phone)
    board = await start_solo(phone, touch=True)
    safe = (await board.safe_cells())[0]
    wire.swallows = lambda message: message["type"] == "restart"
    await button(phone, "New board").tap()
    await button(phone, "New board").tap()
    await board.tap(safe)
    wire.swallows = lambda message: False
    board = await board_of_race(phone, 2)
    assert [command for command in wire.commands() if "cell" in command] == []
    await board.uncover((await board.safe_cells())[0])
    assert restarts(wire) == 1


async def test_a_restart_while_offline_leaves_the_game_as_it_was(desktop):
    wire = await Wire.tap(desktop)
    board = await start_solo(desktop)
    cells = await board.cells()
    await wire.go_offline()
    await expect(main_text(desktop, "On hold")).to_be_visible()
    await desktop.keyboard.press("r")
    await expect(desktop.get_by_role("alert")).not_to_be_empty()
    wire.is_offline = False
    await expect(desktop.get_by_role("grid")).to_have_attribute("aria-readonly", "false")
    assert await board.cells() == cells


async def test_when_no_board_can_be_dealt_the_old_one_plays_on(desktop):
    wire = await Wire.tap(desktop)
    board = await start_solo(desktop)
    wire.swallows = lambda message: message["type"] == "restart"
    await desktop.keyboard.press("r")
    grid, room = desktop.get_by_role("grid"), wire.last_room()
    await expect(grid).to_have_attribute("aria-readonly", "true")
    done = {"type": "done", "id": wire.commands()[-1]["id"]}
    for message in (room | {"dealing": True}, done, room, wire.last_board()):
        wire.say(message)
    await expect(grid).to_have_attribute("aria-readonly", "false")
    await board.uncover((await board.safe_cells())[0])


async def test_a_joiner_brings_the_strip_in_the_restarts_place_and_the_board_stays(phone, stack):
    board = await start_solo(phone, "Hard")
    await expect(phone.locator(".mini-board")).to_have_count(0)
    box = await board.square(0).bounding_box()
    async with Player(stack.url, "join", code=phone.url[-5:]):
        await expect(racers(phone)).to_have_count(2)
        await expect(button(phone, "New board")).to_be_hidden()
        assert await board.square(0).bounding_box() == box
