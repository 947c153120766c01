"""From far away, a number shows at the tap. The server's answers are held back to prove it."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash.board.cells import COVERED, count_uncovered
from minedash.board.deduction import Deducer
from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP
from tests.support.browser.flows import racers, start_classic
from tests.support.browser.wire import Wire
from tests.support.racing import start

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def desktop(devices):
    return await devices.open(lookahead=True, **DESKTOP)


@pytest_asyncio.fixture(loop_scope="session")
async def wire(desktop):
    far = await Wire.tap(desktop)
    far.round_trip_s = 0.08
    return far


@pytest_asyncio.fixture(loop_scope="session")
async def host(stack):
    async with Player(stack.url) as player:
        yield player


async def hard_race(page, host):
    """A board that no one tap can clear."""
    await page.goto(f"/r/{host.code}")
    await host.wait_for(lambda: len(host.room["seats"]) == 2)
    start(host, "hard", penalty="freeze_10")
    return await ScreenBoard.of(page)


def hold_moves(wire):
    wire.swallows = lambda message: message["type"] == "move"


async def release_moves(wire):
    """The page sends them again. Returns the server's cells after the last."""
    wire.swallows = lambda message: False
    await wire.until_answered()
    return wire.last_board()["cells"]


async def find_chord(board):
    """A number whose mines are all proved, and those mines. It plays on until there is one."""
    deducer = Deducer(board.width, board.height)
    while True:
        deductions = deducer.deductions(await board.cells())
        for deduction in deductions:
            if len(deduction.numbers) == 1:
                return deduction.numbers[0], deduction.mines
        await board.uncover(deductions[0].safe[0])


async def test_a_number_and_the_percentage_show_before_the_answer(desktop, wire, host):
    board = await hard_race(desktop, host)
    dealt = await board.cells()
    hold_moves(wire)
    await board.uncover((await board.safe_cells())[0])
    drawn = await board.cells()
    opened = count_uncovered(drawn) - count_uncovered(dealt)
    percent = 100 * opened // (dealt.count(COVERED) - host.race["mines"])
    await expect(racers(desktop).first).to_contain_text(f"{percent}%")
    assert wire.last_board()["cells"] == dealt
    assert await release_moves(wire) == drawn


async def test_a_chord_in_classic_shows_before_the_answer(desktop, wire):
    board = await start_classic(desktop, "Medium")
    await board.uncover(0)
    number, mines = await find_chord(board)
    await wire.until_answered()
    hold_moves(wire)
    for mine in mines:
        await desktop.mouse.click(*await board.centre(mine), button="right")
    before = await board.cells()
    await board.tap(number)
    drawn = await board.cells()
    assert count_uncovered(drawn) > count_uncovered(before)
    assert await release_moves(wire) == drawn


async def test_a_move_that_is_refused_goes_back(desktop, wire, host):
    board = await hard_race(desktop, host)
    mine = await board.find_mine()
    await wire.until_answered()
    safe = (await board.safe_cells())[0]
    percent = await racers(desktop).first.text_content()
    hold_moves(wire)
    await board.tap(mine)
    await board.uncover(safe)
    await board.expect(mine, "covered")

    cells = await release_moves(wire)
    await board.expect(safe, "covered")
    assert await board.cells() == cells
    await expect(racers(desktop).first).to_have_text(percent)


async def test_it_is_asked_for_again_after_a_lost_connection(desktop, wire, host):
    await hard_race(desktop, host)
    await wire.cut()
    wire.heard.clear()
    await wire.until(lambda message: "ahead" in message)
    assert wire.sockets == 2
