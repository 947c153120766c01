"""A tap that was aimed at a screen which has gone does nothing, and no other tap is lost."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP, PHONE, phone_of
from tests.support.browser.flows import (
    button,
    choose,
    daily_card,
    end_race,
    host_room,
    join_race,
    link,
    main_text,
    players,
    start_solo,
    toggle_section,
)
from tests.support.browser.lesson import follow, hurry, lesson, offer, shown
from tests.support.browser.own_puzzles import HIT, give_puzzles
from tests.support.browser.puzzles import answer_right, card, store_learning, verdict
from tests.support.browser.stats import EXPORT_1, import_file, latest_games, outcome
from tests.support.browser.tables import clear_todays_board, give_key
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

TAKES_TAPS = "a, button, input, select, label, summary, [role=grid], dialog"
NOTE_TAPS = f"""window.taken = [];
  for (const type of ['pointerdown', 'click']) document.addEventListener(type, ({{target}}) => {{
    const taker = target.closest('{TAKES_TAPS}');
    // Of a dialog, only the backdrop does anything.
    if (taker && (taker === target || !taker.matches('dialog'))) taken.push(taker);
  }})"""
AGE = "ms => document.getAnimations().forEach(animation => { animation.currentTime += ms })"
PASS_TIME = "ms => { const {now} = Date; Date.now = () => now() + ms }"
FINISH = "document.getAnimations().forEach(animation => animation.finish())"
COUNT_FILES_WITH_TIME_STOPPED = """() => {
  const [now, {createObjectURL}] = [performance.now(), URL];
  performance.now = () => now;
  window.files = 0;
  URL.createObjectURL = file => (files++, createObjectURL(file));
}"""
HAS_TAKER = f"([x, y]) => Boolean(document.elementFromPoint(x, y).closest('{TAKES_TAPS}'))"


@asynccontextmanager
async def stopped_guard(page):
    """The guard times itself by animations. With those stopped, a busy machine changes nothing."""
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Animation.enable")
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield
    await page.evaluate(FINISH)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    await devtools.detach()


async def centre_of(control):
    await control.click(trial=True)
    # Each of Playwright's retries scrolls it somewhere else, and a busy machine needs more of them.
    await control.evaluate("el => el.scrollIntoView({block: 'center'})")
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Clumsy:
    """Taps everything twice."""

    def __init__(self, page, wire, *, touch):
        self.page, self._wire = page, wire
        self._tap = page.touchscreen.tap if touch else page.mouse.click
        # Second taps that had something to land on: without those, a walk would prove nothing.
        self.near_misses = 0

    async def tap(self, control, result):
        page = self.page
        spot = await centre_of(button(page, control) if isinstance(control, str) else control)
        async with stopped_guard(page):
            await self._tap(*spot)
            await expect(result).to_be_visible()
            await page.evaluate("window.first = taken.pop(); taken.length = 0")
            await page.evaluate(AGE, 150)
            asked = len(self._wire.commands())
            await self._tap(*spot)
            assert await page.evaluate("taken.filter(t => t !== first).map(t => t.outerHTML)") == []
        await expect(result).to_be_visible()
        assert self._wire.commands()[asked:] == []
        self.near_misses += await page.evaluate(HAS_TAKER, spot)


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def device(request):
    return request.param


async def clumsy_on(devices, device):
    page = await devices.open(**device)
    await page.add_init_script(NOTE_TAPS)
    wire = await Wire.tap(page)
    await page.goto("/")
    return Clumsy(page, wire, touch="has_touch" in device)


def dialog(page, name):
    return page.get_by_role("dialog", name=name)


@pytest.mark.slow
async def test_through_a_solo_game(devices, device):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    home, setup, grid = button(page, "Play solo"), button(page, "Start"), page.get_by_role("grid")
    for name in ("Settings", "How to play"):
        await tap(name, dialog(page, name))
        await tap("Close", home)
    await tap("Join a room", button(page, "Join"))
    await tap("Home", home)
    await tap("Play solo", setup)
    await tap("Start", grid)
    await tap("Hint", dialog(page, "Take a hint?"))
    await tap("Show a hint", button(page, "Show why"))
    await tap("Pause", button(page, "Resume"))
    await tap("Resume", grid)
    await tap("Menu", dialog(page, "Menu"))
    await tap(button(dialog(page, "Menu"), "Save and exit"), home)
    await tap(page.get_by_role("button", name="Continue your game"), grid)
    await tap("Pause", button(page, "Resume"))
    await tap("Save and exit", home)
    await tap("Play solo", setup)
    await tap("Start", dialog(page, "Replace your saved game?"))
    await tap("Start a new game", grid)
    await (await ScreenBoard.of(page)).solve()
    await tap("Review my race", page.get_by_role("slider", name="Time"))
    await tap("Close", button(page, "New board"))
    await tap("Challenge a friend", dialog(page, "Your name"))
    await tap("Save", button(page, "Copy link"))
    await tap("Close", button(page, "New board"))
    await tap("Setup", setup)
    await tap("Leave room", home)
    assert clumsy.near_misses >= 8


@pytest.mark.slow
async def test_through_a_race(devices, device, stack):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    lobby, setup = button(page, "Start game"), button(page, "Start")
    countdown, standings = page.locator(".headline.number"), button(page, "New board")
    await tap("Host a room", lobby)
    async with Player(stack.url, "join", code=page.url[-5:], name="Guest"):
        for _ in range(2):
            await button(page, "Add easy bot").click()
        await expect(players(page)).to_have_count(4)
        await tap("Remove Bot · easy", main_text(page, "3 players"))
        await tap("Remove Guest", dialog(page, "Remove Guest?"))
        await tap("Cancel", lobby)
        await tap("Share invite", button(page, "Copy link"))
        await tap("Close", lobby)
        await tap("Start game", setup)
        await tap("Lobby", lobby)
        await tap("Start game", setup)
        await tap("Start", countdown)
        await tap("Pause", button(page, "Resume"))
        await tap("Resume", countdown)
        await tap("End", dialog(page, "End the race?"))
        await tap("End race", standings)
        await tap("New board", countdown)
        await tap("Menu", dialog(page, "Menu"))
        await tap(button(dialog(page, "Menu"), "Leave room"), dialog(page, "Leave the room?"))
        await tap("Leave", button(page, "Play solo"))
    assert clumsy.near_misses >= 5


@pytest.mark.slow
async def test_through_race_now_and_the_days_attempt(devices, device):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    home, countdown = button(page, "Race now"), page.locator(".headline.number")
    await tap("Race now", countdown)
    await tap("End", dialog(page, "End the race?"))
    await tap("End race", button(page, "Race again"))
    await tap("Race again", countdown)
    await tap("Menu", dialog(page, "Menu"))
    await tap(button(dialog(page, "Menu"), "Leave room"), dialog(page, "Leave the room?"))
    await tap("Leave", home)
    await tap(daily_card(page), link(page, "Start my attempt"))
    await tap(link(page, "Start my attempt"), countdown)
    await tap("Give up", dialog(page, "Give up"))
    await tap(button(dialog(page, "Give up"), "Give up"), main_text(page, "Given up"))
    await tap("Leave room", home)
    assert clumsy.near_misses >= 3


@pytest.mark.slow
async def test_through_the_days_table(devices, device, stack):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    await clear_todays_board(stack.url, await give_key(page))
    share, replay = button(page, "Share my result"), page.get_by_role("slider", name="Time")
    await tap(daily_card(page), share)
    await page.get_by_label("Your name").fill("Ann")
    await tap("List my name", main_text(page, "You are listed as Ann"))
    await tap("Change", dialog(page, "Your name in the table"))
    await tap("Stay anonymous", main_text(page, "listed without your name"))
    await tap(page.get_by_role("button", name="Replay: You"), replay)
    await tap("Close", share)
    await tap(share, dialog(page, "Share my result"))
    await tap("Close", share)
    await tap(link(page, "Practise"), page.locator(".headline.number"))
    assert clumsy.near_misses >= 3


@pytest.mark.slow
async def test_through_a_match(devices, device, stack):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    lobby, setup, again = (button(page, name) for name in ("Start game", "Start", "Play again"))
    await tap("Host a room", lobby)
    async with Player(stack.url, "join", code=page.url[-5:]) as guest:
        await tap("Change your name", dialog(page, "Your name and animal"))
        await tap("Close", lobby)
        await tap("Start game", setup)
        await toggle_section(page, "Ways to play")
        await choose(page, "Match of 3")
        await choose(page, "2 teams")
        await tap("Change teams", dialog(page, "Teams"))
        await tap("Done", setup)
        await setup.click()
        await guest.solve(moves=1)
        await end_race(page)
        await tap("Menu", dialog(page, "Menu"))
        await tap("End the match", dialog(page, "End the match now?"))
        await tap("End match", again)
        await tap("Play again", page.locator(".headline.number"))
    assert clumsy.near_misses >= 4


@pytest.mark.slow
async def test_through_classic_and_from_page_to_page(devices, device):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    await tap(page.get_by_role("link", name="Classic"), page.get_by_role("grid"))
    await tap("More boards", dialog(page, "More boards"))
    await tap("Start", page.get_by_role("gridcell", name="Row 9, column 9"))
    await tap("Options", dialog(page, "Options"))
    await page.get_by_role("switch", name="No guessing").check()
    await tap("Close", page.get_by_role("grid"))
    board = await ScreenBoard.of(page)
    await board.uncover(36)
    await board.solve()
    await tap("Review", page.get_by_role("slider", name="Time"))
    await tap("Close", button(page, "Play again"))
    await tap("Play again", button(page, "Flag with a tap"))
    await tap(page.get_by_role("link", name="Home"), button(page, "Play solo"))
    await tap(page.get_by_role("link", name="Watch"), page.get_by_label("Room code"))
    assert clumsy.near_misses >= 2


@pytest.mark.slow
async def test_through_the_stats(devices, device):
    devices.allow_errors("404.*/api/shares/")  # The file's challenge link has expired.
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    await tap(page.get_by_role("link", name="Your stats"), button(page, "Import"))
    await import_file(page, EXPORT_1)
    await tap("More games", latest_games(page).nth(7))
    await choose(page, "Solo")
    await tap("Watch your best", page.get_by_role("slider", name="Time"))
    await tap("Close", button(page, "Export"))
    await page.evaluate(COUNT_FILES_WITH_TIME_STOPPED)
    await tap("Export", outcome(page).filter(has_text="Exported"))
    await expect(outcome(page)).to_contain_text("Exported")
    assert await page.evaluate("files") == 1
    await tap(page.get_by_role("link", name="Home"), button(page, "Play solo"))
    assert clumsy.near_misses >= 2


@pytest.mark.slow
async def test_through_a_lesson(devices):
    clumsy = await clumsy_on(devices, PHONE)
    page, tap = clumsy.page, clumsy.tap
    await store_learning(page, solved={"one_one": 4})
    await page.goto("/learn")
    await tap(card(page, "1-1"), button(page, "Try it"))
    await tap("Try it", button(page, "Show me"))
    await tap("Show me", verdict(page))
    await tap("Continue", button(page, "Show me"))
    await answer_right(page)
    await tap("Continue", button(page, "Practise again"))
    await tap("Back to Learn", card(page, "Rush"))
    await tap(card(page, "Rush"), button(page, "Start"))
    await tap("Start", button(page, "Skip"))
    await tap("Back to Learn", card(page, "Rush"))
    assert clumsy.near_misses >= 3


@pytest.mark.slow
async def test_through_a_players_own_puzzles(devices):
    clumsy = await clumsy_on(devices, PHONE)
    page, tap = clumsy.page, clumsy.tap
    await give_puzzles(page, [HIT, HIT | {"id": "another.0"}])
    await tap(card(page, "From your games"), button(page, "Show me"))
    await tap("Show me", verdict(page))
    await tap("Continue", button(page, "Show me"))
    await answer_right(page)
    await tap("Continue", button(page, "Done"))
    await tap("Done", card(page, "Rush"))
    assert clumsy.near_misses >= 2


@pytest.mark.slow
async def test_through_the_first_lesson(devices, device):
    clumsy = await clumsy_on(devices, device)
    page, tap = clumsy.page, clumsy.tap
    await hurry(page)
    await tap(offer(page), lesson(page))
    async for _ in follow(page):
        if await button(page, "Next").is_visible():
            break
    await tap("Next", page.get_by_role("img", name="Board 2 of 6"))
    await tap("Close", button(page, "Play solo"))
    assert clumsy.near_misses >= 2


async def test_a_tap_meant_for_the_lesson_misses_a_race_that_started_while_offline(phone, stack):
    wire = await Wire.tap(phone)
    await phone.add_init_script(NOTE_TAPS)
    async with Player(stack.url) as host:
        await phone.goto(f"/r/{host.code}")
        await offer(phone).tap()
        _, spot = await shown(phone)
        await phone.evaluate(PASS_TIME, 5000)
        await wire.go_offline()
        for command in ("open_setup", "start_race"):
            host.send(command)
        await host.wait_for(lambda: host.room["phase"] == "racing")
        async with stopped_guard(phone):
            wire.is_offline = False
            await expect(phone.get_by_role("grid", name="Your board")).to_be_visible()
            await phone.evaluate("taken.length = 0")
            await phone.touchscreen.tap(*spot)
            assert await phone.evaluate("taken.length") == 0
        await phone.touchscreen.tap(*spot)
        assert await phone.evaluate("taken.pop().role") == "grid"


async def test_a_tap_meant_for_the_board_does_not_resume_what_someone_else_just_paused(
    phone, stack
):
    wire = await Wire.tap(phone)
    async with Player(stack.url) as host:
        await join_race(phone, host)
        async with stopped_guard(phone):
            host.send("pause")
            await expect(button(phone, "Resume")).to_be_visible()
            await phone.evaluate(AGE, 150)
            box = await button(phone, "Resume").bounding_box()
            await phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        assert wire.commands()[-1]["type"] == "join"
        await button(phone, "Resume").tap()
        await expect(main_text(phone, "Resuming")).to_be_visible()


async def test_a_board_that_follows_a_countdown_takes_a_tap_at_once_even_where_resume_was(
    phone, stack
):
    async with Player(stack.url) as host:
        await join_race(phone, host)
        await button(phone, "Pause").tap()
        await phone.evaluate(NOTE_TAPS)
        spot = await centre_of(button(phone, "Resume"))
        async with stopped_guard(phone):
            await phone.touchscreen.tap(*spot)
            await expect(main_text(phone, "Resuming")).to_be_visible()
            await phone.evaluate(FINISH)
            await expect(phone.get_by_role("grid")).to_be_visible()
            await phone.touchscreen.tap(*spot)
            assert await phone.evaluate("taken.pop().role") == "grid"


async def test_enter_twice_on_resume_uncovers_nothing(desktop):
    wire = await Wire.tap(desktop)
    await desktop.clock.install()
    board = await start_solo(desktop, "Hard")
    await board.square((await board.cells()).index(".")).focus()
    await desktop.keyboard.press("f")
    await desktop.keyboard.press("f")
    await desktop.keyboard.press("Escape")
    await desktop.clock.pause_at(await desktop.evaluate("Date.now() / 1000 + 1"))
    await button(desktop, "Resume").press("Enter")
    await expect(desktop.locator("[role=gridcell]:focus")).to_be_visible()
    await desktop.clock.run_for(150)
    await desktop.keyboard.press("Enter")
    await desktop.keyboard.press("f")
    await expect(desktop.locator("[role=gridcell]:focus")).to_have_attribute("data-look", "flag")
    assert "uncover" not in [command.get("action") for command in wire.commands()]


async def test_a_second_tap_that_beats_the_answer_gets_no_error(phone):
    wire = await Wire.tap(phone)
    await start_solo(phone)
    await button(phone, "Pause").tap()
    spot = await centre_of(button(phone, "Resume"))
    wire.round_trip_s = 1
    for _ in range(2):
        await phone.touchscreen.tap(*spot)
    await wire.until_heard(type="error")
    await expect(phone.get_by_role("grid")).to_be_visible()
    assert await phone.get_by_role("alert").text_content() == ""


@pytest.mark.parametrize("height", [568, 844])
async def test_three_taps_on_one_spot_add_three_bots(devices, height):
    phone = await devices.open(**phone_of(390, height))
    await host_room(phone)
    await expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    spot = await centre_of(button(phone, "Add hard bot"))
    for count in (2, 3, 4):
        await phone.touchscreen.tap(*spot)
        await expect(players(phone)).to_have_count(count)
