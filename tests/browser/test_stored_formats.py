"""A device that release 1.1 was played on. `unit/release-1.1.test.js` opens its other parts."""

import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import until
from tests.support.browser.words import words

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCRIPTS = Path(__file__).parents[2] / "services/gateway/minedash_gateway/web/js"
DEVICE = json.loads((Path(__file__).parent / "device-1.1.json").read_bytes())
"""As the client wrote it, in real play. It never changes, and every release must open it."""

RESTORE = """device => {
  for (const area of ['localStorage', 'sessionStorage'])
    for (const [key, item] of Object.entries(device[area]))
      window[area][key] = JSON.stringify(item);
}"""


def in_scripts(pattern):
    """Each match outside comments, with its file."""
    for path in SCRIPTS.rglob("*.js"):
        code = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)
        for found in re.findall(pattern, code):
            yield path.relative_to(SCRIPTS).as_posix(), found


async def test_the_client_stores_nothing_that_the_fixture_lacks():
    ways = in_scripts(r"(localStorage[.\[]|sessionStorage[.\[]|indexedDB|document\.cookie)")
    assert {path for path, _ in ways} == {
        "device/storage.js",
        "device/history/database.js",
        "device/language.js",
    }
    keys = {key for _, key in in_scripts(r"(?<!function )storedItem\(\{\s*([^,]+),")}
    # These two make items for their callers.
    keys -= {"key", "key: `${saveKey}-save`"}
    keys = {key.removeprefix("key: ").strip('"') for key in keys}
    keys |= {key for _, key in in_scripts(r'new Choices\(\s*"(.+?)"')}
    keys |= {f"{game}-save" for _, game in in_scripts(r'savedGame\("(.+?)"')}
    assert {f"minedash.{key}" for key in keys} == {
        *DEVICE["localStorage"],
        *DEVICE["sessionStorage"],
    }
    assert {name for _, name in in_scripts(r'indexedDB\.open\("(.+?)"')} == {*DEVICE["indexedDB"]}
    assert {name for _, name in in_scripts(r'COOKIE = "(.+?)"')} == {*DEVICE["cookies"]}


async def test_its_games_go_on_in_its_language_with_the_move_that_was_unsent(devices, own_stack):
    devices.allow_errors("404.*/api/shares/")  # This server never had the challenge that it sent.
    page = await devices.open(base_url=own_stack.url, language="es", locale="en-GB")
    cookies = DEVICE["cookies"].items()
    await page.context.add_cookies(
        [{"name": name, "value": value, "url": own_stack.url} for name, value in cookies]
    )
    await page.goto("/learn")
    await page.evaluate(RESTORE, DEVICE)

    await page.goto("/classic")
    await until(page, "!localStorage['minedash.unsent-moves']")
    assert await (await ScreenBoard.of(page)).cells() == DEVICE["saved_classic_cells"]
    await expect(page.get_by_role("alert")).to_be_empty()

    await page.goto("/")
    await page.get_by_role("button", name=words(page, "Continue your game")).click()
    assert await (await ScreenBoard.of(page)).cells() == DEVICE["saved_cells"]
    await expect(page.get_by_role("alert")).to_be_empty()
