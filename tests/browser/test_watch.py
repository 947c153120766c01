"""The big screen."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from minedash.board.cells import count_uncovered
from minedash.protocol.codes import CODE_ALPHABET
from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, heading, main_text, racers, standings, until
from tests.support.browser.racing import ODD_NAMES, hit_a_mine
from tests.support.browser.weight import assert_light_first_visit
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEYPAD_COLUMNS = 6
MEASURE = """rows => rows.map(row => ({
  ...row.getBoundingClientRect().toJSON(),
  type: parseFloat(getComputedStyle(row.querySelector('.name')).fontSize),
}))"""
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


@pytest_asyncio.fixture(loop_scope="session")
async def tv(devices):
    return await devices.open(viewport={"width": 1920, "height": 1080})


@pytest_asyncio.fixture(loop_scope="session")
async def seat(stack):
    """Seats a headless player, who goes when the test ends."""
    players = []

    async def take(*entry, **fields):
        players.append(player := await Player(stack.url, *entry, **fields))
        return player

    yield take
    await asyncio.gather(*(player.close() for player in players))


@pytest_asyncio.fixture(loop_scope="session")
async def party(tv, seat):
    """Seats players, the first as host, and shows their setup on the TV."""

    async def gather(*animals, **options):
        host = await seat(name=animals[0].title(), animal=animals[0])
        guests = [await seat("join", code=host.code, name=a.title(), animal=a) for a in animals[1:]]
        host.send("open_setup")
        host.send("set_options", **{"size": "medium"} | options)
        await tv.goto(f"/watch/{host.code}")
        await expect(main_text(tv, "a mine")).to_be_visible()
        return host, *guests

    return gather


async def start_race(*players):
    number = players[0].room["next_race"]
    players[0].send("start_race")
    for player in players:
        await player.wait_for(lambda p=player: p.cells and p.race["race"] == number, "the deal")


def call(tv):
    return tv.locator(".tv-call")


def doubled(rows):
    return rows + [row | {"seat": row["seat"] + 100} for row in rows]


async def enter_by_remote(tv, code):
    at = 0
    for letter in code:
        to = CODE_ALPHABET.index(letter)
        rows = to // KEYPAD_COLUMNS - at // KEYPAD_COLUMNS
        across = ["ArrowRight"] * ((to - at) % KEYPAD_COLUMNS)
        for key in [*["ArrowDown"] * rows, *["ArrowUp"] * -rows, *across, "Enter"]:
            await tv.keyboard.press(key)
        at = to
    await expect(button(tv, "Watch")).to_be_focused()
    await tv.keyboard.press("Enter")


async def assert_all_readable(tv, rows, count, smallest_px=22):
    await expect(rows).to_have_count(count)
    await expect(rows.last).to_be_in_viewport(ratio=1)
    boxes = await rows.evaluate_all(MEASURE)
    for box in boxes:
        assert 0 < box["left"] < box["right"] < 1920
        assert 0 < box["top"] < box["bottom"] < 1080
        assert box["type"] >= smallest_px
    assert await tv.evaluate("document.documentElement.scrollHeight") == 1080
    return boxes


async def test_a_remote_tunes_the_tv_in(tv, seat, stack):
    host = await seat(name=ODD_NAMES[0])
    for name in ODD_NAMES[1:]:
        await seat("join", code=host.code, name=name)
    await tv.goto("/watch")
    await enter_by_remote(tv, host.code)
    await expect(tv).to_have_url(re.compile(f"/watch/{host.code}$"))
    await expect(tv.locator(".name")).to_have_text(ODD_NAMES)
    await expect(main_text(tv, host.code)).to_be_visible()
    await tv.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    await assert_light_first_visit(tv, stack.url)
    await assert_accessible(tv)


async def test_each_racers_state_is_shown_from_the_countdown_to_the_standings(tv, seat):
    host = await seat(name=ODD_NAMES[0])
    frozen, leaver, slow = [await seat("join", code=host.code, name=n) for n in ODD_NAMES[1:]]
    await tv.goto(f"/watch/{host.code}")
    host.send("open_setup")
    host.send("set_options", size="medium", penalty="freeze_10")
    host.send("set_handicap", seat=slow.seat, handicap_s=60)
    await expect(main_text(tv, "Medium · a mine costs 10 s")).to_be_visible()
    host.send("start_race")
    await expect(tv.locator(".headline")).to_have_text(re.compile("^[123]$"))
    await expect(racers(tv)).to_have_count(0)
    await asyncio.gather(host.solve(), frozen.wait_board())
    await hit_a_mine(frozen)
    await leaver.close()
    await expect(tv.locator(".tile .name")).to_have_text(ODD_NAMES)
    states = [r"100%Cleared 1st 0:\d\d", r"Frozen \d+ s", "0%Away", r"0%Waiting Handicap \d+ s"]
    await expect(racers(tv)).to_contain_text([re.compile(state) for state in states])
    drawn = await racers(tv).nth(1).locator(".mini-open").get_attribute("d")
    assert drawn.count("M") == count_uncovered(frozen.cells)
    await assert_accessible(tv)

    frozen.send("pause")
    await expect(main_text(tv, "by A&B")).to_be_visible()
    await expect(tv.locator(".mini-board:visible")).to_have_count(0)
    await assert_accessible(tv)
    host.send("end_race")
    await expect(heading(tv)).to_have_text("<b>x</b> wins")
    await expect(standings(tv).filter(has_text="小明")).to_contain_text("60 s handicap")
    await expect(tv.get_by_role("list", name="score")).to_contain_text("<b>x</b>4 pts")
    await assert_accessible(tv)


async def test_the_tv_follows_a_room_to_its_next_race_and_hides_boards_when_told_to(tv, party):
    fox, owl = await party("fox", "owl")
    await start_race(fox, owl)
    await expect(tv.locator(".mini-board:visible")).to_have_count(2)
    fox.send("end_race")
    await fox.wait_phase("standings")
    fox.send("set_options", penalty="out", hidden_boards=True)
    await start_race(fox, owl)
    await expect(heading(tv)).to_have_text("Race 2 · Medium · a mine puts you out")
    await hit_a_mine(owl)
    await fox.solve(moves=4)
    await expect(racers(tv)).to_contain_text([re.compile(r"[1-9]\d*%"), "Out"])
    await expect(tv.locator(".mini-board:visible")).to_have_count(0)


@pytest.mark.slow
async def test_one_board_or_sixty_four_fill_the_screen_without_scrolling(tv, seat):
    host = await seat(name="W" * 24)
    wire = await Wire.tap(tv)
    await tv.goto(f"/watch/{host.code}")
    host.send("open_setup")
    host.send("set_options", size="hard")
    host.send("start_race")
    await host.wait_board()
    for count in (1, 2, 8, 32):
        newcomers = range(count - len(host.room["seats"]))
        await asyncio.gather(*(seat("join", code=host.code) for _ in newcomers))
        boxes = await assert_all_readable(tv, racers(tv), count)
        width = max(box["right"] for box in boxes) - min(box["left"] for box in boxes)
        height = max(box["bottom"] for box in boxes) - min(box["top"] for box in boxes)
        assert width > 1750 or height > 750

    await host.solve(moves=1)
    await expect(tv.locator(".tile.leading")).to_have_count(1)
    await host.wait_for(lambda: host.race["racers"][0]["percent"], "its own progress")
    # Those who clear and leave are still placed, so a race may have twice as many as a room.
    wire.amend_race(racers=doubled(host.race["racers"]), limit_ms=59_000)
    await assert_all_readable(tv, racers(tv), 64, smallest_px=15)
    await expect(tv.locator(".tile.leading")).to_have_count(2)
    await expect(tv.get_by_role("timer")).to_have_text(re.compile(r"0:\d\d left"))
    wire.amend_race(held=True)
    await expect(main_text(tv, "The race goes on when a player is back")).to_be_visible()
    await expect(racers(tv)).to_have_count(0)


@pytest.mark.slow
async def test_the_standings_and_the_lobby_of_a_full_room_fit_the_screen(tv, seat):
    host = await seat(name="W" * 24)
    await asyncio.gather(*(seat("join", code=host.code) for _ in range(31)))
    wire = await Wire.tap(tv)
    await tv.goto(f"/watch/{host.code}")
    host.send("open_setup")
    host.send("start_race")
    await host.solve(moves=1)
    host.send("end_race")
    await assert_all_readable(tv, standings(tv), 32)
    await expect(tv.get_by_role("list", name="score")).to_be_in_viewport(ratio=1)
    tied = {"tie_break": True, "last_safe_ms": 612_340, "handicap_s": 120}
    placed = [standing | tied for standing in wire.last_room()["race"]["standings"]]
    for rows, smallest_px in ((placed[:12], 22), (placed, 22), (doubled(placed), 15)):
        wire.amend_race(race=len(rows), standings=rows)
        await assert_all_readable(tv, standings(tv), len(rows), smallest_px)
        for text in ("at 10:12.34", "120 s handicap"):
            shown = standings(tv).last.get_by_text(text).filter(visible=True)
            await expect(shown).to_be_in_viewport(ratio=1)
    host.send("open_lobby")
    await assert_all_readable(tv, tv.locator(".tv-players li"), 32)


async def test_a_wrong_code_gets_a_message_and_can_be_edited_by_remote(tv):
    await tv.goto("/watch/ZZZZZ")
    await expect(main_text(tv, "There is no room with that code")).to_be_visible()
    await assert_accessible(tv)
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowRight", "Enter"):
        await tv.keyboard.press(key)
    await expect(tv.get_by_label("Room code")).to_have_value("ZZZZ")
    await expect(main_text(tv, "A room code is five letters")).to_be_visible()


async def test_a_typed_link_works_and_a_locked_room_says_so(tv, seat, stack):
    host = await seat()
    await tv.goto("/watch")
    await expect(button(tv, "B")).to_be_focused()
    await tv.keyboard.type(f"{stack.url}/r/{host.code.lower()}\n")
    await expect(heading(tv)).to_have_text("1 player")
    host.send("set_locked", locked=True)
    await expect(main_text(tv, "Room locked")).to_be_visible()


async def test_after_an_upgrade_the_tv_reloads_by_itself(tv, seat):
    host = await seat()
    wire = await Wire.tap(tv)
    await tv.goto(f"/watch/{host.code}")
    await expect(heading(tv)).to_have_text("1 player")
    wire.alter = lambda heard: heard | {"build": "newer"} if "build" in heard else heard
    async with tv.expect_event("load"):
        await wire.cut()
    await expect(heading(tv)).to_have_text("1 player")


async def test_a_cleared_board_is_stamped_over_and_starts_closing_time(tv, party):
    fox, owl = await party("fox", "owl", closing_s=60)
    await start_race(fox, owl)
    board = racers(tv).first.locator(".mini-open")
    await expect(board).to_be_visible()
    await fox.solve()
    await expect(call(tv)).to_have_text("Fox has cleared. Closing time!")
    await expect(racers(tv).first.locator(".badge")).to_have_text(re.compile(r"1st 0:\S+🦊"))
    await expect(board).to_have_attribute("d", "")
    await expect(tv.locator("header")).to_contain_text(re.compile(r"Closing time\d:\d\d left"))
    await assert_accessible(tv)


async def test_with_boards_hidden_an_animal_runs_ahead_and_its_lead_is_called(tv, party):
    fox, owl = await party("fox", "owl", hidden_boards=True)
    await start_race(fox, owl)
    await owl.solve(moves=6)
    await expect(call(tv)).to_have_text("Owl takes the lead")
    behind, ahead = [await racers(tv).get_by_text(face).bounding_box() for face in "🦊🦉"]
    assert ahead["x"] > behind["x"]
    await assert_accessible(tv)


async def test_a_team_has_one_board_which_shows_who_is_out(tv, party):
    players = await party("fox", "owl", "bee", "crab", teams=2, penalty="out")
    await expect(tv.get_by_role("heading", level=2)).to_have_text(["Blue team", "Pink team"])
    await assert_accessible(tv)
    await start_race(*players)
    await expect(tv.locator(".mini-board:visible")).to_have_count(2)
    await hit_a_mine(players[1])
    await expect(call(tv)).to_have_text("Owl hits a mine and is out")
    members = tv.locator(".crew li")
    await expect(members).to_have_count(4)
    await expect(members.filter(has=tv.get_by_role("img", name="Out"))).to_have_text("🦉Owl")
    await expect(tv.locator(".badge:visible")).to_have_count(0)
    await assert_accessible(tv)


async def test_a_tv_that_reconnects_calls_only_the_hits_that_come_after(tv, party):
    wire = await Wire.tap(tv)
    await tv.add_init_script(COUNT_NOTES)
    fox, owl, _ = await party("fox", "owl", "bee", penalty="out")
    await start_race(fox, owl)
    await expect(racers(tv)).to_have_count(3)
    await wire.go_offline()
    await hit_a_mine(owl)
    await tv.keyboard.press("Enter")
    chime = await tv.evaluate("notes")
    wire.is_offline = False
    await expect(racers(tv).get_by_role("img", name="1 hit")).to_be_visible()
    assert (await call(tv).text_content(), await tv.evaluate("notes")) == ("", chime)
    await hit_a_mine(fox)
    await expect(call(tv)).to_have_text("Fox hits a mine and is out")


async def test_the_tv_is_silent_until_ok_is_pressed_and_after_it_is_pressed_again(tv, party):
    await tv.add_init_script(COUNT_NOTES)
    fox, owl = await party("fox", "owl", size="easy")
    await tv.keyboard.press("ArrowDown")
    await expect(button(tv, "Turn sound on")).to_be_focused()
    await start_race(fox, owl)
    await expect(racers(tv)).to_have_count(2)
    assert await tv.evaluate("notes") == 0

    await tv.keyboard.press("Enter")
    chime = await tv.evaluate("notes")
    await expect(button(tv, "Turn sound off")).to_be_focused()
    await fox.solve()
    await until(tv, f"notes > {chime}")

    await tv.keyboard.press("Enter")
    heard = await tv.evaluate("notes")
    fox.send("end_race")
    await expect(heading(tv)).to_have_text("Fox wins")
    assert await tv.evaluate("notes") == heard


async def test_cheers_show_who_sent_them_clear_of_the_boards_and_then_go(tv, party):
    fox, owl = await party("fox", "owl", size="easy")
    cheers = tv.get_by_role("list", name="Cheers").get_by_role("listitem")
    await start_race(fox, owl)
    await fox.solve()
    fox.send("cheer", cheer="fire")
    await expect(cheers).to_have_text(["🦊Fox🔥"])
    cheer, boards = await cheers.bounding_box(), await tv.locator(".arena").bounding_box()
    assert cheer["y"] >= boards["y"] + boards["height"]
    await expect(cheers).to_have_count(0)


async def test_a_knockouts_setup_names_it_once(tv, party):
    await party("fox", "owl", "bee", format="knockout")
    await expect(heading(tv)).to_have_text("Knockout")
    await expect(main_text(tv, "a mine")).not_to_contain_text("Knockout")


async def test_a_knockout_says_who_is_in_danger_and_who_went_and_ends_on_a_podium(tv, party):
    fox, owl, bee = await party("fox", "owl", "bee", size="easy", format="knockout")
    await start_race(fox, owl, bee)
    await expect(heading(tv)).to_contain_text("Race 1 of 2")
    await asyncio.gather(fox.solve(), owl.solve())
    await expect(tv.locator("header")).to_contain_text("In danger: Bee")
    await assert_accessible(tv)
    fox.send("end_race")
    await expect(tv.locator("footer")).to_contain_text("Knocked out: BeeNext: Race 2 of 2.")
    await expect(tv.get_by_role("list", name="Match table")).to_contain_text("BeeOut in race 1")
    await assert_accessible(tv)

    await tv.emulate_media(reduced_motion="no-preference")
    await start_race(fox, owl)
    await expect(racers(tv)).to_have_count(2)
    await owl.solve()
    fox.send("end_race")
    await expect(heading(tv)).to_have_text("Owl wins the knockout")
    last_race = re.compile(r"The last race · Owl 0:\d\d\.\d\d · Fox 0%")
    await expect(tv.locator("footer")).to_contain_text(last_race)
    await expect(tv.locator(".confetti").first).to_be_attached()
    steps = tv.get_by_role("list", name="Podium").get_by_role("listitem")
    assert (await steps.first.bounding_box())["height"] > 400
    await tv.emulate_media(reduced_motion="reduce")
    await expect(steps).to_contain_text(["Owl", "Fox", "Bee"])
    await expect(tv.get_by_role("list", name="Awards")).to_contain_text("Most squares openedOwl")
    await assert_accessible(tv)


async def test_a_match_that_is_ended_from_setup_has_its_podium_too(tv, party):
    fox, owl = await party("fox", "owl", size="easy", format="match_3")
    await start_race(fox, owl)
    await fox.solve()
    fox.send("end_race")
    await fox.wait_phase("standings")
    fox.send("open_setup")
    await expect(heading(tv)).to_have_text("Race 2 of 3")
    await expect(tv.locator(".tv-players li").first).to_contain_text("2 pts")
    fox.send("end_match")
    await expect(heading(tv)).to_have_text("Fox wins the match")
    fox.send("open_lobby")
    await expect(heading(tv)).to_have_text("2 players")
