"""What the home page says: the day's board, and challenges that have been beaten."""

import asyncio
import secrets
import time

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.devices import phone_of
from tests.support.browser.flows import button, daily_card, end_race, link, main_text, share_as
from tests.support.browser.storage import store

pytestmark = pytest.mark.asyncio(loop_scope="session")

BOXES = """() => [...document.querySelectorAll('.cards a, .menu .button, .top-bar button')]
  .map(el => el.getBoundingClientRect().toJSON())"""
FITS = "document.documentElement.scrollHeight <= innerHeight"
DAILY = {
    "day": "2027-03-28",
    "today": "2027-03-28",
    "next_in_ms": 3_600_000,
    "played": 1042,
    "attempt": "over",
    "result": {"place": 5, "time_ms": 72_480, "percent": 100},
}
SENT = {"share": "abc", "time_ms": 30_000, "percent": 100, "beaten": 0, "seen": 0, "skipped": 0}
WINNER = {"name": "W" * 20, "time_ms": 21_400, "percent": 100, "hinted": True, "own": False}
PLAYED = {"key": "0" * 32, "show_name": None, "days": ["2027-03-24", "2027-03-26", "2027-03-27"]}
REGULAR = {
    "minedash.daily": {"version": 1, "data": PLAYED},
    "minedash.sent-challenges": {"version": 1, "data": [SENT]},
}


def news(page):
    return page.get_by_role("link", name="beat your challenge")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (1280, 720)])
async def test_it_fits_and_nothing_moves_when_the_server_answers(devices, width, height):
    page = await devices.open(**phone_of(width, height))
    may_answer = asyncio.Event()

    async def answer(route):
        await may_answer.wait()
        await route.fulfill(json=DAILY if "daily" in route.request.url else {"rows": [WINNER]})

    await page.route("**/api/**", answer)
    await store(page, REGULAR)
    await page.reload()
    await expect(daily_card(page)).to_contain_text("One board for everyone")
    before = await page.evaluate(BOXES)
    may_answer.set()
    for text in ("Sunday · 1,042 played", "1:12.48 · 5th of 1,042", "3 days in a row"):
        await expect(daily_card(page)).to_contain_text(text)
    await expect(news(page)).to_contain_text("0:21.40 to your 0:30.00 · hinted")
    assert await page.evaluate(BOXES) == before
    assert await page.evaluate(FITS)
    await assert_accessible(page)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
async def test_the_learn_card_counts_the_puzzles_that_are_due(devices, width, height):
    page = await devices.open(**phone_of(width, height))
    await page.goto("/")
    await expect(link(page, "Learn")).to_have_accessible_description("Lesson and puzzles")
    now = time.time() * 1000
    kept = [{"answers": 1, "answered_at": at, "gap_days": 3} for at in (0, 0, now)]
    await store(page, {"minedash.puzzles": {"version": 1, "data": {"kept": kept, "learnt": []}}})
    await page.reload()
    await expect(link(page, "Learn")).to_have_accessible_description("2 puzzles from your games")
    assert await page.evaluate(FITS)


async def test_the_card_is_a_link_without_an_answer_and_catches_up_when_back_online(devices, phone):
    devices.allow_errors("ERR_FAILED")
    await phone.route("**/api/daily", lambda route: route.abort())
    async with phone.expect_event("requestfailed"):
        await phone.goto("/")
    await expect(daily_card(phone)).to_have_attribute("href", f"{phone.url}daily")
    assert await phone.get_by_role("alert").text_content() == ""
    await phone.unroute("**/api/daily")
    await phone.evaluate("dispatchEvent(new Event('online'))")
    await expect(daily_card(phone)).to_contain_text("Not played yet")


async def test_the_sender_hears_once_of_each_run_that_beats_their_challenge(phone, stack):
    async def beat(**entry):
        key = secrets.token_hex(16)
        async with Player(stack.url, "challenge", share=path[3:], key=key, **entry) as rival:
            await rival.solve()
            await rival.wait_for(
                lambda: rival.race["ending"] and not rival.race["table"]["pending"]
            )

    async def assert_no_news():
        async with phone.expect_response("**/table") as asked:
            await phone.goto("/")
        await (await asked.value).finished()
        await expect(daily_card(phone)).to_contain_text("Not played yet")
        await expect(news(phone)).to_have_count(0)

    # A race that was not finished, so that any clear beats it however slow the machine is.
    await phone.goto("/")
    await button(phone, "Race now").tap()
    await expect(phone.get_by_role("grid")).to_be_visible()
    await end_race(phone)
    path = await share_as(phone, "Ann")
    await assert_no_news()

    await beat(name="<b>Bob</b>", show_name=True)
    await phone.reload()
    await expect(news(phone)).to_contain_text("<b>Bob</b> beat your challenge")
    await button(phone, "Dismiss").tap()
    await expect(news(phone)).to_have_count(0)
    await assert_no_news()

    await beat(name="Shy")
    await phone.reload()
    await news(phone).tap()
    await expect(main_text(phone, "<b>Bob</b>")).to_be_visible()
    assert phone.url.endswith(path)
    await assert_no_news()
