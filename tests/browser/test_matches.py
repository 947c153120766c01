"""Matches and knockouts, from the host's choice to the podium."""

import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PHONE, TV
from tests.support.browser.flows import (
    button,
    choose,
    end_race,
    heading,
    host_setup,
    list_items,
    main_text,
    players,
    standings,
    toggle_section,
)
from tests.support.browser.racing import room_with, start

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.slow
async def test_four_phones_and_a_tv_play_a_match_to_its_podium(devices):
    phones = otter, fox, heron, tiger = [await devices.open(**PHONE) for _ in range(4)]
    tv = await devices.open(**TV)
    code = await host_setup(otter)
    for phone in (fox, heron, tiger):
        await phone.goto(f"/r/{code}")
        await expect(heading(phone)).to_have_text("Race 1")
    await tv.goto(f"/watch/{code}")
    await toggle_section(otter, "Ways to play")
    await choose(otter, "Match of 3")
    await choose(otter, "Out")

    for number, deal in enumerate(("Start", "Next race", "Next race"), 1):
        await button(otter, deal).tap()
        if number == 1:
            board = await ScreenBoard.of(tiger)
            await board.tap(await board.find_mine())
        await (await ScreenBoard.of(fox)).solve()
        await end_race(otter)
        if number < 3:
            await expect(main_text(heron, f"Next: Race {number + 1} of 3")).to_be_visible()
            await expect(list_items(heron, "Match table").first).to_have_text(
                re.compile(f"Fox{4 * number} pts")
            )

    for page in (otter, heron, tiger, tv):
        await expect(heading(page)).to_have_text("Fox wins the match")
    await expect(heading(fox)).to_have_text("You win the match")
    for page in (*phones, tv):
        await expect(list_items(page, "Podium").first).to_have_text(re.compile("Fox.*12 pts"))
        await expect(list_items(page, "Awards").filter(has_text="Mine magnet")).to_contain_text(
            "Tiger"
        )
    await expect(standings(otter)).to_have_count(4)
    await assert_accessible(otter)
    await button(otter, "Play again").tap()
    await expect(main_text(tv, "Race 1 of 3")).to_be_visible()


async def test_someone_knocked_out_is_told_so_and_sees_the_final_without_a_board(phone, stack):
    async with room_with(stack.url, [phone], ["Ann", "Bob"]) as (host, rival):
        start(host, format="knockout", penalty="out")
        board = await ScreenBoard.of(phone)
        await board.tap(await board.find_mine())
        await host.solve()
        await rival.solve()
        await expect(main_text(phone, "You are knocked out.")).to_be_visible()
        await expect(button(phone, "Why was that a mine?")).to_be_visible()
        await assert_accessible(phone)

        host.send("start_race")
        await host.wait_phase("countdown")
        await rival.solve()
        await host.solve()
        await expect(heading(phone)).to_have_text("Bob wins the knockout")
        await expect(main_text(phone, "You came 3rd").first).to_be_visible()
        await expect(standings(phone)).to_have_count(2)
        await expect(button(phone, "Review the race")).to_be_visible()


async def test_a_match_locks_its_format_until_the_host_ends_it(phone, stack):
    code = await host_setup(phone)
    async with Player(stack.url, "join", code=code, name="Bob") as rival:
        await toggle_section(phone, "Ways to play")
        await choose(phone, "Match of 5")
        await button(phone, "Start").tap()
        await rival.solve()
        await end_race(phone)
        await button(phone, "Setup").tap()
        await toggle_section(phone, "Ways to play")
        knockout = phone.get_by_role("radio", name="Knockout")
        await expect(knockout).to_be_disabled()
        await assert_accessible(phone)

        await button(phone, "End the match").tap()
        await button(phone, "End match").tap()
        await expect(heading(phone)).to_have_text("Bob wins the match")
        await phone.reload()
        await button(phone, "Setup").tap()
        await toggle_section(phone, "Ways to play")
        await expect(knockout).to_be_enabled()


async def test_the_lobby_shows_the_score_and_leaving_in_mid_match_says_what_it_costs(phone, stack):
    async with room_with(stack.url, [phone], ["Ann"]) as (host,):
        start(host, format="match_3")
        await host.solve()
        host.send("end_race")
        host.send("open_lobby")
        await expect(players(phone)).to_have_text([re.compile("Ann.*2 pts"), re.compile("1 pt")])
        await expect(main_text(phone, "Ann leads the match with 2 points.")).to_be_visible()
        await button(phone, "Leave room").tap()
        await expect(phone.get_by_role("dialog")).to_contain_text("the match ends")


async def test_a_room_that_fails_a_board_together_loses_its_knockout_to_the_clock(phone, stack):
    async with room_with(stack.url, [phone], ["Ann"]) as (host,):
        start(host, format="knockout", teams=1)
        await host.solve(moves=1)
        host.send("end_race")
        await expect(heading(phone)).to_have_text("The clock wins")
        await expect(list_items(phone, "Podium")).to_contain_text("0 of 1 board cleared")
