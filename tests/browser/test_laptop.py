"""The race on a large window."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, main_text, racers, start_solo

pytestmark = pytest.mark.asyncio(loop_scope="session")

# As the strip appears, which is sooner than a test could click.
PRESS_A_SQUARE_AT_THE_JOIN = """() => {
  new MutationObserver((_, observer) => {
    observer.disconnect();
    const square = document.querySelectorAll('[role=gridcell]')[31];
    const {x, y} = square.getBoundingClientRect();
    const press = {bubbles: true, cancelable: true, clientX: x + 9, clientY: y + 9};
    window.wasTaken = square.dispatchEvent(new PointerEvent('pointerdown', press));
  }).observe(document.querySelector('.strip'), {childList: true});
}"""


async def test_the_board_has_the_windows_height_with_the_rest_beside_it(desktop):
    await start_solo(desktop, "Hard")
    grid = desktop.get_by_role("grid")
    beside = [desktop.get_by_role("timer"), main_text(desktop, "R new board")]
    beside += [button(desktop, name) for name in ("Pause", "New board")]
    board = await grid.bounding_box()
    assert board["height"] > 0.9 * desktop.viewport_size["height"]
    for part in beside:
        await expect(part).to_be_in_viewport(ratio=0.99)
        box = await part.bounding_box()
        assert box["x"] + box["width"] < board["x"]
    await assert_accessible(desktop)


async def test_a_joiner_puts_the_strip_on_top_and_a_click_under_way_is_dropped(desktop, stack):
    await start_solo(desktop)
    await desktop.evaluate(PRESS_A_SQUARE_AT_THE_JOIN)
    async with Player(stack.url, "join", code=desktop.url[-5:]):
        await expect(racers(desktop)).to_have_count(2)
        tile = await racers(desktop).first.bounding_box()
        assert tile["y"] + tile["height"] < (await desktop.get_by_role("grid").bounding_box())["y"]
        assert await desktop.evaluate("wasTaken") is False
