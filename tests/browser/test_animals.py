"""Choosing an animal, with or without a name."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, choose, host_room, players, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


def invitation(page):
    return page.get_by_role("button", name="Pick your name and animal")


async def test_a_suggested_name_follows_the_animal_and_both_are_there_in_the_next_room(phone):
    await host_room(phone)
    await button(phone, "Change your name").tap()
    await choose(phone, "Owl")
    await assert_accessible(phone)
    await button(phone, "Close").tap()
    await expect(players(phone)).to_contain_text("🦉Owl")
    await until(phone, "!history.state?.dialogs")
    await host_room(phone)
    await expect(players(phone)).to_contain_text("🦉Owl")


async def test_a_guest_is_invited_to_choose_once_and_a_typed_name_stays(phone, stack):
    async with Player(stack.url) as first, Player(stack.url) as second:
        await phone.goto(f"/r/{first.code}")
        await invitation(phone).tap()
        await phone.get_by_role("textbox", name="Your name").fill("Ann")
        await choose(phone, "Crab")
        await button(phone, "Save").tap()
        await expect(players(phone).last).to_contain_text("🦀Ann")
        await until(phone, "!history.state?.dialogs")
        await phone.goto(f"/r/{second.code}")
        await expect(players(phone).last).to_contain_text("🦀Ann")
        await expect(invitation(phone)).to_be_hidden()


async def test_the_form_gives_way_when_a_race_starts(phone, stack):
    async with Player(stack.url) as host:
        host.send("open_setup")
        await phone.goto(f"/r/{host.code}")
        await invitation(phone).tap()
        await expect(phone.get_by_role("dialog")).to_be_visible()
        host.send("start_race")
        await expect(phone.get_by_role("timer")).to_be_visible()
        await expect(phone.get_by_role("dialog")).to_be_hidden()
