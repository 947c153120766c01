"""Bad networks, and the ways in which people host the server."""

import asyncio
import re
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from minedash.protocol.errors import RefusalError
from minedash.protocol.server import error_view
from minedash_cli.launcher.process import ProcessGroup
from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import DESKTOP, LAN_NAME, PHONE
from tests.support.browser.flows import (
    button,
    choose,
    clock_seconds,
    heading,
    host_room,
    main_text,
    racers,
    set_page_hidden,
    start_solo,
)
from tests.support.browser.weight import assert_light_first_visit
from tests.support.browser.wire import Wire
from tests.support.deployment.caddy import Caddy, adapt
from tests.support.deployment.serving import wait_until
from tests.support.stack_servers import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")

PROXIES = """{
  skip_install_trust
  auto_https disable_redirects
}
http://:8080 {
  reverse_proxy {$GATEWAY} {
    header_up -Upgrade
    header_up -Connection
  }
}
"""


@pytest.fixture(scope="module")
def proxies(stack, tmp_path_factory):
    """The operating page's proxy, with TLS and a prefix, and one that drops upgrades."""
    directory = tmp_path_factory.mktemp("proxies")
    page = (ROOT / "docs/operating/proxy.md").read_text()
    example = re.search("```caddyfile(.*?)```", page, re.S)[1]
    example = example.replace("example.org", "localhost:8443").replace("127.0.0.1:8080", stack.url)
    (directory / "Caddyfile").write_text(PROXIES + example)
    with closing(ProcessGroup()) as group:
        caddy = Caddy(adapt(directory / "Caddyfile", GATEWAY=stack.url), directory, group)
        caddy.start()
        wait_until(lambda: "certificate obtained" in caddy.log() and caddy.ready(), "Caddy")
        yield {
            "prefix": f"https://localhost:{caddy.ports[8443]}/games/mines/",
            "no upgrades": f"http://127.0.0.1:{caddy.ports[8080]}/",
        }
        caddy.stop()


async def assert_invite(page, link):
    qr = page.get_by_role("img", name="QR code")
    await expect(qr).to_have_attribute("src", re.compile(re.escape(quote(link, safe="")) + "$"))
    await qr.evaluate("image => image.decode()")
    await button(page, "Share invite").click()
    await expect(page.get_by_label("Link", exact=True)).to_have_value(link)


async def test_moves_show_at_once_and_land_once_through_a_silently_dead_socket(phone):
    wire = await Wire.tap(phone)
    board = await start_solo(phone, touch=True)
    safe = (await board.safe_cells())[0]
    covered = next(i for i, shown in enumerate(await board.cells()) if shown == "." and i != safe)
    wire.go_deaf()
    await board.square(covered).click(button="right")
    await board.tap(safe)
    await board.expect(covered, "flagged")
    await expect(board.square(safe)).to_contain_class("pressed")

    await set_page_hidden(phone, False)
    await board.expect(safe, r"(\d|empty)")
    assert wire.sockets == 2
    assert [message["taps"] for message in wire.heard if message["type"] == "board"][-1] == 2
    assert len({message["seat"] for message in wire.heard if message["type"] == "welcome"}) == 1


def sent(wire, kind):
    return [command for command in wire.commands() if command["type"] == kind]


async def first_sent(wire, kind):
    await asyncio.to_thread(wait_until, lambda: sent(wire, kind), kind)
    return sent(wire, kind)[0]


@pytest.mark.parametrize("lost", [("start_race",), ("done",), ("room", "board", "done")])
async def test_a_start_that_is_swallowed_or_unanswered_deals_one_board(desktop, lost):
    wire = await Wire.tap(desktop)
    await desktop.goto("/")
    await button(desktop, "Play solo").click()
    await expect(button(desktop, "Start")).to_be_visible()
    wire.swallows = lambda message: message["type"] in lost and len(sent(wire, "start_race")) < 2
    await button(desktop, "Start").click()
    await wire.until_heard(type="done", id=(await first_sent(wire, "start_race"))["id"])

    await wire.cut()  # The views that were lost come again.
    await ScreenBoard.of(desktop)
    first, *repeats = sent(wire, "start_race")
    assert repeats[0] == repeats[-1] == first
    assert (wire.last_room()["race"]["race"], wire.last_room()["next_race"]) == (1, 2)
    assert [message for message in wire.heard if message["type"] == "error"] == []


