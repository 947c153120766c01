"""A race between people: from joining to a second board, arriving late, and a full room."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import LAN_NAME, PHONE, SMALL_PHONE
from tests.support.browser.flows import (
    button,
    choose,
    clock_seconds,
    end_race,
    heading,
    host_room,
    host_setup,
    main_text,
    racers,
    standings,
    toggle_section,
)
from tests.support.browser.racing import room_with, start

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_people_and_a_bot_race_over_plain_http(devices, desktop, stack):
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
    assert await theirs.cells() == await mine.cells()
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


async def test_new_board_deals_everyone_another(desktop, stack):
    code = await host_setup(desktop)
    async with Player(stack.url, "join", code=code, name="Bob") as guest:
        await button(desktop, "Start").click()
        first_board = await guest.wait_board()
        await end_race(desktop)
        await button(desktop, "New board").click()
        await guest.wait_for(lambda: guest.race["race"] == 2 and guest.cells)
        assert await (await ScreenBoard.of(desktop)).cells() == guest.cells != first_board
        await guest.solve(moves=1)
        await expect(racers(desktop).filter(has_text="Bob")).to_contain_text(re.compile("[1-9]"))


@pytest_asyncio.fixture(loop_scope="session")
async def joined_late(phone, stack):
    """The host of a race that the phone has joined late, and that a rival has dropped out of."""
    async with room_with(stack.url, [], ["Zoë", "Rival"]) as (host, rival):
        start(host, penalty="out")
        await host.wait_board()
        await rival.close()
        await phone.goto(f"/r/{host.code}")
        await ScreenBoard.of(phone)
        yield host


async def test_a_pause_names_its_pauser_and_hides_every_board_after_a_reload_too(
    phone, joined_late
):
    board = await ScreenBoard.of(phone, touch=True)
    await board.uncover((await board.safe_cells())[0])
    joined_late.send("pause")
    await expect(phone.get_by_role("log")).to_contain_text("Paused by Zoë")
    await phone.reload()
    await expect(main_text(phone, "by Zoë")).to_be_visible()
    assert await phone.get_by_role("grid").count() == 0
    await expect(phone.locator(".strip")).to_be_hidden()
    await expect(main_text(phone, "\N{EN DASH} mines left")).to_be_visible()
    assert await clock_seconds(phone) == pytest.approx(joined_late.race["clock_ms"] / 1000, abs=0.1)
    await assert_accessible(phone)


async def test_whoever_is_present_becomes_host_when_the_host_leaves(phone, joined_late):
    await expect(racers(phone).get_by_role("img", name="Away")).to_be_visible()
    joined_late.send("leave")
    await expect(phone.get_by_role("alert")).to_have_text("You are now the host.")
    await expect(button(phone, "End")).to_be_visible()


async def test_a_new_host_resumes_the_pause_of_one_who_left(phone, joined_late):
    joined_late.send("pause")
    await expect(main_text(phone, "by Zoë")).to_be_visible()
    joined_late.send("leave")
    await expect(phone.get_by_role("alert")).to_have_text("You are now the host.")
    await button(phone, "Resume").tap()
    await expect(main_text(phone, "Resuming")).to_be_visible()
    await expect(phone.get_by_role("grid")).to_be_visible()


async def test_a_late_joiner_who_goes_out_stays_out_and_is_marked_as_both(phone, joined_late):
    board = await ScreenBoard.of(phone, touch=True)
    await board.uncover(await board.find_mine())
    await expect(phone.get_by_role("log")).to_contain_text("You are out")
    cells = await board.cells()
    await phone.reload()
    await expect(phone.locator(".dock")).to_contain_text("Out")
    assert await board.cells() == cells
    assert cells.count("*") == 1
    await assert_accessible(phone)
    joined_late.send("end_race")
    await expect(standings(phone).filter(has_text="you")).to_contain_text("outlate")


async def test_someone_who_arrives_during_the_standings_plays_the_next_board(desktop, stack):
    async with room_with(stack.url, []) as (host, _):
        start(host)
        await host.solve(moves=1)
        host.send("end_race")
        await desktop.goto(f"/r/{host.code}")
        await expect(standings(desktop)).to_have_count(2)
        host.send("start_race")
        await expect(racers(desktop).first).to_contain_text("You")


@pytest_asyncio.fixture(loop_scope="session")
async def full_room(devices, stack):
    """The smallest phone, which hosts it, and the last of its 31 guests."""
    page = await devices.open(**SMALL_PHONE)
    code = await host_room(page)
    crowd = await asyncio.gather(*(Player(stack.url, "join", code=code) for _ in range(30)))
    leader = await Player(stack.url, "join", code=code, name="Leader")
    yield page, leader
    await asyncio.gather(*(player.close() for player in [*crowd, leader]))


@pytest.mark.slow
async def test_a_full_room_takes_no_bot_and_no_latecomer(full_room, desktop):
    page, guest = full_room
    await expect(button(page, "Add easy bot")).to_be_disabled()
    await desktop.goto(f"/r/{guest.code}")
    await expect(main_text(desktop, "That room is full.")).to_be_visible()


@pytest.mark.slow
async def test_a_full_room_fits_the_smallest_phone_with_you_and_the_leader_in_view(full_room):
    page, leader = full_room
    await button(page, "Start game").tap()
    await choose(page, "Hard")
    await button(page, "Start").tap()
    await leader.solve(moves=5)
    await expect(racers(page).nth(1)).to_contain_text("Leader")
    for width, height in ((320, 568), (568, 320), (844, 390)):
        await page.set_viewport_size({"width": width, "height": height})
        parts = [racers(page).nth(0), racers(page).nth(1), page.get_by_role("grid")]
        parts += [page.get_by_role("timer"), button(page, "Pause"), page.locator(".dock")]
        for part in parts:
            await expect(part).to_be_in_viewport(ratio=0.99)
        square = await page.get_by_role("gridcell").first.bounding_box()
        assert square["width"] == square["height"] >= 23


async def test_a_handicap_holds_ones_board_back_and_hidden_boards_show_no_squares(phone, stack):
    async with Player(stack.url, "join", code=await host_setup(phone), name="Bob") as guest:
        await toggle_section(phone, "More options")
        await phone.get_by_role("switch", name="Hidden boards").tap()
        await phone.get_by_label("Handicap for Otter", exact=True).select_option("5 s")
        await expect(main_text(phone, "Boards hidden · 1 handicap")).to_be_visible()
        await assert_accessible(phone)
        await button(phone, "Start").tap()

        await expect(main_text(phone, "Your handicap")).to_be_visible()
        assert await phone.get_by_role("grid").count() == 0
        await guest.solve(moves=1)
        await assert_accessible(phone)
        await expect(phone.get_by_role("grid")).to_be_visible()
        await expect(phone.locator(".mini-open[d]")).to_have_count(0)
        await end_race(phone)
        await expect(standings(phone).filter(has_text="you")).to_contain_text("5 s handicap")


async def test_the_host_resets_the_scores(phone, stack):
    async with Player(stack.url, "join", code=await host_setup(phone)) as guest:
        await button(phone, "Start").tap()
        await guest.solve(moves=1)
        await end_race(phone)
        await button(phone, "Setup").tap()
        await toggle_section(phone, "More options")
        await button(phone, "Reset scores").tap()
        await button(phone, "Reset").tap()
        await expect(button(phone, "Reset scores")).to_be_hidden()
