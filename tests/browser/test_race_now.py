"""One tap from home into a race against three paced bots."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PHONE
from tests.support.browser.flows import (
    button,
    choose,
    go_back,
    heading,
    main_text,
    racers,
    standings,
)
from tests.support.browser.storage import store
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

LAST_CHOSE_EASY = {"minedash.settings": {"version": 2, "data": {"solo_size": "easy"}}}


def said(wire, kind):
    """Each command of this kind once, however often it was sent."""
    return list({m.get("id"): m for m in wire.said if m["type"] == kind}.values())


async def test_one_tap_starts_a_race_and_one_more_the_next_at_the_pace_just_shown(phone, desktop):
    wire = await Wire.tap(phone)
    await store(phone, LAST_CHOSE_EASY)
    await phone.reload()
    await button(phone, "Race now").tap()
    await expect(racers(phone).filter(has_text="Bot · ")).to_have_count(3)
    address = phone.url
    await desktop.goto(f"/watch/{address[-5:]}")
    await expect(racers(desktop).filter(has_text="Bot · ")).to_have_count(3)

    await go_back(phone)
    await button(phone, f"Back to room {address[-5:]}").tap()
    await (await ScreenBoard.of(phone, touch=True)).solve()
    await button(phone, "Skip to the results").tap()
    await expect(standings(phone).filter(has_text="Bot · ")).to_have_count(3)
    await assert_accessible(phone)
    race = wire.last_room()["race"]
    (time_ms,) = (each["time_ms"] for each in race["standings"] if each["kind"] == "human")

    await phone.reload()
    await button(phone, "Race again").tap()
    await expect(main_text(phone, "Easy · a mine costs 5 s")).to_be_visible()
    for name in ("End", "End race"):
        await button(phone, name).tap()
    await choose(phone, "Hard")
    await button(phone, "Race again").tap()
    await expect(main_text(phone, "Hard · a mine costs 5 s")).to_be_visible()
    await expect(racers(phone)).to_have_count(4)
    asked = [(each["size"], each["recent_ms"]) for each in said(wire, "race_bots")]
    assert asked == [("easy", []), ("easy", [time_ms]), ("hard", [])]
    assert phone.url == address
    assert [each["type"] for each in wire.said].count("create") == 1


@pytest.mark.slow
async def test_with_no_board_or_no_bots_it_says_so_and_leads_on(make_stack, devices):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0})
    phone = await devices.open(**PHONE, base_url=stack.url)
    await store(phone, LAST_CHOSE_EASY)
    await phone.reload()
    await button(phone, "Race now").tap()
    await expect(heading(phone)).to_have_text("No board could be dealt. Please try again.")
    await phone.reload()
    await expect(button(phone, "Try again")).to_be_visible()
    await assert_accessible(phone)

    stack.add("boardgen")
    await asyncio.to_thread(stack.wait_ready)
    await button(phone, "Try again").tap()
    await expect(phone.get_by_role("alert")).to_contain_text("The bots are not answering")
    await (await ScreenBoard.of(phone, touch=True)).solve()
    await button(phone, "Skip to the results").tap()
    await expect(main_text(phone, "The bots did not turn up")).to_be_visible()
    await expect(heading(phone)).to_have_text("Board cleared")
    await expect(button(phone, "Race again")).to_be_enabled()
