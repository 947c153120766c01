"""Plays the first lesson as someone who cannot read it: by where it points, and how."""

from playwright.async_api import expect

from tests.support.browser.flows import button, until
from tests.support.browser.words import words

_KEYS = {"enter": "Enter", "flag_key": "f"} | {
    way: f"Arrow{way.title()}" for way in ("left", "right", "up", "down")
}
# Like a person, it lets the guard against double taps run out first.
_POINTER = """async () => {
  const guards = document.getAnimations().filter(animation => !animation.animationName);
  await Promise.allSettled(guards.map(guard => guard.finished));
  const pointer = document.querySelector('.lesson-pointer');
  const {x, y, width, height} = pointer.getBoundingClientRect();
  return [pointer.dataset.gesture, x + width / 2, y + height / 2];
}"""


# The lesson's pauses are for a person's eye. A hold is shorter, and a message lasts longer.
_HURRY = """() => {
  const {setTimeout} = window;
  window.setTimeout = (run, ms, ...rest) =>
    setTimeout(run, ms > 700 && ms < 4000 ? 50 : ms, ...rest);
}"""


def lesson(page):
    return page.get_by_role("dialog", name=words(page, "First lesson"))


def offer(page):
    return page.get_by_role("button", name=words(page, "New to minesweeper?"))


def pointer(page):
    return page.locator(".lesson-pointer")


async def hurry(page):
    await page.evaluate(_HURRY)


async def shown(page):
    """The gesture that is pictured, and the spot."""
    await until(page, "document.querySelector('.lesson-pointer')")
    gesture, *spot = await page.evaluate(_POINTER)
    return gesture, spot


async def perform(page, gesture, spot):
    if gesture in _KEYS:
        await page.keyboard.press(_KEYS[gesture])
    elif gesture == "tap":
        await page.touchscreen.tap(*spot)
    elif gesture == "hold":
        await _hold(page, *spot)
    else:
        await page.mouse.click(*spot, button={"click": "left", "right_click": "right"}[gesture])


async def _hold(page, x, y):
    devtools = await page.context.new_cdp_session(page)
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    await devtools.send("Input.dispatchTouchEvent", touch)
    await until(page, "!document.querySelector('.lesson.pressing')")
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await devtools.detach()


async def follow(page):
    """Until the lesson closes. Yields each gesture just before it is made."""
    await expect(lesson(page)).to_be_visible()
    while await page.locator("dialog[open]").count():
        gesture, spot = await shown(page)
        yield gesture
        await perform(page, gesture, spot)


async def expect_no_offer_without_the_save(page, game):
    """The save alone would keep the offer away."""
    await page.goto("/")
    await page.evaluate(f"localStorage.removeItem('minedash.{game}-save')")
    await page.reload()
    await expect(button(page, "Play solo")).to_be_visible()
    await expect(offer(page)).to_have_count(0)
