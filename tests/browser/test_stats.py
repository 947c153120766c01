"""Finished games are kept on the device, and /stats adds them up."""

import json
import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PHONE
from tests.support.browser.flows import (
    button,
    choose,
    fresh_board,
    heading,
    join_race,
    link,
    list_items,
    main_text,
    set_page_hidden,
    standings,
    start_classic,
    start_solo,
    take_first_hint,
)
from tests.support.browser.stats import (
    EXPORT_1,
    figure,
    import_file,
    latest_games,
    open_stats,
    until_kept,
)
from tests.support.browser.storage import LOSE_THE_CLASSIC_ROOM, VERSION_1, store
from tests.support.browser.weight import assert_light_first_visit
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_ASKING = "navigator.storage.persist = async () => { window.askedToKeep = true }"
DENY_STORAGE = """for (const name of ['indexedDB', 'localStorage']) {
  Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }});
}"""
FROM_A_NEWER_PAGE = """() => new Promise(resolve => {
  indexedDB.open('minedash.history', 99).onsuccess = ({target}) => resolve(target.result.close());
})"""


async def test_a_game_and_its_replay_outlast_the_browser(devices, launch_options, tmp_path):
    page = await devices.open(profile=tmp_path, **PHONE, **launch_options)
    await page.add_init_script(NOTE_ASKING)
    board = await start_solo(page)
    await board.solve()
    time = await page.locator(".solo-result > b").text_content()
    await until_kept(page, games=1, replays=1)
    assert await page.evaluate("window.askedToKeep")
    await page.context.close()

    page = await devices.open(profile=tmp_path, **PHONE, **launch_options)
    await open_stats(page)
    await expect(latest_games(page)).to_have_text([f"Solo · Easy Today{time} your best"])
    await expect(figure(page, "Best")).to_have_text(time)
    await page.context.set_offline(True)
    await button(page, "Watch your best").click()
    await expect(page.get_by_role("dialog")).to_contain_text("No more moves")


async def test_a_race_counts_once_through_a_reload_and_a_second_tab(phone, stack):
    stats = await phone.context.new_page()
    await open_stats(stats)
    await expect(main_text(stats, "No games yet")).to_be_visible()
    await assert_light_first_visit(stats, stack.url)
    await assert_accessible(stats)
    async with Player(stack.url, name="<b>x</b>") as host:
        await (await join_race(phone, host)).solve()
        await until_kept(phone, games=1, replays=0)
        await phone.reload()
        host.send("end_race")
        await expect(standings(phone)).to_have_count(2)
        await until_kept(phone, games=1, replays=1)
        await phone.reload()
        await expect(standings(phone)).to_have_count(2)

    await set_page_hidden(stats, False)
    await expect(latest_games(stats)).to_have_text([re.compile("Race · Easy Today · 1st of 2")])
    await expect(figure(stats, "Won")).to_have_text("100%")
    rivals = list_items(stats, "You against others")
    await expect(rivals).to_have_text([re.compile("<b>x</b>1 win 0 losses")])


async def test_hinted_and_resumed_games_are_marked_and_only_the_hinted_is_no_best(desktop):
    board = await start_solo(desktop)
    await take_first_hint(desktop)
    await expect(button(desktop, "Show why")).to_be_visible()
    await board.solve()
    await until_kept(desktop, games=1, replays=1)
    await (await start_classic(desktop)).uncover(36)
    await desktop.goto("/")
    await desktop.evaluate(LOSE_THE_CLASSIC_ROOM)
    await desktop.goto("/classic")
    await (await ScreenBoard.of(desktop)).solve()
    await until_kept(desktop, games=2, replays=2)

    await open_stats(desktop)
    await expect(latest_games(desktop)).to_contain_text(["resumed", "hinted"])
    await choose(desktop, "Classic")
    await expect(desktop.locator(".tiles b").first).to_contain_text("0:")
    await choose(desktop, "Solo")
    await expect(desktop.locator(".tiles b")).to_have_text(["\N{EN DASH}"] * 2 + ["0%", "100%"])


async def test_a_classic_loss_is_kept_though_the_next_game_was_asked_for_at_once(desktop):
    wire = await Wire.tap(desktop)
    board = await start_classic(desktop, "Medium")
    await board.uncover(136)
    mine = await board.find_mine()
    wire.swallows = lambda message: message["type"] == "move"
    await board.tap(mine)
    await desktop.keyboard.press("r")
    await fresh_board(desktop, "Medium")
    wire.swallows = lambda _: False
    await until_kept(desktop, games=1)
    await open_stats(desktop)
    await expect(latest_games(desktop)).to_contain_text(["not cleared"])
    await expect(figure(desktop, "Hit a mine")).to_have_text("100%")


async def test_the_best_times_of_release_1_0_stand_until_they_are_beaten(phone):
    await store(phone, {"minedash.best-times": VERSION_1["storage"]["minedash.best-times"]})
    await open_stats(phone)
    await expect(figure(phone, "Best")).to_have_text("0:14.82")
    await choose(phone, "Classic, no guessing")
    await expect(figure(phone, "Best")).to_have_text("1:28.05")
    await assert_accessible(phone)

    await import_file(phone, EXPORT_1)
    await choose(phone, "Solo")
    await expect(button(phone, "Watch your best")).to_be_visible()
    await choose(phone, "Hard")
    await expect(figure(phone, "Best")).to_have_text("1:38.31")


async def test_the_pattern_that_costs_most_is_named_and_leads_to_its_lesson(phone):
    times = [
        {"pattern": "one_number", "count": 30, "lost_ms": 9000},
        {"pattern": "one_two", "count": 2, "lost_ms": 4800},
    ]
    exported = json.loads(EXPORT_1.read_bytes())
    timed = [{"id": game["id"], "at": game["at"], "times": times} for game in exported["games"]]
    await open_stats(phone)
    await import_file(phone, exported | {"pattern_times": timed[:2]})
    await expect(main_text(phone, "costs you the most time")).to_be_hidden()
    await import_file(phone, exported | {"pattern_times": timed[:4]})
    await expect(phone.locator(".costliest")).to_contain_text(
        "the most time 1-2You lose about 2.4 s each time, against 0.3 s where one number is enough."
        " It came up 8 times in 4 recent games."
    )
    await assert_accessible(phone)
    await link(phone, "Practise this pattern").tap()
    await expect(heading(phone)).to_have_text("1-2")


async def test_with_storage_denied_a_game_can_be_played_and_the_stats_say_why_it_is_gone(phone):
    await phone.add_init_script(DENY_STORAGE)
    await (await start_solo(phone)).solve()
    await expect(main_text(phone, "New best time!")).to_be_visible()
    await open_stats(phone)
    await expect(main_text(phone, "storage is full or blocked")).to_be_visible()
    await assert_accessible(phone)
    refusal = "This browser\N{RIGHT SINGLE QUOTATION MARK}s storage is full or blocked."
    assert await import_file(phone, EXPORT_1) == f"{refusal} Nothing was changed."


async def test_games_that_a_newer_page_stored_are_left_alone(phone):
    await phone.goto("/")
    await phone.evaluate(FROM_A_NEWER_PAGE)
    await open_stats(phone)
    await expect(main_text(phone, "A newer Mine Dash stored your games")).to_be_visible()
    assert "Nothing was changed" in await import_file(phone, EXPORT_1)
    assert await phone.evaluate("localStorage['minedash.daily']") is None
