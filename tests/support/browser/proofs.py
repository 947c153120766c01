"""A proof in steps, as a hint or a review shows it."""

from playwright.async_api import expect

from tests.support.browser.flows import button

_MARKED = """(squares, highlight) =>
  squares.flatMap((square, cell) => square.dataset.highlight === highlight ? [cell] : [])"""


async def marked(scope, highlight):
    return await scope.locator(".board .square").evaluate_all(_MARKED, highlight)


async def go_to_last_step(scope):
    await expect(scope.locator(".proof-sentence")).to_be_visible()
    forward = button(scope, "Next step")
    while await forward.is_visible() and await forward.is_enabled():
        await forward.click()
