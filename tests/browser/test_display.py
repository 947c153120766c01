"""Large text, forced colours, translation, awkward names and low windows."""

import asyncio
from contextlib import AsyncExitStack
from itertools import pairwise

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.devices import PHONE, SMALL_PHONE, TV, phone_of
from tests.support.browser.flows import (
    button,
    host_room,
    join_race,
    main_text,
    racers,
    standings,
    start_classic,
    start_solo,
    switch,
)
from tests.support.browser.lesson import offer
from tests.support.browser.tour import RIVALS, tour
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The strip, a zoomed board and the review's moments are meant to scroll sideways.
OFF_THE_SIDE = """() => {
  const top = [...document.querySelectorAll('dialog[open]')].pop() ?? document.body;
  const {left, right} = top.getBoundingClientRect();
  return [...top.querySelectorAll('a, button, input, select, h1, h2, p, small, table, .logo')]
    .filter(el => !el.closest('.strip, .moments, .visually-hidden') && el.getClientRects().length)
    .filter(el => {
      const box = el.getBoundingClientRect();
      const isSpilling = el.matches('button, h1') && el.scrollWidth > el.clientWidth + 1;
      return isSpilling || box.left < left - 1 || box.right > right + 1;
    })
    .map(el => el.outerHTML);
}"""
# The characters of a name that are not clipped, in the order in which they were typed.
LEGIBLE = """names => names.map(name => [...name.querySelectorAll('.name-label span')].map(part => {
  const [clip, outer, text] = [part, name].map(el => el.getBoundingClientRect())
    .concat(part.firstChild);
  const range = new Range();
  return [...text.data].filter((_, at) => {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const {left, right} = range.getBoundingClientRect();
    return [clip, outer].every(box => left >= box.left - 1 && right <= box.right + 1);
  }).join('');
}).join('|'))"""
TRANSLATABLE = """words => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const {data, parentElement} = texts.currentNode;
    if (words.some(word => data.includes(word))) found.push(parentElement.translate && data);
  }
  return found;
}"""
COUNT_REDRAWS = """el => {
  window.redraws = 0;
  new MutationObserver(records => { redraws += records.length })
    .observe(el, {subtree: true, childList: true, characterData: true});
}"""
BACKGROUND = "el => getComputedStyle(el).backgroundColor"


@pytest.mark.slow
@pytest.mark.parametrize("font_px", [24, 32])
async def test_with_large_text_nothing_runs_off_the_side_of_any_screen(devices, stack, font_px):
    devices.allow_errors("404")
    page = await devices.open(**phone_of(360, 640))
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Page.enable")
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_px}})
    async for screen in tour(page, stack.url):
        assert await page.evaluate("getComputedStyle(document.body).fontSize") == f"{font_px}px"
        assert (screen, await page.evaluate(OFF_THE_SIDE)) == (screen, [])
        if screen == "hint":
            # However long the proof is, the tour's next step must be able to press Pause.
            await page.locator(".proof-sentence").evaluate("p => p.style.minHeight = '20em'")
        if screen == "standings":
            names = await standings(page).locator(".name").evaluate_all(LEGIBLE)
            assert {name.split("|")[-1][:3] for name in names} == {"Ann", "Row", "Rei", "אבר"}


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_in_forced_colours_whatever_is_chosen_is_filled_in(devices, theme):
    page = await devices.open(**PHONE, forced_colors="active", color_scheme=theme)
    await start_classic(page)
    flag_mode = button(page, "Flag with a tap")
    knob = await flag_mode.locator(".lamp").evaluate("el => getComputedStyle(el).backgroundImage")
    assert "radial-gradient" in knob
    await flag_mode.tap()
    highlight = await flag_mode.evaluate(BACKGROUND)
    assert await button(page, "Easy").evaluate(BACKGROUND) == highlight
    assert await button(page, "Hard").evaluate(BACKGROUND) != highlight

    await button(page, "Options").tap()
    themes = await page.locator("fieldset .choice > span").evaluate_all(
        f"els => els.map({BACKGROUND})"
    )
    assert [colour == highlight for colour in themes] == [True, False, False]
    await expect(switch(page, "Sound")).to_have_css("appearance", "auto")


