"""The steps that many browser tests begin with."""

import re

from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def main_text(page, text):
    """Text on the screen itself, rather than in an announcement."""
    return page.get_by_role("main").get_by_text(text)


def racers(page):
    return page.get_by_role("list", name="Racers").get_by_role("listitem")


def standings(page):
    return page.get_by_role("list", name="Standings").get_by_role("listitem")


async def choose(page, name):
    radio = page.get_by_role("radio", name=re.compile(f"^{name}"))
    await radio.click()
    await expect(radio).to_be_checked()


async def host_room(page, home="/"):
    """Returns the room's code."""
    await page.goto(home)
    await button(page, "Host a room").click()
    return await page.locator(".room-code").text_content()


async def start_solo(page, size="Easy", *, touch=False):
    await page.goto("/")
    await button(page, "Play solo").click()
    await choose(page, size)
    await choose(page, "3 s")
    await button(page, "Start").click()
    return await ScreenBoard.of(page, touch=touch)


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
