"""The stats page, and the files that it exports and imports."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.support.browser.flows import button, list_items

EXPORT_1 = Path(__file__).parents[2] / "browser" / "export-v1.json"
"""As format version 1 was written. It never changes, and every release must import it."""


def latest_games(page):
    return list_items(page, "Latest games")


def figure(page, name):
    return page.locator(".tiles > div", has_text=name).locator("b")


def outcome(page):
    return page.locator(".backup").get_by_role("status")


async def open_stats(page):
    await page.goto("/stats")
    await expect(button(page, "Export")).to_be_visible()


async def until_kept(page, *, games, replays=None):
    """Waits for the page to have stored so many, which nothing on the screen says."""
    await page.evaluate(
        """async wanted => {
          const result = request => new Promise(resolve => {
            request.onsuccess = () => resolve(request.result);
          });
          for (let tries = 0; tries < 2000; tries++) {
            await new Promise(resolve => setTimeout(resolve, 20));
            if (!(await indexedDB.databases()).length) continue;
            const database = await result(indexedDB.open('minedash.history'));
            const count = name => result(database.transaction(name).objectStore(name).count());
            const kept = [await count('games'), await count('replays')];
            database.close();
            if (wanted.every((each, at) => each === null || each === kept[at])) return;
          }
          throw new Error(`Never had ${wanted} games and replays`);
        }""",
        [games, replays],
    )


async def export_file(page):
    async with page.expect_download() as saving:
        await button(page, "Export").click()
    return (await (await saving.value).path()).read_bytes()


async def import_file(page, content):
    """Takes a path, bytes, or what to write as JSON. Returns what the page then says."""
    if not isinstance(content, Path):
        buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
        content = {"name": "stats.json", "mimeType": "application/json", "buffer": buffer}
    await outcome(page).evaluate("line => line.replaceChildren()")
    async with page.expect_file_chooser() as choosing:
        await button(page, "Import").click()
    await (await choosing.value).set_files(content)
    await expect(outcome(page)).to_contain_text(re.compile("[.。]"))
    return await outcome(page).text_content()
