"""The banner for the link and for announcements, on the smallest phone's race."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash_cli.admin.arguments import MAX_ANNOUNCEMENT_LENGTH
from tests.support.browser.devices import SMALL_PHONE
from tests.support.browser.flows import main_text
from tests.support.browser.racing import room_with, start
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGEST = ("The server restarts at ten tonight for an upgrade. " * 3)[:MAX_ANNOUNCEMENT_LENGTH]


@pytest_asyncio.fixture(loop_scope="session")
async def phone(devices):
    return await devices.open(**SMALL_PHONE)


async def assert_above_the_clock(page, text):
    banner = page.locator(".banner")
    await expect(banner).to_contain_text(text)
    box, clock = await banner.bounding_box(), await page.locator(".timing").bounding_box()
    assert box["y"] + box["height"] <= clock["y"]


async def test_the_longest_announcement_leaves_a_racers_clock_in_view(phone, stack):
    wire = await Wire.tap(phone)
    async with room_with(stack.url, [phone], ["Fox"]) as (fox,):
        start(fox)
        await expect(phone.get_by_role("timer")).to_be_visible()
        wire.say({"type": "announcement", "notice": {"id": "1", "text": LONGEST}})
        await assert_above_the_clock(phone, LONGEST)


async def test_going_offline_leaves_a_spectators_clock_in_view(phone, stack):
    wire = await Wire.tap(phone)
    async with room_with(stack.url, [phone]) as (fox, _):
        start(fox)
        await expect(phone.get_by_role("timer")).to_be_visible()
        wire.amend_race(racers=wire.last_room()["race"]["racers"][:2])
        await expect(main_text(phone, "Watching")).to_be_visible()
        await wire.go_offline()
        await assert_above_the_clock(phone, "Offline")


async def test_a_handicap_that_runs_out_offline_leaves_no_blank_cover(phone, stack):
    await phone.clock.install()
    wire = await Wire.tap(phone)
    async with room_with(stack.url, [phone], ["Fox"]) as (fox,):
        fox.send("set_handicap", seat=fox.room["seats"][-1]["seat"], handicap_s=60)
        start(fox)
        await expect(main_text(phone, "Your handicap")).to_be_visible()
        await wire.go_offline()
        await expect(phone.locator(".banner")).to_be_visible()
        await phone.clock.fast_forward(61_000)
        await expect(main_text(phone, "Your handicap")).to_be_visible()
