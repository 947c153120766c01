"""Export and Import move everything to another device, and a bad file changes nothing."""

import codecs
import json
from datetime import date, timedelta

import pytest
from playwright.async_api import expect

from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, main_text, start_classic
from tests.support.browser.stats import (
    EXPORT_1,
    export_file,
    import_file,
    latest_games,
    open_stats,
    until_kept,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

WHOLE = EXPORT_1.read_bytes()
GAME_COUNT = len(json.loads(WHOLE)["games"])
NOTHING_NEW = "Imported. The file had no games that were not here already."
FILL_UP_AT_THE_REPLAYS = """() => {
  const {put} = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (record) {
    if (this.name === 'replays') throw new DOMException('', 'QuotaExceededError');
    return put.call(this, record);
  };
}"""


def with_value(value, *path):
    whole = inner = json.loads(WHOLE)
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return whole


def bad_files():
    """Each with the cause that the player is to be told."""
    games = json.loads(WHOLE)["games"]
    yield b"", "is empty"
    yield b"\x89PNG\r\n\x1a\n", "not a JSON file"
    yield WHOLE[:-500], "cut off or damaged"
    yield [1, 2], "not a Mine Dash export"
    yield with_value(2, "version"), "newer version"
    yield with_value("1", "version"), "“version” is missing or wrong"
    yield with_value("short", "daily", "key"), "“daily” is missing or wrong"
    yield with_value(["2027-02-30"], "daily", "days"), "“daily” is missing or wrong"
    yield with_value([None], "sent_challenges"), "“sent_challenges” is missing or wrong"
    yield with_value(-1, "best_times", 0, "time_ms"), "“best_times” is missing or wrong"
    yield with_value({"one_one": -1}, "learning", "solved"), "“learning” is missing or wrong"
    yield with_value(None, "puzzles", "kept", 0, "puzzle", "steps", 0), "“puzzles” is missing or"
    yield with_value("x", "pattern_times", 1, "times", 0, "pattern"), "“pattern_times” is missing"
    yield with_value([0] * 10_001, "games"), "over 10,000 games"
    yield with_value("fast", "games", 2, "time_ms"), "damaged at game 3"
    yield with_value(games[0]["id"], "games", 1, "id"), "damaged at game 2"
    yield with_value(900, "replays", -1, "review", "steps", -1, "cell"), "damaged at replay 2"
    yield with_value([900], "replays", 0, "review", "steps_of_proofs", 0), "damaged at replay 1"
    yield with_value([900], "replays", 0, "review", "proof_steps", 0, "known"), "at replay 1"
    yield with_value("of no game", "replays", 0, "id"), "damaged at replay 1"


async def everything_on(page):
    return json.loads(await export_file(page))


async def test_an_import_merges_with_what_a_device_has_and_twice_is_the_same_as_once(
    phone, desktop
):
    today = date.fromisoformat((await (await phone.request.get("/api/daily")).json())["today"])
    days = [str(today - timedelta(days=ago)) for ago in (2, 1, 0)]
    await open_stats(phone)
    await import_file(phone, with_value(days, "daily", "days"))
    exported = await export_file(phone)

    board = await start_classic(desktop)
    await board.uncover(36)
    await board.solve()
    await until_kept(desktop, games=1, replays=1)
    await open_stats(desktop)
    assert await import_file(desktop, exported) == f"Imported {GAME_COUNT} new games."
    await expect(main_text(desktop, "3 days in a row")).to_be_visible()
    await assert_accessible(desktop)
    once = await everything_on(desktop)
    assert await import_file(desktop, exported) == NOTHING_NEW
    assert await everything_on(desktop) == once

    assert await import_file(phone, once) == "Imported 1 new game."
    assert await everything_on(phone) == once
    await button(phone, "More games").click()
    await expect(latest_games(phone)).to_have_count(GAME_COUNT + 1)
    await latest_games(phone).filter(has_text="team").get_by_role("button").click()
    await expect(phone.get_by_role("slider", name="Time")).to_be_visible()


async def test_version_1_imports_whole_however_it_has_been_saved_again(phone):
    text = WHOLE.decode()
    indented = json.dumps(json.loads(text), indent=2, sort_keys=True, ensure_ascii=False)
    await open_stats(phone)
    await import_file(phone, codecs.BOM_UTF8 + indented.replace("\n", "\r\n").encode())
    assert await everything_on(phone) == json.loads(WHOLE)
    for content in (WHOLE, WHOLE.replace(b"\n", b"\r"), text.encode("utf-16")):
        assert await import_file(phone, content) == NOTHING_NEW


async def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(phone, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(150_000_001)
    await open_stats(phone)
    before = await everything_on(phone)
    for content, cause in [*bad_files(), (huge, "over 150 MB")]:
        said = await import_file(phone, content)
        assert cause in said
        assert said.endswith("Nothing was changed.")
    await assert_accessible(phone)
    await phone.evaluate(FILL_UP_AT_THE_REPLAYS)
    assert "storage is full" in await import_file(phone, WHOLE)
    assert await everything_on(phone) == before
