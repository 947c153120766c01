"""The line in which the big screen calls a race."""

import pytest
from playwright.async_api import expect

from tests.support.browser.flows import main_text, racers
from tests.support.browser.racing import hit_a_mine, room_with, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

IS_WHOLE = """part => {
  const [own, name] = [part, part.closest('bdi')].map(each => each.getBoundingClientRect());
  return own.right <= name.right + 1 && part.scrollWidth <= part.clientWidth;
}"""


async def test_a_call_keeps_the_part_of_a_name_that_sets_it_apart(desktop, stack):
    async with room_with(stack.url, [], ["Christopher Rowe", "Christopher Reid"]) as (rowe, _):
        await desktop.goto(f"/watch/{rowe.code}")
        await expect(main_text(desktop, "a mine")).to_be_visible()
        start(rowe)
        await expect(racers(desktop)).to_have_count(2)
        await rowe.wait_board()
        await hit_a_mine(rowe)
        surname = desktop.locator(".call-hit").get_by_text("Rowe", exact=True)
        assert await surname.evaluate(IS_WHOLE)