async def test_unanswered_taps_outlive_the_socket_and_a_second_start_is_dropped(desktop):
    wire = await Wire.tap(desktop)
    await host_room(desktop)
    wire.swallows = lambda message: "id" in message and wire.sockets == 1
    for name in ["Add hard bot"] * 3 + ["Start game"] * 2:
        await button(desktop, name).dispatch_event("click")
    await wire.cut()
    await choose(desktop, "Hard")
    assert [seat["bot"] for seat in wire.last_room()["seats"]] == [None, "hard", "hard", "hard"]

    wire.swallows = lambda message: "id" in message and wire.sockets == 2
    for _ in range(2):
        await button(desktop, "Start").dispatch_event("click")
    await wire.cut()
    await ScreenBoard.of(desktop)
    assert len({command["id"] for command in sent(wire, "start_race")}) == 1
    assert await desktop.get_by_role("alert").text_content() == ""


async def test_a_command_fails_at_once_offline_and_after_15_s_of_silence(desktop):
    wire = await Wire.tap(desktop)
    await desktop.clock.install()
    await host_room(desktop)
    wire.swallows = lambda message: "id" in message
    await button(desktop, "Start game").click()
    await desktop.clock.fast_forward(15_000)
    await expect(desktop.get_by_role("alert")).to_contain_text("The server did not answer")

    await wire.go_offline()
    await expect(desktop.get_by_text("Offline. Reconnecting")).to_be_visible()
    await button(desktop, "Add hard bot").dispatch_event("click")
    await expect(desktop.get_by_role("alert")).to_contain_text("You are offline")


async def test_an_error_that_is_not_its_own_does_not_fail_a_request(desktop):
    wire = await Wire.tap(desktop)
    await host_room(desktop)
    wire.swallows = lambda message: message["type"] == "rename"
    await button(desktop, "Settings").click()
    await desktop.get_by_role("textbox", name="Your name").fill("Ann")
    await button(desktop, "Save").click()
    await first_sent(wire, "rename")
    wire.say(error_view(RefusalError("no_board")))
    wire.say(wire.last_room())
    wire.swallows = lambda message: False
    await expect(desktop.get_by_text("Saved.")).to_be_visible()
    assert wire.last_room()["seats"][0]["name"] == "Ann"


async def test_an_idle_page_keeps_talking_so_that_no_proxy_drops_it(desktop):
    wire = await Wire.tap(desktop)
    await desktop.clock.install()
    await host_room(desktop)
    await desktop.clock.run_for(3000)
    await asyncio.to_thread(wait_until, lambda: {"type": "pong"} in wire.heard, "a pong")


async def test_the_last_minute_counts_down(desktop):
    wire = await Wire.tap(desktop)
    await start_solo(desktop)
    wire.amend_race(limit_ms=180_000, clock_ms=130_000)
    await expect(desktop.get_by_role("timer")).to_have_text(re.compile(r"0:[45]\d left"))


async def test_a_brief_outage_holds_a_solo_game(desktop):
    wire = await Wire.tap(desktop)
    await start_solo(desktop)
    wire.say({"type": "availability", "available": False})
    await expect(desktop.get_by_role("grid")).to_be_hidden()
    wire.say({"type": "availability", "available": True})
    await expect(desktop.get_by_role("grid")).to_be_visible()


async def test_a_race_waits_out_the_loss_of_its_room_owner_and_its_gateway(devices, own_stack):
    devices.allow_errors("ERR_CONNECTION_|WebSocket connection to .* failed")
    phone, tv = [await devices.open(**kind, base_url=own_stack.url) for kind in (PHONE, DESKTOP)]
    async with Player(own_stack.url) as host:
        host.send("open_setup")
        host.send("start_race")
        await host.wait_board()
        await asyncio.gather(phone.goto(f"/r/{host.code}"), tv.goto(f"/watch/{host.code}"))
        board = await ScreenBoard.of(phone, touch=True)
        await board.uncover((await board.safe_cells())[0])
        await expect(racers(tv)).to_have_count(2)
        cells = await board.cells()

        own_stack.replicas("rooms")[0].kill()
        for page in (phone, tv):
            await expect(page.get_by_text("The server is having trouble")).to_be_visible()
            await expect(main_text(page, "On hold")).to_be_visible()
        held_at = await clock_seconds(phone)
        await assert_accessible(tv)
        own_stack.replicas("gateway")[0].kill()
        await expect(phone.get_by_text("Offline. Reconnecting")).to_be_visible()
        assert await phone.get_by_role("grid").count() == 0
        assert await clock_seconds(phone) == held_at

        await asyncio.to_thread(own_stack.start)
        await expect(phone.get_by_role("grid")).to_be_visible()
        assert await board.cells() == cells
        await board.uncover((await board.safe_cells())[0])
        await expect(racers(tv)).to_have_count(2)
        await expect(phone.get_by_text("Offline. Reconnecting")).to_be_hidden()


