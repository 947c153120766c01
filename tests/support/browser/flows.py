"""The steps that many browser tests begin with."""

import asyncio

from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PATIENCE_S
from tests.support.browser.words import exactly, starting, words


def button(page, name):
    return page.get_by_role("button", name=exactly(page, name), exact=True)


def link(page, name):
    return page.get_by_role("link", name=exactly(page, name), exact=True)


def daily_card(page):
    return link(page, "Today's board")


def heading(page):
    return page.get_by_role("heading", level=1)


def main_text(page, text):
    """Text on the screen itself, rather than in an announcement."""
    return page.get_by_role("main").get_by_text(words(page, text))


def list_items(page, name):
    return page.get_by_role("list", name=exactly(page, name)).get_by_role("listitem")


def racers(page):
    return list_items(page, "Racers")


def standings(page):
    return list_items(page, "Standings")


def players(page):
    return list_items(page, "Players")


def switch(page, name):
    return page.get_by_role("switch", name=words(page, name))


async def until(page, expression):
    """Playwright's `wait_for_function` needs an `eval` that the page's policy forbids."""
    check = f"({expression}) ? resolve() : setTimeout(check, 10, resolve)"
    async with asyncio.timeout(PATIENCE_S):
        await page.evaluate(f"new Promise(function check(resolve) {{ {check} }})")


async def choose(page, name):
    radio = page.get_by_role("radio", name=starting(page, name))
    await radio.click()
    await expect(radio).to_be_checked()


async def toggle_section(page, name):
    await page.locator("summary").get_by_text(exactly(page, name), exact=True).click()


async def type_board(page, width, height, mines):
    """Into the custom form. The last field keeps the focus."""
    for name, typed in (("Width", width), ("Height", height), ("Mines", mines)):
        await page.get_by_role("textbox", name=words(page, name)).fill(str(typed))


async def host_room(page, home="/"):
    """Returns the room's code."""
    await page.goto(home)
    await button(page, "Host a room").click()
    return await page.locator(".room-code").text_content()


async def host_setup(page):
    """As far as setup, with an easy board chosen. Returns the room's code."""
    code = await host_room(page)
    await button(page, "Start game").click()
    await choose(page, "Easy")
    return code


async def end_race(page):
    """As its host, who is still racing."""
    for name in ("Pause", "End", "End race"):
        await button(page, name).click()


async def start_solo(page, size="Easy", *, touch=False):
    await page.goto("/")
    await button(page, "Play solo").click()
    await choose(page, size)
    await choose(page, "3 s")
    await button(page, "Start").click()
    return await ScreenBoard.of(page, touch=touch)


async def start_attempt(page):
    await page.goto("/daily")
    await link(page, "Start my attempt").click()
    return await ScreenBoard.of(page)


async def fresh_board(page, size, *, touch=False):
    """A classic board of this size, all covered."""
    squares = {"Easy": 64, "Medium": 256, "Hard": 480}[size]
    await expect(page.get_by_role("gridcell")).to_have_count(squares)
    await expect(page.locator("[role=gridcell]:not([data-look=covered])")).to_have_count(0)
    return await ScreenBoard.of(page, touch=touch)


async def start_classic(page, size="Easy", *, touch=False):
    """Without guessing, so that the board can be solved."""
    await page.goto("/classic")
    await fresh_board(page, "Easy")
    await button(page, size).click()
    await fresh_board(page, size)
    await button(page, "Options").click()
    await expect(switch(page, "No guessing")).not_to_be_checked()
    await switch(page, "No guessing").check()
    await button(page, "Close").click()
    await expect(main_text(page, "No guessing · No best time yet")).to_be_visible()
    return await fresh_board(page, size, touch=touch)


async def join_race(page, host, *, touch=False, **options):
    """Joins a headless player's room, which then starts an easy race."""
    await page.goto(f"/r/{host.code}")
    await expect(players(page).filter(has_text=words(page, "you"))).to_be_visible()
    host.send("open_setup")
    host.send("set_options", size="easy", **options)
    host.send("start_race")
    return await ScreenBoard.of(page, touch=touch)


async def take_first_hint(page):
    await button(page, "Hint").click()
    await button(page, "Show a hint").click()


async def share_as(page, name):
    """The path of the link that a device's first share makes."""
    await button(page, "Challenge a friend").click()
    await page.get_by_role("textbox", name=words(page, "Your name")).fill(name)
    await page.keyboard.press("Enter")
    link = await page.get_by_label(exactly(page, "Link"), exact=True).input_value()
    await page.keyboard.press("Escape")
    await until(page, "!history.state?.dialogs")
    # The link may name the machine's LAN address, which tests keep away from.
    return link[link.index("/c/") :]


async def go_back(page):
    """Playwright's own waits for a load, which a page from the back-forward cache never has."""
    await page.evaluate("() => { setTimeout(() => history.back()) }")


async def set_page_hidden(page, hidden):
    """A headless browser never hides a page, so this says that it has."""
    await page.evaluate(
        """value => {
          Object.defineProperty(document, 'hidden', {value, configurable: true});
          document.dispatchEvent(new Event('visibilitychange'));
        }""",
        hidden,
    )


async def clock_seconds(page):
    minutes, seconds = (await page.get_by_role("timer").text_content()).split(":")
    return int(minutes) * 60 + float(seconds)
