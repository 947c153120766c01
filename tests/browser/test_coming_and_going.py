"""Going away and coming back, by any route, and what can be done from any screen."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    go_back,
    heading,
    host_room,
    join_race,
    main_text,
    players,
    share_as,
    standings,
    start_solo,
    switch,
    until,
)
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

# As Safari: a lock is granted only just after a tap, and the system may take it away.
SAFARI_WAKE_LOCK = """window.locks = [];
  let tappedAt = -Infinity;
  addEventListener('pointerup', () => { tappedAt = performance.now() }, true);
  navigator.wakeLock.request = async () => {
    if (performance.now() - tappedAt > 1000) throw new DOMException('', 'NotAllowedError');
    locks.push({released: false, release() { this.released = true }});
    return locks.at(-1);
  }"""
HELD = "locks.filter(lock => !lock.released).length"


async def leave_by_the_menu(page):
    await button(page, "Menu").click()
    await button(page.get_by_role("dialog"), "Leave room").click()
    await button(page, "Leave").click()


async def test_a_page_in_the_back_forward_cache_is_away_and_has_its_seat_again_on_back(
    phone, stack
):
    async with Player(stack.url) as host:
        await join_race(phone, host)
        await phone.evaluate("addEventListener('pageshow', () => console.log('from the cache'))")
        await phone.goto("/watch")
        await host.wait_for(lambda: host.room["seats"][1]["away"], "the guest to be away")
        async with phone.expect_console_message(lambda message: message.text == "from the cache"):
            await go_back(phone)
        await host.wait_for(lambda: not host.room["seats"][1]["away"], "the guest to be back")
        assert len(host.room["seats"]) == len(host.race["racers"]) == 2


async def test_setup_says_who_is_away(desktop, stack):
    code = await host_room(desktop)
    guest = await Player(stack.url, "join", code=code, name="Zoë")
    await button(desktop, "Start game").click()
    await guest.close()
    await expect(main_text(desktop, "Away: Zoë")).to_be_visible()


async def test_a_guest_leaves_without_pausing_anyone_and_is_still_out_on_return(phone, stack):
    async with Player(stack.url) as host:
        board = await join_race(phone, host, touch=True, penalty="out")
        await board.uncover(await board.find_mine())
        await leave_by_the_menu(phone)
        await host.wait_for(lambda: len(host.room["seats"]) == 1, "the guest to leave")
        assert host.race["running"]

        await phone.goto(f"/r/{host.code}")
        await expect(phone.locator(".dock")).to_contain_text("Out")
        host.send("end_race")
        await expect(standings(phone)).to_have_count(2)
        await expect(standings(phone).filter(has_text="you")).to_contain_text("out")


async def test_a_seat_that_was_left_offline_is_its_owners_again(phone, stack):
    wire = await Wire.tap(phone)
    async with Player(stack.url) as host:
        await phone.goto(f"/r/{host.code}")
        await expect(players(phone)).to_have_count(2)
        await wire.go_offline()
        await button(phone, "Leave room").tap()
        await button(phone, "Leave").tap()
        await expect(button(phone, "Play solo")).to_be_visible()
        wire.is_offline = False
        await phone.goto(f"/r/{host.code}")
        await expect(players(phone).locator(".name")).to_have_text(["Otter", "Fox"])


async def test_a_player_who_was_removed_while_away_is_told_and_not_seated(phone, stack):
    async with Player(stack.url) as host:
        await phone.goto(f"/r/{host.code}")
        await expect(players(phone)).to_have_count(2)
        await phone.goto("about:blank")
        host.send("remove_seat", seat=host.seat + 1)
        await host.wait_for(lambda: len(host.room["seats"]) == 1, "the removal")
        await phone.goto(f"/r/{host.code}")
        await expect(heading(phone)).to_have_text("The host removed you from the room.")
        assert len(host.room["seats"]) == 1


async def test_the_host_removes_and_locks_in_mid_race(phone, stack):
    code = await host_room(phone)
    async with Player(stack.url, "join", code=code, name="Pauser") as pauser:
        for name in ("Start game", "Start"):
            await button(phone, name).tap()
        await pauser.wait_board()
        pauser.send("pause")
        await button(phone, "Menu").tap()
        await assert_accessible(phone)
        await switch(phone, "Lock the room").tap()
        await expect(button(phone, "Invite")).to_have_count(0)
        await button(phone, "Remove Pauser").tap()
        await button(phone, "Remove").tap()
        await pauser.wait_for(lambda: pauser.closed, "the removal")
        await expect(players(phone)).to_have_count(1)
        assert pauser.room["locked"]


async def test_the_name_can_be_changed_in_setup_the_race_and_the_standings(phone, stack):
    async with Player(stack.url) as host:
        host.send("open_setup")
        await phone.goto(f"/r/{host.code}")
        for command, phase in (
            ("ping", "setup"),
            ("start_race", "racing"),
            ("end_race", "standings"),
        ):
            host.send(command)
            await host.wait_phase(phase)
            await expect(phone.locator(".race")).to_have_count(int(phase == "racing"))
            await button(phone, "Menu").tap()
            await button(phone, "Change your name").tap()
            await phone.get_by_role("textbox", name="Your name").fill(f"In {phase}")
            await button(phone, "Save").tap()
            await expect(players(phone).nth(1)).to_contain_text(f"In {phase}")
            await phone.keyboard.press("Escape")
        await expect(standings(phone).filter(has_text="you")).to_contain_text("In standings")


async def test_a_name_typed_in_settings_is_kept_without_a_tap_on_save(phone):
    await start_solo(phone)
    await button(phone, "Pause").tap()
    await button(phone, "Save and exit").tap()
    await button(phone, "Settings").tap()
    await phone.get_by_role("textbox", name="Your name").fill("  Zoë  B ")
    await button(phone, "Close").tap()
    await phone.get_by_role("button", name="Continue your game").tap()
    await button(phone, "Menu").tap()
    await expect(players(phone).locator(".name")).to_have_text("Zoë B")


async def test_a_race_ended_in_its_countdown_is_called_off(phone, desktop, stack):
    async with Player(stack.url) as host:
        await asyncio.gather(phone.goto(f"/r/{host.code}"), desktop.goto(f"/watch/{host.code}"))
        await expect(players(phone)).to_have_count(2)
        host.send("open_setup")
        host.send("start_race")
        await host.wait_phase("countdown")
        host.send("end_race")
        for page in (phone, desktop):
            await expect(heading(page)).to_have_text("Race called off")
            await expect(standings(page)).to_have_count(0)
            await expect(page.get_by_role("img", name="Chart")).to_have_count(0)
            await assert_accessible(page)
        await expect(
            phone.get_by_role("button", name=re.compile("Review|Challenge"))
        ).to_have_count(0)


async def test_a_challenge_can_be_come_back_to_and_then_opens_its_room_to_friends(desktop, stack):
    await (await start_solo(desktop)).solve()
    await desktop.goto(await share_as(desktop, "Ann"))
    await button(desktop, "Race this board").click()
    await ScreenBoard.of(desktop)
    code = desktop.url[-5:]
    await desktop.goto("/")
    await button(desktop, f"Back to room {code}").click()
    await (await ScreenBoard.of(desktop)).solve()
    await expect(button(desktop, "Setup")).to_be_visible()
    await expect(button(desktop, "Invite")).to_be_hidden()
    await button(desktop, "Setup").click()
    await expect(button(desktop, "Invite")).to_be_visible()
    async with Player(stack.url, "join", code=code):
        await expect(heading(desktop)).to_have_text("Race 2")


async def test_back_closes_one_dialog_at_a_time_and_only_then_leaves_the_screen(phone):
    await start_solo(phone)
    dialogs = phone.get_by_role("dialog")
    await button(phone, "Menu").tap()
    await button(phone, "Settings").tap()
    for left in (1, 0):
        await go_back(phone)
        await expect(dialogs).to_have_count(left)
    await expect(phone.get_by_role("grid")).to_be_visible()
    await go_back(phone)
    await expect(button(phone, "Play solo")).to_be_visible()


@pytest.mark.parametrize("way", ["Close", "reload", "Forward"])
async def test_a_dialog_that_has_gone_leaves_no_step_in_the_history(phone, way):
    await host_room(phone)
    await button(phone, "Settings").tap()
    if way == "reload":
        await phone.reload()
    else:
        await button(phone, "Close").tap()
    await until(phone, "!history.state?.dialogs")
    if way == "Forward":
        await phone.evaluate(
            """new Promise(resolve => {
              addEventListener('popstate', () => history.state?.dialogs || resolve());
              history.forward();
            })"""
        )
    await expect(button(phone, "Start game")).to_be_visible()
    await go_back(phone)
    await expect(button(phone, "Play solo")).to_be_visible()


async def test_a_waiting_guest_stays_awake_from_their_next_tap(phone, stack):
    await phone.add_init_script(SAFARI_WAKE_LOCK)
    async with Player(stack.url) as host:
        await phone.goto(f"/r/{host.code}")
        await expect(players(phone)).to_have_count(2)
        for _ in range(2):
            assert await phone.evaluate(HELD) == 0
            await heading(phone).tap()
            await until(phone, f"{HELD} === 1")
            await phone.evaluate("locks.at(-1).release()")


async def test_an_invite_that_only_this_computer_can_open_says_so(desktop, devices, stack):
    async def answer(route):
        await route.fulfill(json={"lan_url": None, "public_url": None})

    localhost, tv = stack.url.replace("127.0.0.1", "localhost"), await devices.open()
    for page in (desktop, tv):
        await page.route("**/api/info", answer)
    code = await host_room(desktop, localhost)
    await tv.goto(f"{localhost}/watch/{code}")
    for page in (desktop, tv):
        warning = main_text(page, "Phones cannot use a link to localhost")
        await expect(warning).to_contain_text("MINEDASH_PUBLIC_URL")
        await assert_accessible(page)


async def test_an_address_that_leads_nowhere_has_a_way_home(devices, phone):
    devices.allow_errors("404.*/c/")
    await phone.goto("/c/")
    await assert_accessible(phone)
    await phone.get_by_role("link", name="Join a room").tap()
    await expect(phone.get_by_label("Room code")).to_be_focused()
    await button(phone, "Home").tap()
    await expect(button(phone, "Play solo")).to_be_visible()