@pytest.mark.slow
async def test_everything_works_behind_a_prefix_with_tls(devices, proxies, stack):
    base = proxies["prefix"]
    page = await devices.open(ignore_https_errors=True)
    await page.goto(base.rstrip("/"))
    await expect(page.get_by_role("link", name="Watch")).to_have_attribute("href", f"{base}watch")
    code = await host_room(page, base)
    await page.reload()
    await expect(page).to_have_url(f"{base}r/{code}")
    await assert_invite(page, f"{base}r/{code}")

    tv = await devices.open(ignore_https_errors=True)
    await tv.goto(f"{base}watch/{code}")
    qr = tv.get_by_role("img", name="QR code")
    assert (await qr.get_attribute("src")).endswith(quote(f"{base}r/{code}", safe=""))
    await qr.evaluate("image => image.decode()")
    async with Player(stack.url, "join", code=code, name="Latecomer"):
        await expect(tv.get_by_role("main").get_by_text("Latecomer")).to_be_visible()

    schema = await page.request.get(f"{base}api/protocol.schema.json")
    assert "ClientMessage" in (await schema.json())["$defs"]


@pytest.mark.slow
async def test_a_proxy_that_refuses_upgrades_is_named_as_the_cause(devices, desktop, proxies):
    devices.allow_errors("WebSocket connection to .* failed")
    await desktop.goto(proxies["no upgrades"])
    await button(desktop, "Host a room").click()
    await expect(desktop.get_by_role("status")).to_contain_text("pass on WebSocket upgrades")
    await assert_accessible(desktop)


async def test_a_page_opened_as_localhost_invites_to_an_address_that_others_can_reach(
    desktop, stack
):
    addresses = {"lan_url": "http://192.168.1.20:8080/"}

    async def answer(route):
        info = await (await route.fetch(url=f"{stack.url}/api/info")).json()
        await route.fulfill(json=info | addresses)

    await desktop.route("**/api/info", answer)
    code = await host_room(desktop, stack.url.replace("127.0.0.1", "localhost"))
    await assert_invite(desktop, f"http://192.168.1.20:8080/r/{code}")
    addresses["public_url"] = "https://example.org/mines/"
    await desktop.reload()
    await assert_invite(desktop, f"https://example.org/mines/r/{code}")


async def test_over_plain_http_copying_works_or_selects_the_link(desktop, stack):
    lan = stack.url.replace("127.0.0.1", LAN_NAME)
    link = f"{lan}/r/{await host_room(desktop, lan)}"
    await assert_invite(desktop, link)
    await desktop.evaluate("addEventListener('copy', () => window.copied = String(getSelection()))")
    await button(desktop, "Copy link").click()
    await expect(desktop.get_by_role("dialog")).to_contain_text("Link copied")
    assert await desktop.evaluate("copied") == link

    await desktop.evaluate("() => { document.execCommand = () => false }")
    await button(desktop, "Copy link").click()
    await expect(desktop.get_by_role("dialog")).to_contain_text("The link is selected")
    assert await desktop.evaluate("String(getSelection())") == link
    await assert_accessible(desktop)


async def test_after_an_upgrade_an_open_page_plays_on_and_offers_a_reload(desktop):
    wire = await Wire.tap(desktop)
    code = await host_room(desktop)
    wire.alter = lambda message: message | {"build": "next"} if "build" in message else message
    await wire.cut()
    await expect(desktop.get_by_text("Mine Dash has been updated")).to_be_visible()
    await button(desktop, "Start game").click()
    await expect(button(desktop, "Start")).to_be_visible()

    refusal = {"type": "error", "code": "unsupported_protocol", "message": "Old", "closing": True}
    wire.alter = lambda _: refusal
    await wire.cut()
    await expect(heading(desktop)).to_have_text("Old")
    wire.alter = lambda message: message
    await button(desktop, "Reload").click()
    await expect(button(desktop, "Start")).to_be_visible()
    assert desktop.url.endswith(code)


async def test_a_first_visit_is_under_170_kb_and_all_from_one_origin(desktop, stack):
    await host_room(desktop)
    await desktop.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    await assert_light_first_visit(desktop, stack.url)

    manifest = await (await desktop.request.get("/manifest.webmanifest")).json()
    for icon in manifest["icons"]:
        assert (await (await desktop.request.get(icon["src"])).body()).startswith(b"\x89PNG")
