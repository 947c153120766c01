"""The first lesson: played without reading, offered once, and out of the way of a race."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard, read_cells
from tests.support.browser.devices import DESKTOP, SMALL_PHONE, phone_of
from tests.support.browser.flows import button, go_back, join_race, link, main_text, start_solo
from tests.support.browser.lesson import (
    expect_no_offer_without_the_save,
    follow,
    hurry,
    lesson,
    offer,
    perform,
    pointer,
    shown,
)
from tests.support.browser.storage import VERSION_1, store

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDEWAYS_PHONE = phone_of(568, 320)
HIDE_WORDS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`* { -webkit-text-fill-color: transparent }
    .square, .lesson-freeze b { -webkit-text-fill-color: currentColor }`);
  document.adoptedStyleSheets = [sheet];
}"""
FITS = "dialog => dialog.scrollHeight <= innerHeight"
LEARNING = "JSON.parse(localStorage['minedash.learning']).data"
BUTTONS = """[...document.querySelectorAll('main :is(a, button):not(.lesson-offer *)')]
  .map(el => el.getBoundingClientRect().toJSON())"""


async def take_offer(page):
    await page.goto("/")
    await hurry(page)
    await offer(page).click()


async def follow_until(page, wanted):
    """Returns the spot at which that gesture is first pictured."""
    async for gesture in follow(page):
        if gesture == wanted:
            return (await shown(page))[1]
    raise AssertionError(f"No {wanted} was asked for")


async def cells(page):
    return await read_cells(lesson(page).get_by_role("gridcell"))


@pytest.mark.parametrize(
    ("device", "expected"),
    [(SMALL_PHONE, {"tap", "hold"}), (DESKTOP, {"click", "right_click"})],
    ids=["phone", "mouse"],
)
async def test_a_new_device_finishes_it_with_every_word_hidden(devices, device, expected):
    page = await devices.open(**device)
    await take_offer(page)
    await page.evaluate(HIDE_WORDS)
    gestures = set()
    async for gesture in follow(page):
        gestures.add(gesture)
        assert await lesson(page).evaluate(FITS)
    assert gestures == expected
    assert (await page.evaluate(LEARNING))["first_lesson"]
    await expect(offer(page)).to_have_count(0)


async def test_the_keyboard_is_shown_its_keys_and_a_screen_reader_is_told_the_squares(desktop):
    await desktop.goto("/")
    await hurry(desktop)
    await offer(desktop).press("Enter")
    await follow_until(desktop, "flag_key")
    await expect(desktop.get_by_role("log")).to_contain_text("Row 3, column 1: Press F.")
    await expect(lesson(desktop).get_by_role("status")).to_have_text(
        "The 1's mine can only be here"
    )
    await assert_accessible(desktop)
    await desktop.keyboard.press("f")
    await expect(desktop.locator(":focus")).to_have_attribute("data-look", "flag")


async def test_a_tap_for_a_hold_is_shown_the_hold_again_and_at_last_the_switch(devices):
    page = await devices.open(**SIDEWAYS_PHONE)
    await store(page, {"minedash.settings": {"version": 2, "data": {"flag_mode": True}}})
    await take_offer(page)
    spot = await follow_until(page, "hold")
    before = await cells(page)
    for _ in range(3):
        assert await shown(page) == ("hold", spot)
        await perform(page, "tap", spot)
    assert await cells(page) == before
    await expect(button(page, "Flag with a tap").locator(pointer(page))).to_be_visible()
    assert await lesson(page).evaluate(FITS)
    for _ in range(2):
        await perform(page, *await shown(page))
    assert (await cells(page)).count("F") == 1


async def test_with_tap_and_hold_swapped_a_hold_opens_and_back_leaves(phone):
    await store(phone, {"minedash.settings": {"version": 2, "data": {"swap_tap_and_hold": True}}})
    await take_offer(phone)
    gesture, spot = await shown(phone)
    assert gesture == "hold"
    await perform(phone, gesture, spot)
    assert "1" in await cells(phone)
    await go_back(phone)
    await expect(lesson(phone)).to_have_count(0)
    await expect(button(phone, "Play solo")).to_be_visible()
    assert not (await phone.evaluate(LEARNING))["first_lesson"]


async def test_a_guest_plays_it_in_their_seat_until_the_race_starts(phone, stack):
    async with Player(stack.url) as host:
        await phone.goto(f"/r/{host.code}")
        await offer(phone).tap()
        await perform(phone, *await shown(phone))
        host.send("open_setup")
        await expect(phone.locator(".summary")).to_be_attached()
        await perform(phone, *await shown(phone))
        assert {"1", "2"} <= set(await cells(phone))
        host.send("set_options", size="easy")
        host.send("start_race")
        await expect(phone.locator(".headline.number")).to_be_visible()
        await expect(lesson(phone)).to_have_count(0)
        board = await ScreenBoard.of(phone, touch=True)
        await expect(phone.locator("[role=grid]")).to_have_count(1)
        await board.uncover((await board.safe_cells())[0])


async def test_it_gives_way_when_someone_resumes_and_the_board_takes_moves_again(desktop, stack):
    async with Player(stack.url) as host:
        board = await join_race(desktop, host)
        for name in ("Pause", "How to play"):
            await button(desktop, name).click()
        await expect(link(desktop, "Patterns and puzzles")).to_have_count(0)
        await desktop.get_by_role("button", name="First lesson").click()
        await perform(desktop, *await shown(desktop))
        host.send("resume")
        await expect(main_text(desktop, "Resuming")).to_be_visible()
        await expect(lesson(desktop)).to_have_count(0)
        await expect(board.square(0)).to_be_visible()
        await board.square(await board.find_mine()).click(button="right")
        assert "F" in await board.cells()


async def test_the_offer_follows_a_new_device_until_it_is_declined_and_moves_nothing(devices):
    page = await devices.open(**SMALL_PHONE)
    await page.goto("/")
    await expect(offer(page)).to_be_in_viewport(ratio=1)
    assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await assert_accessible(page)
    await button(page, "Host a room").tap()
    await expect(button(page, "Start game")).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    before = await page.evaluate(BUTTONS)
    await button(page, "No thanks").tap()
    await expect(offer(page)).to_have_count(0)
    assert await page.evaluate(BUTTONS) == before
    await page.goto("/")
    await button(page, "How to play").tap()
    await expect(link(page, "Patterns and puzzles")).to_be_visible()
    await expect(page.locator(".lesson-offer")).to_have_count(0)


async def test_it_is_not_offered_after_a_game(desktop):
    await start_solo(desktop)
    await expect_no_offer_without_the_save(desktop, "solo")


async def test_it_is_not_offered_to_a_player_of_version_1(desktop):
    await store(desktop, VERSION_1["storage"])
    await desktop.reload()
    await expect(button(desktop, "Play solo")).to_be_visible()
    await expect(offer(desktop)).to_have_count(0)
