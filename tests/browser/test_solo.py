"""Playing alone: hints, best times, pauses, and the saved game."""

import asyncio
import re

import pytest
from playwright.async_api import expect
from redis import Redis

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    choose,
    clock_seconds,
    heading,
    main_text,
    set_page_hidden,
    start_solo,
    switch,
    take_first_hint,
)
from tests.support.browser.proofs import go_to_last_step, marked
from tests.support.browser.stats import until_kept
from tests.support.browser.storage import VERSION_1, store
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

READ_STORAGE = (
    "Object.fromEntries(Object.entries(localStorage).map(([k, v]) => [k, JSON.parse(v)]))"
)


async def test_two_taps_reach_a_board(phone):
    await phone.goto("/")
    await assert_accessible(phone)
    await button(phone, "Play solo").tap()
    await button(phone, "Start").tap()
    await ScreenBoard.of(phone)
    await expect(button(phone, "End")).to_be_hidden()


async def test_a_hint_shows_where_to_look_and_then_why_and_forfeits_the_record(phone):
    board = await start_solo(phone, "Medium", touch=True)
    await take_first_hint(phone)
    await expect(phone.locator("[data-highlight=area]").first).to_be_visible()
    assert await phone.locator("[data-highlight=safe]").count() == 0
    await button(phone, "Show why").tap()
    await go_to_last_step(phone)
    await expect(phone.locator(".proof-sentence")).to_contain_text("safe")
    await assert_accessible(phone)
    while dots := await marked(phone, "safe"):
        await board.uncover(dots[0])
    await expect(phone.locator(".hint")).to_be_hidden()
    assert "*" not in await board.cells()
    await board.solve()
    await expect(main_text(phone, "A run with hints sets no best time")).to_be_visible()


async def test_a_clear_sets_a_best_time_that_setup_shows_and_leaves_no_save(phone):
    await (await start_solo(phone, touch=True)).solve()
    await expect(main_text(phone, "New best time!")).to_be_visible()
    await expect(phone.get_by_role("log")).to_contain_text("New best time!")
    await assert_accessible(phone)
    time = await phone.locator(".solo-result b").text_content()
    await button(phone, "Setup").tap()
    await expect(phone.get_by_role("radio", name=re.compile(f"^Easy.*best {time}"))).to_be_visible()
    await button(phone, "Leave room").tap()
    await expect(button(phone, "Play solo")).to_be_visible()
    assert await phone.get_by_text("Continue your game").count() == 0


async def test_a_hidden_tab_holds_the_freeze(desktop):
    board = await start_solo(desktop)
    await board.uncover(await board.find_mine())
    await set_page_hidden(desktop, True)
    await expect(main_text(desktop, "On hold")).to_be_visible()
    assert await desktop.get_by_role("grid").count() == 0
    await assert_accessible(desktop)
    await set_page_hidden(desktop, False)
    await expect(desktop.get_by_role("grid")).to_be_visible()
    await expect(desktop.locator(".dock-status")).to_have_text(re.compile("[123] Frozen"))
    await expect(desktop.get_by_role("log")).to_contain_text("Frozen for")
    frozen = await board.cells()
    await board.tap((await board.safe_cells())[0])
    await desktop.reload()
    await expect(button(desktop, "Pause")).to_be_enabled()
    await expect(button(desktop, "Flag with a tap")).to_be_visible()
    assert await board.cells() == frozen


async def test_a_joiner_makes_it_a_race_with_no_hints_and_no_save(desktop, stack):
    await start_solo(desktop)
    async with Player(stack.url, "join", code=desktop.url[-5:]):
        await expect(button(desktop, "End")).to_be_visible()
        await expect(button(desktop, "Hint")).to_be_hidden()
        assert "minedash.solo-save" not in await desktop.evaluate(READ_STORAGE)


async def test_a_closed_game_resumes_with_its_time_and_hits_after_its_room_is_gone(
    devices, own_stack
):
    page = await devices.open(base_url=own_stack.url)
    board = await start_solo(page)
    await board.uncover(await board.find_mine())
    await page.keyboard.press("Escape")
    await expect(main_text(page, "Paused")).to_be_visible()
    seconds, address = await clock_seconds(page), page.url
    await page.close()

    def lose_every_room():
        (rooms,) = own_stack.replicas("rooms")
        rooms.stop()
        with Redis.from_url(own_stack.redis_url) as redis:
            redis.flushall()
        own_stack.start()

    await asyncio.to_thread(lose_every_room)
    page = await page.context.new_page()
    await page.goto("/")
    await page.get_by_role("button", name="Continue your game").click()
    board = await ScreenBoard.of(page)
    await expect(page.locator(".dock-status")).to_contain_text("Frozen")
    assert seconds <= await clock_seconds(page) < seconds + 3
    assert page.url != address
    await assert_accessible(page)
    await expect(button(page, "Flag with a tap")).to_be_visible()
    await board.solve()
    await expect(page.locator(".solo-result")).to_contain_text(re.compile(r"1\shit"))


