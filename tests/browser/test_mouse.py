"""The mouse on the board."""

import asyncio
import math
from random import Random

import pytest
from playwright.async_api import expect

from minedash.board.cells import neighbours
from minedash.board.deduction import Deducer
from tests.support.browser.flows import button, fresh_board, start_classic, start_solo, switch
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

OPEN = r"(\d|empty)"
PAST_THE_HOLD_S = 0.45
CLICK_S = 1 / 8
TRAVEL_PX = 20


async def test_the_press_follows_the_mouse_and_the_square_under_the_release_acts(desktop):
    board, mouse = await start_classic(desktop), desktop.mouse
    for cell in (1, 0, 1):
        await mouse.move(*await board.centre(cell))
        if not await desktop.locator(".pressed").count():
            await mouse.down()
        await expect(desktop.locator(".pressed")).to_have_count(1)
        await expect(board.square(cell)).to_contain_class("pressed")
    await mouse.move(0, 0)
    await mouse.up()
    await fresh_board(desktop, "Easy")

    corner = await board.square(0).bounding_box()
    await mouse.move(corner["x"] - 5, corner["y"] + 20)
    await mouse.down()
    await mouse.move(corner["x"] + 9, corner["y"] + 20)
    await mouse.up()
    await board.expect(0, OPEN)


async def test_a_long_click_opens_in_classic_and_flags_in_a_race(desktop):
    board = await start_classic(desktop)
    await board.square(36).click(delay=PAST_THE_HOLD_S * 1000)
    await board.expect(36, OPEN)

    board = await start_solo(desktop)
    safe = (await board.safe_cells())[0]
    await desktop.mouse.click(*await board.centre(safe), delay=PAST_THE_HOLD_S * 1000)
    await board.expect(safe, "flagged")


async def test_a_middle_click_on_a_blank_opens_the_square_that_a_flag_kept_covered(desktop):
    board = await start_classic(desktop, "Medium")
    await button(desktop, "Options").click()
    await switch(desktop, "Question marks").uncheck()
    await button(desktop, "Close").click()
    await desktop.mouse.click(*await board.centre(137), button="right")
    await board.uncover(136)
    await board.square(137).click(button="right")
    await board.expect(137, "covered")
    await board.square(136).click(button="middle")
    await board.expect(137, OPEN)


async def test_a_click_just_after_the_smiley_lands_on_the_new_board(desktop):
    wire = await Wire.tap(desktop)
    board = await start_classic(desktop)
    await board.uncover(0)
    old_game, last_square = wire.last_board()["race"], await board.centre(63)
    wire.round_trip_s = 0.6
    await button(desktop, "New game").click()
    await desktop.mouse.click(*last_square)
    await board.expect(63, "empty")
    assert (wire.last_board()["race"], wire.last_board()["taps"]) == (old_game + 1, 1)


class FastPlayer:
    """Never stops the mouse for a click, and rolls each flag into the chord that it allows."""

    def __init__(self, board, devtools, centres):
        self.clicks = []
        self._board, self._devtools, self._centres = board, devtools, centres
        self._around = neighbours(board.width, board.height)
        self._deducer, self._rng = Deducer(board.width, board.height), Random(1)
        self._opened = set()

    async def play(self):
        loop = asyncio.get_running_loop()
        began = loop.time()
        await self._click("uncover", 136)
        while "." in (cells := await self._board.cells()) and "*" not in cells:
            await self._take_turn(cells)
            await asyncio.sleep(max(began + len(self.clicks) * CLICK_S - loop.time(), 0.02))

    async def _take_turn(self, cells):
        safe = [cell for cell in self._deducer.safe_cells(cells) if cell not in self._opened]
        for mine in (mine for mine in self._deducer.mines if cells[mine] == "."):
            for number in self._around[mine]:
                flags = sum(cells[other] == "F" for other in self._around[number])
                rest = {other for other in self._around[number] if cells[other] == "."} - {mine}
                if cells[number] == str(flags + 1) and rest - self._opened:
                    self._opened |= rest
                    return await self._flag_and_chord(mine, number)
        return await self._click("uncover", safe[0]) if safe else None

    def _beside(self, cell):
        (x, y), angle = self._centres[cell], self._rng.uniform(0, math.tau)
        return x + TRAVEL_PX * math.cos(angle), y + TRAVEL_PX * math.sin(angle)

    async def _click(self, action, cell):
        self.clicks.append((action, cell))
        self._opened.add(cell)
        await self._send(("+left", self._beside(cell)), ("-left", self._centres[cell]))

    async def _flag_and_chord(self, mine, number):
        self.clicks += [("flag", mine), ("chord", number)]
        short, there = self._beside(number), self._centres[number]
        releases = self._rng.choice(
            [[("-left", there), ("-right", there)], [("-right", there), ("-left", there)]]
        )
        await self._send(("+right", self._centres[mine]), ("+left", short), *releases)

    async def _send(self, *steps):
        events, buttons = [], 0
        for change, (x, y) in steps:
            held = ["none", "left", "right", "left"][buttons]
            events.append({"type": "mouseMoved", "x": x, "y": y, "button": held})
            events[-1]["buttons"] = buttons
            buttons ^= 1 if change[1:] == "left" else 2
            kind = "mousePressed" if change[0] == "+" else "mouseReleased"
            events.append({"type": kind, "x": x, "y": y, "button": change[1:], "clickCount": 1})
            events[-1]["buttons"] = buttons
        await asyncio.gather(*(self._devtools.send("Input.dispatchMouseEvent", e) for e in events))


@pytest.mark.slow
async def test_every_click_of_a_fast_player_lands(desktop):
    wire = await Wire.tap(desktop)
    board = await start_classic(desktop, "Medium")
    centres = [await board.centre(cell) for cell in range(256)]
    player = FastPlayer(board, await desktop.context.new_cdp_session(desktop), centres)
    wire.round_trip_s = 0.15
    await player.play()
    await expect(button(desktop, "New game")).to_have_attribute("data-mood", "cleared")

    moves = {m["seq"]: (m["action"], m["cell"]) for m in wire.said if m["type"] == "move"}
    assert {cell for _, cell in moves.values()} <= {cell for _, cell in player.clicks}
    assert sum(action == "chord" for action, _ in moves.values()) > 3
    # The only clicks that make no move are those that an opening got to first. Any other would
    # have left its square covered for good, since the player never clicks twice.
    assert len(moves) > 0.8 * len(player.clicks)
    flags = [click for click in player.clicks if click[0] == "flag"]
    assert [move for move in moves.values() if move[0] == "flag"] == flags
