"""What setup's card says of a custom board."""

import pytest
from playwright.async_api import expect

from tests.support.browser.flows import button, choose, main_text, toggle_section, type_board

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_it_names_a_shape_only_while_the_room_has_the_one_that_is_typed(phone):
    card = phone.get_by_role("radio", name="Custom").locator("..")
    await phone.goto("/")
    await button(phone, "Play solo").tap()
    await toggle_section(phone, "More options")
    await choose(phone, "Custom")
    await expect(card).to_contain_text("22 mines")
    await type_board(phone, 9, 7, 60)
    await phone.keyboard.press("Enter")
    await expect(main_text(phone, "at most")).to_be_visible()
    await expect(card).to_contain_text("Your own")
    await type_board(phone, 9, 7, 10)
    await phone.keyboard.press("Enter")
    await expect(card).to_contain_text("10 mines")
