"""Teams and help as the host sets them, and as the guests see them."""

import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import (
    button,
    choose,
    end_race,
    heading,
    host_setup,
    list_items,
    standings,
    toggle_section,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

CONTROLS = "a, button, input, select, label, summary, [tabindex]"


def teams_of(player):
    return [seat["team"] for seat in player.room["seats"]]


async def test_a_guest_gets_a_summary_with_no_controls(phone, stack):
    async with Player(stack.url, name="Ann") as host:
        host.send("open_setup")
        await phone.goto(f"/r/{host.code}")
        await expect(heading(phone)).to_have_text("Race 1")
        host.send("set_options", size="hard", format="match_5", teams=2, closing_s=30)
        host.send("set_help", seat=host.room["seats"][1]["seat"], gentle=True)
        summary = phone.get_by_role("region", name="The host has chosen")
        chosen = ["Hard", "5 s", "gentle mines", "Match of 5", "2 teams", "30 s"]
        await expect(summary.get_by_role("definition")).to_contain_text(chosen)
        await expect(list_items(phone, "Teams").first).to_contain_text("Pink teamyour team")
        await phone.locator(".lesson-offer .icon-button").tap()
        # All that is left to tap is the player's own name.
        await expect(phone.locator(".columns").locator(CONTROLS)).to_have_text(
            [re.compile("Pick your name and animal")]
        )
        await assert_accessible(phone)


async def test_the_host_moves_anyone_to_another_team_and_balances_again(phone, stack):
    code = await host_setup(phone)
    async with Player(stack.url, "join", code=code, name="Bob") as guest:
        await button(phone, "Lobby").tap()
        await button(phone, "Add easy bot").tap()
        await button(phone, "Start game").tap()
        await toggle_section(phone, "Ways to play")
        await choose(phone, "2 teams")
        await button(phone, "Change teams").tap()
        await phone.get_by_label("Team for Bot · easy").select_option("Blue team")
        await guest.wait_for(lambda: teams_of(guest) == [1, 2, 1])
        await assert_accessible(phone)
        await button(phone, "Balance again").tap()
        await expect(phone.get_by_label("Team for Bot · easy")).to_have_value("2")


async def test_the_host_is_told_why_a_team_in_a_match_cannot_be_emptied(phone, stack):
    code = await host_setup(phone)
    async with Player(stack.url, "join", code=code, name="Bob") as guest:
        await toggle_section(phone, "Ways to play")
        await choose(phone, "Match of 3")
        await choose(phone, "2 teams")
        await button(phone, "Start").tap()
        await guest.solve()
        await end_race(phone)
        await expect(heading(phone)).to_have_text("Pink team wins")
        await button(phone, "Setup").tap()
        await toggle_section(phone, "Ways to play")
        await button(phone, "Change teams").tap()
        await phone.get_by_label("Team for Bob").select_option("Blue team")
        await expect(phone.get_by_role("alert")).to_contain_text("needs at least one player")
        await expect(phone.get_by_label("Team for Bob")).to_have_value("2")


async def test_the_standings_group_teammates_and_show_the_help_that_one_had(phone, stack):
    code = await host_setup(phone)
    async with (
        Player(stack.url, "join", code=code, name="Bob") as bob,
        Player(stack.url, "join", code=code, name="Cy"),
    ):
        await toggle_section(phone, "Ways to play")
        await choose(phone, "2 teams")
        await toggle_section(phone, "More options")
        for kind in ("Gentle mines", "Hints"):
            await phone.get_by_label(f"{kind} for Cy").tap()
        await button(phone, "Start").tap()
        await bob.solve()
        await end_race(phone)
        await expect(standings(phone)).to_have_text(
            [re.compile("Pink team.*Bob.*Cygentle mineshints allowed"), re.compile("Blue.*Otter")]
        )
        await assert_accessible(phone)
