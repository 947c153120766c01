"""The page for the day's board, and a challenge's table."""

import asyncio
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PHONE
from tests.support.browser.flows import (
    button,
    go_back,
    heading,
    link,
    main_text,
    set_page_hidden,
    switch,
)
from tests.support.browser.tables import challengers, clear_todays_board, clears, give_key
from tests.support.browser.weight import assert_light_first_visit
from tests.support.tables import Device, clear

pytestmark = pytest.mark.asyncio(loop_scope="session")

TIME = r"\d:\d\d\.\d\d"
IS_ON_TOP = """el => {
  const {x, y, width, height} = el.getBoundingClientRect();
  return el.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def stack(open_stack):
    """Its table is empty for the first test."""
    with open_stack(replicas={"bots": 0}) as stack:
        yield stack


def replays(page):
    return page.get_by_role("button", name="Replay:")


def days_before(day, *counts):
    return [(date.fromisoformat(day) - timedelta(days=count)).isoformat() for count in counts]


async def expect_after_a_look(page, text):
    await set_page_hidden(page, False)
    await expect(main_text(page, text)).to_be_visible()


async def open_after_a_clear(page, stack):
    await page.goto("/daily")
    await clear_todays_board(stack.url, key=await give_key(page))
    await expect_after_a_look(page, "Put your name in the table?")


async def test_the_first_clear_of_the_day_heads_an_empty_table(phone, stack):
    await phone.goto("/daily")
    await expect(main_text(phone, "Nobody has cleared it yet.")).to_be_visible()
    await assert_light_first_visit(phone, stack.url)
    await assert_accessible(phone)
    await link(phone, "Start my attempt").tap()
    await (await ScreenBoard.of(phone, touch=True)).solve()
    await expect(main_text(phone, "1st of 1")).to_be_visible()
    await phone.get_by_role("link", name="See the day").tap()
    await expect(main_text(phone, "1st of 1 · No mines hit")).to_be_visible()
    await expect(clears(phone).locator(".name")).to_have_text(["You"])
    await assert_accessible(phone)


async def test_others_see_a_name_only_while_its_player_lists_it(devices, phone, desktop, stack):
    devices.allow_errors("400.*name=x")
    name = "<b>Ann & Co</b>"
    await open_after_a_clear(phone, stack)
    await desktop.goto("/daily")
    await expect(clears(desktop).first).to_contain_text("Anonymous")
    await phone.get_by_label("Your name").fill("x" * 25)
    await button(phone, "List my name").tap()
    await expect(main_text(phone, "at most 24 characters")).to_be_visible()
    await phone.get_by_label("Your name").fill(name)
    await button(phone, "List my name").tap()
    await expect(main_text(phone, f"You are listed as {name}.")).to_be_visible()
    await expect_after_a_look(desktop, name)

    await button(phone, "Change").tap()
    await assert_accessible(phone)
    await button(phone, "Stay anonymous").tap()
    await expect(main_text(phone, "listed without your name")).to_be_visible()
    await set_page_hidden(desktop, False)
    await expect(main_text(desktop, name)).to_be_hidden()
    await phone.reload()
    await expect(main_text(phone, "listed without your name")).to_be_visible()


async def test_the_replays_open_once_ones_own_attempt_is_over(desktop, stack):
    await clear_todays_board(stack.url)
    await desktop.goto("/daily")
    await expect(main_text(desktop, "The replays open once")).to_be_visible()
    await expect(replays(desktop)).to_have_count(0)
    await open_after_a_clear(desktop, stack)
    await desktop.get_by_role("button", name="Replay: Anonymous").first.click()
    await desktop.get_by_role("slider", name="Time").press("End")
    await expect(desktop.get_by_role("dialog")).to_contain_text("The board is cleared.")


async def test_a_replay_shows_its_players_name_as_text(desktop, stack):
    name = "<b>Bo & Co</b>"
    async with Player(stack.url, game="daily", key="b" * 32, name=name, show_name=True) as player:
        await clear(player)
    await open_after_a_clear(desktop, stack)
    await desktop.get_by_role("button", name=f"Replay: {name}").click()
    await expect(desktop.get_by_role("dialog", name="Replay")).to_contain_text(name)


async def test_two_devices_get_the_same_board(phone, desktop):
    for page in (phone, desktop):
        await page.goto("/daily")
        await link(page, "Start my attempt").click()
    mine, theirs = await ScreenBoard.of(phone), await ScreenBoard.of(desktop)
    assert await mine.cells() == await theirs.cells()


async def test_a_result_is_shared_as_a_line_and_a_link(phone, stack):
    await open_after_a_clear(phone, stack)
    await button(phone, "Share my result").tap()
    line = rf"^Mine Dash daily, [\w ]+: {TIME} · \d+\w\w of \d+ · No mines hit\nhttp\S+/daily$"
    await expect(phone.get_by_label("Message")).to_have_value(re.compile(line))


async def test_the_page_leads_back_to_an_attempt_and_begins_no_other(phone, stack):
    played = Device(stack).table()["played"]
    await phone.goto("/daily")
    await link(phone, "Start my attempt").tap()
    await ScreenBoard.of(phone)
    room = phone.url
    await go_back(phone)
    await expect(main_text(phone, "Your attempt is under way")).to_be_visible()
    await phone.reload()
    await link(phone, "Back to my attempt").tap()
    await ScreenBoard.of(phone)
    assert (phone.url, Device(stack).table()["played"]) == (room, played + 1)


@pytest.mark.parametrize(("year", "zone"), [(2011, "Pacific/Kiritimati"), (2044, "Pacific/Niue")])
async def test_a_wrong_clock_changes_neither_the_day_nor_the_streak(devices, stack, year, zone):
    phone = await devices.open(**PHONE, timezone_id=zone)
    await phone.clock.set_system_time(datetime(year, 1, 1, tzinfo=UTC))
    today = date.fromisoformat(Device(stack).table()["day"])
    await phone.goto("/daily")
    key = await give_key(phone, days_before(today.isoformat(), 4, 2, 1))
    await phone.reload()
    await expect(phone.locator("time")).to_have_text(re.compile(f"{today:%A},? {today.day} "))
    await expect(main_text(phone, "2 days in a row")).to_be_visible()
    await expect(main_text(phone, re.compile(r"Next board in 1[0-2]\sh"))).to_be_visible()
    async with Player(stack.url, game="daily", key=key) as player:
        await player.wait_phase("countdown")
        await expect_after_a_look(phone, "3 days in a row")


async def test_an_own_run_far_down_is_shown_under_the_best_ten(phone, stack):
    await phone.goto("/daily")
    key = await give_key(phone)
    await asyncio.gather(*(clear_todays_board(stack.url) for _ in range(11)))
    await clear_todays_board(stack.url, key=key)

    async def far_down(route):
        daily = await (await route.fetch()).json()
        if daily["result"]:
            daily["rows"] = [row for row in daily["rows"] if not row["own"]]
            daily["result"]["place"] = 1234
        await route.fulfill(json=daily)

    await phone.route("**/api/daily/*", far_down)
    await phone.reload()
    await expect(clears(phone)).to_have_count(11)
    await expect(clears(phone).last).to_contain_text(re.compile("^1234.*You"))
    await button(phone, "Stay anonymous").tap()
    await phone.evaluate("scrollTo(0, 0)")
    # The buttons float over the rows, and must be what a tap there reaches.
    await expect(button(phone, "Share my result")).to_be_in_viewport()
    assert await button(phone, "Share my result").evaluate(IS_ON_TOP)
    await phone.get_by_role("button", name="more").tap()
    await expect(clears(phone).nth(11)).to_be_visible()
    await expect(clears(phone).last).to_contain_text("You")


async def test_an_outage_is_said_and_the_result_stays(devices, phone, stack):
    devices.allow_errors("ERR_FAILED")
    await phone.clock.install()
    await open_after_a_clear(phone, stack)
    await phone.route("**/api/daily", lambda route: route.abort())
    await phone.clock.fast_forward("02:00")
    await expect(button(phone, "Try again")).to_be_visible()
    await expect(button(phone, "Share my result")).to_be_visible()
    await phone.unroute("**/api/daily")
    await phone.clock.fast_forward("02:00")
    await expect(button(phone, "Try again")).to_be_hidden()


async def test_the_day_turns_while_the_page_is_open(phone, stack):
    await phone.clock.install()
    await open_after_a_clear(phone, stack)
    today = Device(stack).table()["day"]
    yesterday, tomorrow = days_before(today, 1, -1)

    async def a_day_later(route):
        """Nobody played yesterday, so it stands in for the new day."""
        is_old = route.request.url.endswith(today)
        answer = await route.fetch(url=f"{stack.url}/api/daily/{today if is_old else yesterday}")
        days = {"day": today if is_old else tomorrow, "today": tomorrow}
        await route.fulfill(json=await answer.json() | days)

    await phone.route(re.compile("/api/daily"), a_day_later)
    await phone.clock.fast_forward("02:00")
    await expect(link(phone, "Start my attempt")).to_be_visible()
    await expect(main_text(phone, "1-day streak")).to_be_visible()
    await phone.get_by_role("radio", name="Yesterday").check()
    await phone.reload()
    await expect(heading(phone)).to_contain_text("Yesterday")
    await expect(clears(phone).filter(has_text="You")).to_have_count(1)
    await expect(link(phone, "Practise")).to_be_hidden()


@pytest.mark.slow
async def test_with_the_tables_off_there_is_a_time_and_a_streak_and_no_question(phone, make_stack):
    stack = make_stack(replicas={"bots": 0}, settings={"tables": False})
    await phone.goto(f"{stack.url}/daily")
    await clear_todays_board(stack.url, key=await give_key(phone))
    await expect_after_a_look(phone, "1-day streak")
    await expect(main_text(phone, re.compile(f"^{TIME}$"))).to_be_visible()
    await expect(phone.get_by_role("main").get_by_role("button")).to_have_text(["Share my result"])
    await expect(main_text(phone, "Fastest clears")).to_be_hidden()


async def test_a_challenges_table_has_each_devices_first_run(phone, stack):
    async with Player(stack.url, game="solo", name="Ann") as sender:
        sender.send("set_options", size="easy")
        sender.send("start_race")
        await sender.solve()
        await sender.wait_phase("standings")
        sender.send("share_race")
        share = (await sender.expect("shared"))["share"]
    await phone.goto(f"/c/{share}")
    await expect(main_text(phone, "Nobody has taken up this challenge yet.")).to_be_visible()
    await phone.get_by_label("Your name").fill("Shy")
    await switch(phone, "List my name").uncheck()
    await button(phone, "Race this board").tap()
    entry = {"share": share, "key": Device(stack).key, "name": "Bob", "show_name": True}
    async with Player(stack.url, "challenge", **entry) as bob:
        await bob.wait_board()
        bob.send("get_hint")
        await bob.expect("hint")
        await clear(bob)
    await (await ScreenBoard.of(phone, touch=True)).solve()
    await phone.get_by_role("link", name="See the challenge").tap()
    await expect(challengers(phone).locator(".who")).to_have_text(["Bobhinted", "You"])
    await expect(main_text(phone, "Racing again does not replace it.")).to_be_visible()
    await expect(switch(phone, "List my name")).to_be_hidden()
    await assert_accessible(phone)

    first = await challengers(phone).all_text_contents()
    key = await phone.evaluate("JSON.parse(localStorage['minedash.daily']).data.key")
    async with Player(stack.url, "challenge", **entry | {"key": key, "name": "Again"}) as again:
        await clear(again)
    await phone.reload()
    await expect(challengers(phone)).to_have_text(first)
