"""The tour of a team's board, a knockout, and the screens of those who wait."""

from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button, heading, main_text, standings
from tests.support.browser.racing import last_seat, room_with, start
from tests.support.browser.words import words


async def race_tour(page, url, names):
    """Takes three names. Yields the name of each screen while it is there."""
    async with room_with(url, [page], names) as (host, mate, rival):
        host.send("set_options", teams=3)
        for seat, team in ((host.seat, 1), (rival.seat, 2), (mate.seat, 3), (last_seat(host), 3)):
            host.send("set_team", seat=seat, team=team)
        host.send("set_help", seat=last_seat(host), hints=True)
        start(host, format="match_3", penalty="out")
        board = await ScreenBoard.of(page)
        mine = await board.find_mine()
        yield "team race"
        await board.uncover(mine)
        await expect(button(page, "Watch all")).to_be_visible()
        yield "out"
        await button(page, "Watch all").click()
        await expect(button(page, "My board")).to_be_visible()
        yield "miniatures"
        await mate.solve()
        await button(page, "Watch Blue team").click()
        await expect(page.get_by_role("table")).to_be_visible()
        await button(page, "Applause").click()
        yield "watching a rival"


async def knockout_tour(page, url, names):
    """The page's player is handicapped, hits a mine, loses, and is at last removed."""
    async with room_with(url, [page], names) as (host, *rivals):
        seat = last_seat(host)
        host.send("set_handicap", seat=seat, handicap_s=1)
        start(host, format="knockout", penalty="freeze_10", closing_s=60)
        await expect(page.locator(".cover")).to_be_attached()
        yield "countdown"
        board = await ScreenBoard.of(page)
        await board.uncover(await board.find_mine())
        await host.solve()
        await expect(main_text(page, "Closing time")).to_be_visible()
        yield "frozen at closing time"
        for rival in rivals:
            await rival.solve()
        host.send("end_race")
        await expect(standings(page)).to_have_count(len(names) + 1)
        yield "knocked out"
        host.send("start_race")
        await expect(main_text(page, "Cheer the others on!")).to_be_visible()
        yield "watching a knockout"
        host.send("remove_seat", seat=seat)
        await expect(heading(page)).to_have_text(words(page, "The host removed you from the room."))
        yield "removed"
