"""What lookahead gives a player who is far away, measured in a real browser."""

import asyncio
import os
from importlib.util import find_spec
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

import uvloop

from minedash.board.deduction import Deducer
from minedash.board.sizes import RACE_SHAPES
from minedash_cli.bench.findings import BenchError, Findings, Verdict
from minedash_cli.bench.parts.lookahead import nearest
from minedash_cli.bench.relay import Relay
from minedash_cli.bench.rig import Rig, private_stack
from minedash_cli.launcher.programs import installed
from minedash_cli.player import Player

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page

ROUND_TRIP_S = 0.2
READING_S = 0.3
INSTANT_MS = 33
MIN_INSTANT_PERCENT = 95
MAX_LONGER_PERCENT = 5

_HARD = RACE_SHAPES["hard"]
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_WATCH = """() => {
  const squares = [...document.querySelectorAll("[role=gridcell]")];
  const shown = ({dataset}) => dataset.digit ?? (dataset.look === "empty" ? "0" : ".");
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
  window.cells = () => squares.map(shown).join("");
  window.aim = (cell) => {
    let tappedAt;
    addEventListener("pointerup", (tap) => (tappedAt = tap.timeStamp), {capture: true, once: true});
    window.shownAfterMs = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        afterFrame(() => resolve(performance.now() - tappedAt));
      });
      observer.observe(squares[cell], {attributeFilter: ["data-look"]});
    });
    const {x, y, width, height} = squares[cell].getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
}"""


class TimedRace(NamedTuple):
    waits_ms: list[float]
    """How long each number took to show."""
    time_ms: int


def distance(rig: Rig) -> Findings:
    chromium = os.environ.get("MINEDASH_CHROMIUM") or installed("chromium")
    if not chromium or not find_spec("playwright"):
        raise BenchError(
            "It needs Playwright, which `make bench` installs, and Chromium on the PATH or in "
            "MINEDASH_CHROMIUM."
        )
    races = max(round(rig.seconds / 4), 1)
    rig.say(f"Racing in Chromium, {races} boards near and {races} far")
    with private_stack() as stack:
        near, far = zip(*uvloop.run(_races(stack.url, str(chromium), races)), strict=True)

    instant, near_instant = _instant_percent(far), _instant_percent(near)
    near_ms, far_ms = _ms_per_tap(near), _ms_per_tap(far)
    longer = 100 * (far_ms / near_ms - 1)
    taps = sum(len(run.waits_ms) for run in far)
    return Findings(
        verdicts=[
            Verdict(
                what=f"Numbers in Chromium, at {ROUND_TRIP_S * 1000:.0f} ms of round trip",
                target=f"{MIN_INSTANT_PERCENT}% show within {INSTANT_MS} ms",
                measured=f"{instant:.1f}% of {taps}; with no delay, {near_instant:.1f}%",
                met=instant >= MIN_INSTANT_PERCENT,
            ),
            Verdict(
                what="A Hard board from that far",
                target=f"at most {MAX_LONGER_PERCENT}% longer than with no delay",
                measured=f"{longer:+.1f}%: {far_ms:.0f} ms a tap against {near_ms:.0f}",
                met=longer <= MAX_LONGER_PERCENT,
            ),
        ]
    )


def _ms_per_tap(runs: tuple[TimedRace, ...]) -> float:
    """Boards differ in how many taps they take."""
    return sum(run.time_ms for run in runs) / sum(len(run.waits_ms) for run in runs)


def _instant_percent(runs: tuple[TimedRace, ...]) -> float:
    waits_ms = [wait for run in runs for wait in run.waits_ms]
    return 100 * sum(wait <= INSTANT_MS for wait in waits_ms) / len(waits_ms)


async def _races(url: str, chromium: str, races: int) -> list[list[TimedRace]]:
    """Near and far take turns, so that each has the machine to itself, at much the same speed."""
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright, Relay(url) as relay:
        relay.latency_s = ROUND_TRIP_S
        browser = await playwright.chromium.launch(executable_path=chromium, args=[_LOOPBACK_ONLY])
        return [[await _race(browser, url, way) for way in (url, relay.url)] for _ in range(races)]


async def _race(browser: "Browser", url: str, way_in: str) -> TimedRace:
    async with Player(url) as host, await browser.new_page() as page:
        await page.goto(f"{way_in}/r/{host.code}")
        await page.get_by_role("list", name="Players").wait_for()
        host.send("open_setup")
        host.send("set_options", size="hard")
        host.send("start_race")
        waits_ms = await _clear(page)
        time_ms = await host.wait_for(lambda: host.race["racers"][1]["time_ms"] if host.race else 0)
        return TimedRace(waits_ms, time_ms)


async def _clear(page: "Page") -> list[float]:
    await page.wait_for_selector("[role=grid]", state="attached")
    shown_at = monotonic()
    await page.evaluate(_WATCH)
    deducer, cell, waits_ms = Deducer(_HARD.width, _HARD.height), 0, []
    while safe := deducer.safe_cells(await page.evaluate("cells()")):
        cell = nearest(safe, cell, _HARD.width)
        await page.mouse.move(*await page.evaluate("cell => aim(cell)", cell))
        await asyncio.sleep(shown_at + READING_S - monotonic())
        await page.mouse.down()
        await page.mouse.up()
        waits_ms.append(await page.evaluate("shownAfterMs"))
        shown_at = monotonic()
    return waits_ms
