"""What follows a lost classic game."""

import pytest
from playwright.async_api import expect

from tests.support.browser.flows import button, start_classic
from tests.support.browser.lesson import expect_no_offer_without_the_save

pytestmark = pytest.mark.asyncio(loop_scope="session")

# In one go, since a slow machine could put more than a double tap's time between two real clicks.
FILES_FROM_TWO_CLICKS = """control => {
  const {createObjectURL} = URL;
  let files = 0;
  URL.createObjectURL = blob => ++files && createObjectURL(blob);
  control.click();
  control.click();
  return files;
}"""


async def lose_classic(page):
    board = await start_classic(page)
    await board.uncover(36)
    await board.tap(await board.find_mine())


async def test_someone_who_has_only_lost_is_not_offered_the_first_lesson(desktop):
    await lose_classic(desktop)
    await expect(button(desktop, "Play again")).to_be_visible()
    await expect_no_offer_without_the_save(desktop, "classic")


async def test_a_double_tap_downloads_one_replay(desktop):
    await lose_classic(desktop)
    await button(desktop, "Review").click()
    assert await button(desktop, "Download replay").evaluate(FILES_FROM_TWO_CLICKS) == 1
