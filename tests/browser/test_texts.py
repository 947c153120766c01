"""What the pages say comes from the catalogue."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.flows import button, heading, racers, standings
from tests.support.browser.marking import copy_gateway_with_marks, unmarked_texts
from tests.support.browser.racing import hit_a_mine
from tests.support.browser.tour import tour

pytestmark = pytest.mark.asyncio(loop_scope="session")

ADD_STRAYS = """() => {
  document.querySelector('button').title = 'Stray name';
  document.querySelector('main').append('Stray words');
}"""


@pytest.fixture(scope="module")
def stack(open_stack, tmp_path_factory):
    copy_gateway_with_marks(folder := tmp_path_factory.mktemp("marked"))
    with open_stack(replicas={"bots": 0}, environment={"PYTHONPATH": str(folder)}) as stack:
        yield stack


async def tv_tour(tv, url):
    await tv.goto("/watch/BCDFG")
    await expect(tv.get_by_text("There is no room with that code")).to_be_visible()
    yield "TV entry"
    async with (
        Player(url, "create", game="race", name="Ann") as host,
        Player(url, "join", code=host.code, name="Bob") as guest,
    ):
        await tv.goto(f"/watch/{host.code}")
        await expect(heading(tv)).to_have_text("2 players")
        yield "TV lobby"
        host.send("open_setup")
        host.send("set_options", size="easy", penalty="freeze_10", hidden_boards=True)
        await expect(tv.get_by_text("boards hidden")).to_be_visible()
        yield "TV setup"
        host.send("start_race")
        await host.solve()
        await hit_a_mine(guest)
        await expect(racers(tv).filter(has_text="Frozen")).to_be_visible()
        yield "TV race"
        guest.send("pause")
        await expect(tv.get_by_text("by Bob")).to_be_visible()
        yield "TV pause"
        host.send("end_race")
        await expect(standings(tv)).to_have_count(2)
        yield "TV results"


@pytest.mark.parametrize("walk", [tour, tv_tour])
async def test_every_text_on_every_screen_is_from_the_catalogue(devices, desktop, stack, walk):
    devices.allow_errors("404")
    async for screen in walk(desktop, stack.url):
        assert (screen, await unmarked_texts(desktop)) == (screen, [])


async def test_a_text_from_anywhere_else_is_found(desktop):
    await desktop.goto("/")
    await expect(button(desktop, "Play solo")).to_be_visible()
    await desktop.evaluate(ADD_STRAYS)
    assert sorted(await unmarked_texts(desktop)) == ["Stray name", "Stray words"]
