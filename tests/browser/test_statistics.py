"""A result's figures, and what solo's standings have in place of a ranking."""

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    join_race,
    main_text,
    standings,
    start_classic,
    toggle_section,
)
from tests.support.browser.storage import store
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNKNOWN = "\N{EN DASH}"


async def figures(page):
    grid = page.locator(".figure-grid")
    await expect(grid).to_be_visible()
    names, values = [await grid.locator(tag).all_text_contents() for tag in ("dt", "dd")]
    return dict(zip(names, values, strict=True))


def clock(ms):
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 10 % 100:02}"


async def test_solos_figures_are_behind_a_tap_and_stay_open_for_the_next_board(desktop):
    wire = await Wire.tap(desktop)
    small = {"solo_size": "custom", "solo_custom": {"width": 6, "height": 6, "mines": 5}}
    await store(desktop, {"minedash.settings": {"version": 2, "data": small}})
    await desktop.reload()
    await button(desktop, "Play solo").click()
    await button(desktop, "Start").click()
    await (await ScreenBoard.of(desktop)).solve()
    await expect(main_text(desktop, "Custom boards have no best time")).to_be_visible()
    await expect(standings(desktop)).to_have_count(0)
    assert "3BV" not in await desktop.get_by_role("main").inner_text()
    await toggle_section(desktop, "Statistics")
    (own,) = wire.last_room()["race"]["standings"]
    assert await figures(desktop) == {
        "Time": clock(own["time_ms"]),
        "3BV": str(own["three_bv"]),
        "3BV/s": f"{own['three_bv_per_s']:.2f}",
        "Clicks": str(own["taps"]),
        "Efficiency": f"{int(100 * own['three_bv'] / own['taps'] + 0.5)}%",
        "Hits": "0",
    }
    meaning = main_text(desktop, "not counting the opening that was dealt")
    await expect(meaning).to_be_visible()
    await assert_accessible(desktop)

    await desktop.keyboard.press("r")
    await (await ScreenBoard.of(desktop)).solve()
    await figures(desktop)
    await expect(meaning).to_be_hidden()


async def test_a_lost_classic_game_shows_how_much_of_its_3bv_was_solved(phone):
    wire = await Wire.tap(phone)
    board = await start_classic(phone, "Medium")
    await board.uncover(136)
    mine = await board.find_mine()
    before = await phone.get_by_role("grid").bounding_box()
    await board.uncover(mine)
    await expect(main_text(phone, "Statistics")).to_be_visible()
    assert await phone.get_by_role("grid").bounding_box() == before
    await toggle_section(phone, "Statistics")
    race = wire.last_room()["race"]
    (own,) = race["standings"]
    shown = await figures(phone)
    assert shown["3BV"] == f"{own['three_bv_done']}/{own['three_bv']}"
    assert (shown["Time"], shown["Hits"]) == (clock(race["clock_ms"]), "1")
    await assert_accessible(phone)


async def test_figures_that_were_left_open_do_not_hide_the_mine_that_was_hit(phone):
    dense = {"size": "custom", "custom": {"width": 30, "height": 30, "mines": 890}}
    items = {"classic-options": dense, "settings": {"statistics_open": True}}
    await store(phone, {f"minedash.{k}": {"version": 2, "data": v} for k, v in items.items()})
    await phone.goto("/classic")
    board = await ScreenBoard.of(phone, touch=True)
    await board.uncover(435)
    # Nine safe squares are left, so ten taps along the bottom row find a mine.
    for cell in range(880, 890):
        if "*" not in await board.cells():
            await board.uncover(cell)
    await figures(phone)
    await expect(phone.locator("[data-look=hit]")).to_be_in_viewport(ratio=0.9)


async def test_among_rivals_the_figures_are_ones_own_and_unknown_ones_are_blank(desktop, stack):
    wire = await Wire.tap(desktop)
    await store(desktop, {"minedash.settings": {"version": 2, "data": {"statistics_open": True}}})
    async with Player(stack.url, "create", game="race") as host:
        await join_race(desktop, host)
        await host.solve()
        host.send("end_race")
        shown = await figures(desktop)
        assert (shown["Clicks"], shown["3BV"][:2], shown["Efficiency"]) == ("0", "0/", UNKNOWN)
        await expect(standings(desktop).filter(has_text="3BV")).to_have_count(0)
        await desktop.keyboard.press("r")

        as_of_1_0 = {"three_bv": None, "three_bv_done": None, "taps": 7}
        placed = wire.last_room()["race"]["standings"]
        wire.amend_race(race=2, standings=[standing | as_of_1_0 for standing in placed])
        await expect(main_text(desktop, "Race 2")).to_be_visible()
        shown = await figures(desktop)
        assert (shown["Clicks"], shown["3BV"], shown["Efficiency"]) == ("7", UNKNOWN, UNKNOWN)
        await expect(button(desktop, "Review my race")).to_be_visible()
        assert "start_race" not in {command["type"] for command in wire.commands()}