async def test_what_version_1_stored_still_loads(devices, own_stack):
    page = await devices.open(base_url=own_stack.url)
    await store(page, VERSION_1["storage"])
    await page.reload()
    await button(page, "Settings").click()
    await expect(page.get_by_role("slider")).to_have_value("200")
    await expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()
    await assert_accessible(page)
    await page.keyboard.press("Escape")
    await page.get_by_role("button", name="Continue your game Easy · 0:42").click()
    assert await (await ScreenBoard.of(page)).cells() == VERSION_1["saved_cells"]
    assert await clock_seconds(page) >= 42
    await expect(main_text(page, "Best 0:14.82")).to_be_visible()
    seats = (await page.evaluate(READ_STORAGE))["minedash.seats"]["data"]
    assert seats[1:] == VERSION_1["storage"]["minedash.seats"]["data"]


async def test_newer_formats_are_left_alone_and_damaged_ones_get_a_message(desktop):
    newer = {"version": 99, "data": "from the future"}
    await store(desktop, {"minedash.solo-save": newer, "minedash.best-times": '{"version":1,"da'})
    board = await start_solo(desktop)
    await expect(desktop.get_by_role("alert")).to_contain_text("newer Mine Dash stored your saved")
    await expect(desktop.get_by_role("alert")).to_contain_text("best times on this device could")
    await board.uncover((await board.safe_cells())[0])
    assert (await desktop.evaluate(READ_STORAGE))["minedash.solo-save"] == newer


async def test_a_save_that_cannot_be_opened_is_explained_and_no_longer_offered(desktop):
    # This server has another key, to which the save is as good as damaged.
    await store(desktop, VERSION_1["storage"])
    await desktop.reload()
    await desktop.get_by_role("button", name="Continue your game").click()
    await expect(heading(desktop)).to_contain_text("The saved game is damaged")
    await button(desktop, "Home").click()
    await button(desktop, "How to play").click()
    await assert_accessible(desktop)
    assert await desktop.get_by_text("Continue your game").count() == 0


FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = """for (const area of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, area, {get() { throw new DOMException('', 'SecurityError') }})"""


@pytest.mark.parametrize("trouble", [FULL, BLOCKED], ids=["full", "blocked"])
async def test_storage_that_is_full_or_blocked_gets_a_message_and_never_stops_play(
    desktop, trouble
):
    await desktop.add_init_script(trouble)
    board = await start_solo(desktop)
    await expect(desktop.get_by_role("alert")).to_contain_text("storage is full or blocked")
    await board.uncover((await board.safe_cells())[0])
    await expect(desktop.locator(".solo-progress")).to_contain_text(re.compile(r"[1-9]\d*%"))


async def test_the_best_runs_pace_is_shown_to_whoever_asks_and_has_one(phone):
    wire = await Wire.tap(phone)
    option, pace = switch(phone, "Show my best pace"), phone.locator(".pace")
    await store(phone, {"minedash.best-times": {"version": 1, "data": {"solo": {"hard": 90_000}}}})
    await button(phone, "Play solo").tap()
    await choose(phone, "Hard")
    await expect(main_text(phone, "Starts with your next best here")).to_be_visible()
    await choose(phone, "Easy")
    await expect(main_text(phone, "Starts once you have a best here")).to_be_visible()
    await option.check()
    await button(phone, "Start").tap()
    board = await ScreenBoard.of(phone, touch=True)
    await expect(main_text(phone, "No best time yet")).to_be_visible()
    await expect(pace).to_be_hidden()
    await board.solve()
    await until_kept(phone, games=1, replays=1)
    timeline = wire.last_room()["race"]["standings"][0]["timeline"]

    await phone.goto("/")
    await expect(phone.get_by_role("link", name="Your stats")).to_contain_text("Easy · Best 0:")
    await button(phone, "Play solo").tap()
    await expect(option).to_be_checked()
    await button(phone, "Start").tap()
    await expect(pace).to_have_text("Your best run was at 100%")
    await assert_accessible(phone)
    await button(phone, "Pause").tap()
    await expect(button(phone, "Resume")).to_be_visible()
    at_ms, percent = timeline[len(timeline) // 2]
    wire.amend_race(race=2, clock_ms=at_ms)
    await expect(pace).to_have_text(f"Your best run was at {percent}%")
