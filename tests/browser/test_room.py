"""Getting into a room, and being in it between races."""

import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, heading, host_room, main_text, players
from tests.support.browser.racing import room_with

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def submit_code(page, typed):
    await page.get_by_label("Room code").fill(typed)
    await page.keyboard.press("Enter")


async def test_a_code_is_taken_as_typed_or_pasted(desktop, stack):
    async with Player(stack.url) as host:
        code = host.code.lower()
        for typed in (f" {code[:3]}-{code[3:]} ", f"Join me! {stack.url}/r/{host.code}?from=chat"):
            await desktop.goto("/")
            await button(desktop, "Join a room").click()
            await submit_code(desktop, typed)
            await expect(players(desktop)).to_have_count(2)
            await expect(desktop).to_have_url(f"{stack.url}/r/{host.code}")


async def test_each_refusal_of_a_code_has_its_message(desktop, stack):
    async with Player(stack.url) as host:
        code = host.code
        host.send("set_locked", locked=True)
        await desktop.goto("/")
        await button(desktop, "Join a room").click()
        refusals = {"hello": "five letters", "BBBBB": "no room with that code", code: "locked"}
        for typed, message in refusals.items():
            await submit_code(desktop, typed)
            await expect(main_text(desktop, message)).to_be_visible()
        await assert_accessible(desktop)


async def test_names_are_shown_as_typed_and_bad_ones_are_refused_with_the_reason(phone):
    await host_room(phone)
    for name in ("<b>x</b>", "A&B", "Zoë", "小明"):
        await button(phone, "Change your name").tap()
        await phone.get_by_role("textbox", name="Name").fill(name)
        await phone.keyboard.press("Enter")
        await expect(players(phone).locator(".name")).to_have_text(name)

    await button(phone, "Change your name").tap()
    for name, reason in (("", "visible"), ("x" * 200, "at most 24"), ("\u200b ", "visible")):
        await phone.get_by_role("textbox", name="Name").fill(name)
        await phone.keyboard.press("Enter")
        await expect(phone.get_by_role("dialog")).to_contain_text(reason)

    await host_room(phone)
    await expect(players(phone).locator(".name")).to_have_text("小明")


async def test_a_guest_who_is_removed_is_told_and_may_join_again(desktop, phone):
    code = await host_room(desktop)
    await phone.goto(f"/r/{code}")
    await expect(main_text(phone, "Waiting for Otter")).to_be_visible()
    await expect(button(phone, "Remove Otter")).to_be_hidden()
    await assert_accessible(desktop)
    await button(desktop, "Remove Fox").click()
    await button(desktop, "Remove").click()
    await expect(heading(phone)).to_have_text("The host removed you from the room.")

    await button(desktop, "Start game").click()
    await phone.reload()
    await expect(heading(phone)).to_have_text("The host removed you from the room.")
    await expect(heading(desktop)).to_have_text("Solo")
    await button(phone, "Join again").tap()
    await expect(heading(phone)).to_have_text("Race 1")


async def test_a_guest_inherits_the_room_and_locks_it(phone, stack):
    async with room_with(stack.url, [phone], ["Ann"]) as (host,):
        host.send("leave")
        await host.wait_for(lambda: host.closed, "the host to leave")
    await button(phone, "Lobby").tap()
    await phone.get_by_role("switch", name="Lock the room").tap()
    await expect(main_text(phone, "1 player · locked")).to_be_visible()


async def test_a_stray_back_swipe_offers_the_way_back_to_the_same_seat(phone):
    code = await host_room(phone)
    await phone.go_back()
    await button(phone, f"Back to room {code}").tap()
    await expect(players(phone)).to_have_text([re.compile("Otter.*you.*Host")])


async def test_a_second_tab_takes_the_seat_or_joins_as_another_player(desktop):
    code = await host_room(desktop)
    second = await desktop.context.new_page()
    await second.goto(f"/r/{code}")
    await expect(heading(second)).to_have_text(re.compile("another tab"))
    await assert_accessible(second)
    await button(second, "Play in this tab").click()
    await expect(button(second, "Start game")).to_be_visible()
    await expect(heading(desktop)).to_have_text("You are now playing in another tab.")

    await button(desktop, "Join as another player").click()
    await expect(players(second)).to_have_count(2)
    for page, name in ((second, "Otter"), (desktop, "Fox")):
        await page.reload()
        await expect(players(page).filter(has_text="you")).to_contain_text(name)
