"""The day's board as the main page plays it: one attempt, whatever the player does to the tab."""

import re
import secrets

import pytest
from playwright.async_api import expect

from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP
from tests.support.browser.flows import (
    button,
    clock_seconds,
    daily_card,
    heading,
    link,
    main_text,
    start_attempt,
    start_solo,
)
from tests.support.browser.storage import store
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


def as_if_the_table_were_slow(message):
    if message["type"] == "room" and message["race"]["ending"]:
        message["race"]["table"]["pending"] = True
    return message


async def test_an_attempt_has_no_pause_and_no_invite_and_leaves_the_solo_save_alone(phone):
    await start_solo(phone)
    for name in ("Pause", "Save and exit"):
        await button(phone, name).tap()
    save = await phone.evaluate("localStorage['minedash.solo-save']")

    board = await start_attempt(phone)
    await board.uncover((await board.safe_cells())[0])
    await phone.keyboard.press("Escape")
    await expect(phone.get_by_role("button")).to_have_text(["Give up", "Flag with a tap", ""])
    await button(phone, "Menu").tap()
    await expect(button(phone, "Leave room")).to_be_visible()
    await expect(button(phone, "Invite")).to_have_count(0)
    assert await phone.evaluate("localStorage['minedash.solo-save']") == save


async def test_an_attempt_and_its_clock_outlast_a_reload_and_a_closed_tab(phone):
    board = await start_attempt(phone)
    await board.uncover((await board.safe_cells())[0])
    cells = await board.cells()
    await phone.reload()
    assert await (await ScreenBoard.of(phone)).cells() == cells
    closed_at_s = await clock_seconds(phone)

    page = await phone.context.new_page()
    await phone.close()
    wire = await Wire.tap(page)
    await page.goto("/")
    await expect(daily_card(page)).to_contain_text("Your clock is running")
    await expect(page.get_by_role("button", name="Back to room")).to_have_count(0)
    await daily_card(page).tap()
    await link(page, "Back to my attempt").tap()
    board = await ScreenBoard.of(page, touch=True)
    assert await board.cells() == cells
    assert await clock_seconds(page) > closed_at_s
    assert not any(each["race"]["held"] for each in wire.heard if each["type"] == "room")


async def test_a_clear_ends_with_a_place_though_the_table_is_slow(phone):
    wire = await Wire.tap(phone)
    board = await start_attempt(phone)
    wire.alter = as_if_the_table_were_slow
    await board.solve()
    await expect(main_text(phone, "Finding your place")).to_be_visible()
    wire.alter = lambda message: message
    await wire.cut()
    await expect(main_text(phone, re.compile(r"^\d+\w\w of \d+$"))).to_be_visible()
    await expect(main_text(phone, "1-day streak")).to_be_visible()
    await expect(button(phone, "Challenge a friend")).to_have_count(0)
    await assert_accessible(phone)
    time = await phone.locator(".solo-result b").text_content()
    await link(phone, "See the day\u2019s table").tap()
    await expect(button(phone, "Share my result")).to_be_visible()
    await phone.goto("/")
    await expect(daily_card(phone)).to_contain_text(f"{time} · ")


async def test_only_a_tap_on_the_days_page_begins_it(phone):
    await phone.goto("/?play=daily")
    await expect(link(phone, "Start my attempt")).to_be_visible()


async def test_giving_up_ends_the_attempt_and_leaves_practice(phone):
    await start_attempt(phone)
    await button(phone, "Menu").tap()
    await button(phone, "Leave room").tap()
    await expect(phone.get_by_text("This ends your one attempt for the day")).to_be_visible()
    await button(phone.get_by_role("dialog"), "Give up").tap()
    await expect(daily_card(phone)).to_contain_text("Not cleared")

    await daily_card(phone).tap()
    await link(phone, "Practise").tap()
    await expect(main_text(phone, "Practice does not count")).to_be_visible()
    await button(phone, "Give up").tap()
    await button(phone.get_by_role("dialog"), "Give up").tap()
    await expect(phone.locator(".solo-result")).to_contain_text("Practice does not count")
    await expect(heading(phone)).to_have_text("Practice run")


async def test_a_second_start_with_the_same_key_takes_the_attempt_over(devices, phone):
    laptop = await devices.open(**DESKTOP)
    record = {"version": 1, "data": {"key": secrets.token_hex(16), "show_name": None, "days": []}}
    for page in (phone, laptop):
        await store(page, {"minedash.daily": record})
    await laptop.goto("/daily")
    await expect(link(laptop, "Start my attempt")).to_be_visible()
    board = await start_attempt(phone)
    await board.uncover((await board.safe_cells())[0])
    cells = await board.cells()

    await link(laptop, "Start my attempt").click()
    assert await (await ScreenBoard.of(laptop)).cells() == cells
    assert laptop.url == phone.url
    await button(phone, "Play in this tab").tap()
    assert await (await ScreenBoard.of(phone)).cells() == cells
