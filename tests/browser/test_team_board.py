"""A board that teammates play on at once."""

import re

import pytest
from playwright.async_api import expect

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE, neighbours
from minedash.board.deduction import Deducer
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button, main_text, racers, standings
from tests.support.browser.racing import last_seat, room_with, start
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def flag_for_a_chord(player, board):
    """Flags a number's mines. Returns the number, those, and a safe square that it would open."""
    width, height = player.race["width"], player.race["height"]
    deducer = Deducer(width, height)
    while True:
        cells = player.cells
        safe = deducer.safe_cells(cells)
        for number, around in enumerate(neighbours(width, height)):
            mines = sorted(set(around) & set(deducer.mines))
            opened = [cell for cell in around if cell in safe]
            if mines and opened and cells[number] == str(len(mines)):
                for mine in mines:
                    await player.play("flag", mine)
                return number, mines, opened[0]
        await board.uncover(safe[0])
        await player.wait_for(lambda before=cells: player.cells != before)


async def test_two_people_clear_one_board_together(phone, desktop, stack):
    async with room_with(stack.url, [phone, desktop], ["Host"]) as (host,):
        names = [seat["name"] for seat in host.room["seats"][1:]]
        start(host, teams=1)
        boards = [await ScreenBoard.of(phone, touch=True), await ScreenBoard.of(desktop)]
        await expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d left$"))
        await expect(phone.get_by_role("list", name="Your team")).to_contain_text(names[1])

        first = (await boards[0].safe_cells())[0]
        await boards[0].uncover(first)
        await expect(boards[0].square(first)).to_have_accessible_description("By you")
        await expect(boards[1].square(first)).to_have_accessible_description(f"By {names[0]}")
        await assert_accessible(phone)
        turn = 1
        while safe := await boards[turn].safe_cells():
            await boards[turn].uncover(safe[0])
            turn = 1 - turn
            await boards[turn].until_open(safe[0])

        for page in (phone, desktop):
            await expect(standings(page)).to_have_text([re.compile(r"0:\d\d\.\d\d")])
        await expect(phone.locator(".chart polyline")).to_have_count(1)
        await button(phone, "Review my race").tap()
        await expect(phone.locator(".commentary")).to_contain_text(f"By {names[0]}")
        await button(phone, "Next move").tap()
        await expect(phone.locator(".commentary")).to_contain_text(f"By {names[1]}")
        await expect(phone.get_by_role("combobox", name="Player")).to_be_hidden()
        await assert_accessible(phone)


@pytest.mark.parametrize("reloads", [False, True], ids=["sent at once", "sent after a reload"])
async def test_a_chord_that_a_teammates_flag_overtook_sets_off_nothing(devices, stack, reloads):
    page = await devices.open(lookahead=True)
    wire = await Wire.tap(page)
    wire.round_trip_s = 0.06  # So that the page draws the chord before its answer.
    async with room_with(stack.url, [page], ["Fox"]) as (mate,):
        start(mate, teams=1, size="medium")
        board = await ScreenBoard.of(page)
        await mate.wait_board()
        number, mines, safe = await flag_for_a_chord(mate, board)
        await board.expect(mines[-1], "flagged")
        await wire.until(lambda message: "ahead" in message and message["cells"] == mate.cells)

        seq = wire.last_board()["seq"] + 1
        lost = ("board", "move") if reloads else ("board",)
        wire.swallows = lambda message: message["type"] in lost
        await mate.play("unmark", mines[0])
        await mate.play("flag", safe)
        await board.tap(number)
        await board.until_open(safe)
        if reloads:
            await page.goto("about:blank")
            wire.said.clear()
        wire.swallows = lambda message: False
        if reloads:
            await page.goto(f"/r/{mate.code}")

        await wire.until_heard(type="board", seq=seq)
        await board.expect(safe, "flagged")
        assert next(said for said in wire.said if said.get("seq") == seq)["flags"] == mines
        assert wire.last_board()["hits"] == 0
        assert await board.cells() == mate.cells
        assert mate.cells[mines[0]] == COVERED


async def test_a_press_keeps_its_meaning_when_a_teammate_gets_there_first(desktop, stack):
    wire = await Wire.tap(desktop)
    await desktop.clock.install()
    async with room_with(stack.url, [desktop], ["Fox"]) as (mate,):
        start(mate, teams=1, size="medium")
        board = await ScreenBoard.of(desktop)
        mine = await board.find_mine()
        await button(desktop, "Flag with a tap").click()
        # With the clock stopped, the press cannot turn into a hold.
        await desktop.mouse.move(*await board.centre(mine))
        await desktop.clock.pause_at(await desktop.evaluate("Date.now() / 1000 + 1"))
        await desktop.mouse.down()
        await mate.play("flag", mine)
        await board.expect(mine, "flagged")
        await desktop.mouse.up()
        assert (await board.cells())[mine] == FLAG

        await desktop.clock.run_for(1000)
        await board.tap(mine)
        await board.expect(mine, "covered")
        await mate.wait_for(lambda: mate.cells[mine] == COVERED)
        assert [move["action"] for move in wire.commands() if move.get("cell") == mine] == [
            "unmark"
        ]


async def test_a_teammates_mine_is_theirs_alone(phone, stack):
    async with room_with(stack.url, [phone]) as (fox, _):
        fox.send("set_options", teams=2)
        fox.send("set_team", seat=last_seat(fox), team=1)
        fox.send("set_help", seat=last_seat(fox), hints=True)
        start(fox, size="medium", penalty="out")
        board = await ScreenBoard.of(phone, touch=True)
        await expect(racers(phone)).to_have_text([re.compile("^Your team"), re.compile("^Pink")])
        mine = await board.find_mine()
        await button(phone, "Hint").tap()
        await expect(button(phone, "Show why")).to_be_visible()

        await fox.play("uncover", mine)
        await expect(phone.get_by_role("log")).to_contain_text("Fox hit a mine.")
        team = phone.get_by_role("list", name="Your team")
        await expect(team.get_by_role("img", name="Out")).to_have_count(1)
        await expect(board.square(mine)).to_have_accessible_description("By Fox")
        await expect(phone.locator(".shake")).to_have_count(0)
        await expect(button(phone, "Show why")).to_be_visible()
        safe = (await board.safe_cells())[0]
        await board.uncover(safe)
        cells = await board.cells()
        assert (cells[mine], cells[safe] in DIGITS) == (MINE, True)


async def test_the_gentle_penalty_is_one_second_even_where_a_mine_puts_others_out(phone, stack):
    async with room_with(stack.url, [phone], ["Fox"]) as (host,):
        host.send("set_help", seat=last_seat(host), gentle=True)
        start(host, penalty="out")
        await expect(main_text(phone, "a mine costs you only 1 s")).to_be_visible()
        board = await ScreenBoard.of(phone, touch=True)
        await expect(button(phone, "Hint")).to_be_hidden()
        await board.uncover(await board.find_mine())
        await expect(phone.get_by_role("log")).to_contain_text("Frozen for 1 second.")
        await expect(phone.get_by_role("log")).to_contain_text("You can move again.")
