"""The part of the tour that visits a team's board, and the screens of those who wait."""

from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button
from tests.support.browser.racing import last_seat, room_with, start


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