async def test_codes_and_names_are_exempt_from_translation(phone, stack):
    async def assert_exempt():
        assert set(await phone.evaluate(TRANSLATABLE, ["Badger", code])) == {False}

    code = await host_room(phone)
    async with Player(stack.url, "join", code=code, name="Badger") as guest:
        await expect(main_text(phone, "Badger")).to_be_visible()
        await assert_exempt()
        for name in ("Start game", "Start"):
            await button(phone, name).tap()
        await guest.solve()
        guest.send("pause")
        await expect(main_text(phone, "by Badger")).to_be_visible()
        await assert_exempt()
        for name in ("End", "End race"):
            await button(phone, name).tap()
        await expect(standings(phone)).to_have_count(2)
        await assert_exempt()


async def test_a_paused_screen_is_not_redrawn(phone):
    await phone.clock.install()
    await start_solo(phone)
    await button(phone, "Pause").tap()
    await expect(button(phone, "Resume")).to_be_visible()
    await phone.clock.run_for(500)
    await phone.get_by_role("main").evaluate(COUNT_REDRAWS)
    await phone.clock.run_for(2000)
    assert await phone.evaluate("redraws") == 0


@pytest.mark.slow
async def test_names_keep_their_start_and_can_be_told_apart_in_the_strip_and_on_a_tv_of_nine(
    devices, phone, stack
):
    tv = await devices.open(**TV)
    async with AsyncExitStack() as players:
        host = await players.enter_async_context(Player(stack.url, name=RIVALS[0]))
        for name in [*RIVALS[1:], *"VWXYZ"]:
            await players.enter_async_context(Player(stack.url, "join", code=host.code, name=name))
        await asyncio.gather(tv.goto(f"/watch/{host.code}"), join_race(phone, host))
        for page in (phone, tv):
            await expect(racers(page)).to_have_count(9)
            names = await racers(page).locator(".name").evaluate_all(LEGIBLE)
            assert {"Ro", "Re", "אב"} <= {name.split("|")[-1][:2] for name in names}

        host.send("end_race")
        await expect(tv.locator(".standing.winner")).to_have_count(9)


async def assert_uncovered(page, *locators):
    boxes = [await locator.bounding_box() for locator in locators]
    for locator in locators:
        await expect(locator).to_be_in_viewport(ratio=0.99)
    for n, a in enumerate(boxes):
        for b in boxes[:n]:
            assert any(
                a[at] + a[size] <= b[at] + 1 or b[at] + b[size] <= a[at] + 1
                for at, size in (("x", "width"), ("y", "height"))
            ), (a, b)


async def test_in_a_low_window_nothing_of_classic_is_covered_when_finished_or_offline(devices):
    page = await devices.open(**phone_of(740, 300))
    wire = await Wire.tap(page)
    board = await start_classic(page)
    await board.uncover(36)
    await board.solve()
    parts = [button(page, name) for name in ("Easy", "Hard", "New game", "Review", "Play again")]
    parts += [main_text(page, "Cleared in"), page.get_by_role("grid")]
    await assert_uncovered(page, *parts)
    await wire.go_offline()
    await assert_uncovered(page, *parts, page.locator(".banner"))


async def assert_side_by_side(left, right):
    a, b = await left.bounding_box(), await right.bounding_box()
    assert a["x"] + a["width"] <= b["x"]


async def test_a_laptop_has_two_columns_where_a_phone_has_one(desktop):
    await desktop.goto("/")
    await assert_side_by_side(offer(desktop), button(desktop, "Play solo"))
    await button(desktop, "Play solo").click()
    easy, hard = (desktop.get_by_role("radio", name=name) for name in ("Easy", "Hard"))
    await assert_side_by_side(easy, hard)
    await assert_side_by_side(hard, button(desktop, "Start"))
    await desktop.goto("/classic")
    await assert_side_by_side(button(desktop, "Options"), desktop.get_by_role("grid"))


async def test_classics_top_bar_is_one_row_on_the_smallest_phone(devices):
    page = await devices.open(**SMALL_PHONE)
    await page.goto("/classic")
    names = ("Easy", "Medium", "Hard", "More boards", "Options")
    for left, right in pairwise(button(page, name) for name in names):
        await assert_side_by_side(left, right)


async def test_a_repeat_visit_asks_the_server_for_nothing_but_the_page_and_the_day(desktop):
    await start_solo(desktop)
    await desktop.goto("/classic")
    await desktop.goto("/")
    loads = await desktop.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")
    assert len(loads) > 60
    assert {load["name"] for load in loads if load["transferSize"]} <= {f"{desktop.url}api/daily"}
