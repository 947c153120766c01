"""A client that declares itself a bot is shown as one, even under a person's name."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.flows import players, racers, standings
from tests.support.racing import racing

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def assert_shown_as_a_bot(rows):
    row = rows.filter(has_text="Ann")
    await expect(row.locator(".avatar svg")).to_be_visible()
    await expect(row).to_contain_text("bot", ignore_case=True)


async def test_on_a_phone_the_big_screen_and_a_shared_race(phone, desktop, stack):
    async with Player(stack.url, name="Ann", bot=True) as bot:
        await phone.goto(f"/r/{bot.code}")
        await desktop.goto(f"/watch/{bot.code}")
        await assert_shown_as_a_bot(players(phone))
        await assert_shown_as_a_bot(desktop.get_by_role("listitem"))
        await expect(players(phone).last).not_to_contain_text("Bot")

        await racing(bot)
        await expect(racers(desktop).filter(has_text="Ann").locator(".avatar svg")).to_be_visible()
        await bot.solve()
        bot.send("end_race")
        for page in (phone, desktop):
            await assert_shown_as_a_bot(standings(page))

        bot.send("share_race")
        await phone.goto(f"/c/{(await bot.expect('shared'))['share']}")
        await assert_shown_as_a_bot(standings(phone))
