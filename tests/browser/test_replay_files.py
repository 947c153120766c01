"""Classic games as EVF files, held against the community's own reader."""

import json
import random
import re
from itertools import chain

import pytest
from playwright.async_api import expect

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE
from minedash.board.sizes import Shape
from minedash.rules.race import ranking
from minedash_boardgen.analysis.review import review_of
from minedash_boardgen.steps import finish
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.flows import button, start_classic
from tests.support.evf import BLAST, read_with_toollib
from tests.support.solving import random_layout
from tests.support.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = "Zoë 李"
GAMES = 100
NO_GUESS_MODE = 5
WRITE = """async games => {
  const build = document.querySelector('meta[name=build]').content;
  const {toEvf} = await import(`/static/${build}/js/classic/evf.js`);
  const game = {noGuess: false, endedAt: 1_800_000_000_000};
  return JSON.parse(games).map(([review, standing]) => [...toEvf(review, standing, game)]);
}"""


def finished_game(seed):
    """With marks before the first click, wrong ones, chords on blanks, and long waits."""
    rng = random.Random(seed)
    shape = rng.choice([Shape(8, 8, 10), Shape(13, 5, 7), Shape(5, 11, 4), Shape(9, 9, 10)])
    layout, table = random_layout(shape, rng), Table(NAME, game="classic")
    table.send(NAME, "start_classic", size="custom", **vars(shape))
    for cell in rng.choices(range(shape.area), k=rng.choice([0, 4])):
        table.move(NAME, rng.choice(["flag", "flag", "question", "unmark"]), cell)
    table.move(NAME, "unmark", layout.opening)
    table.move(NAME, "uncover", layout.opening)
    table.deal(layout)
    carelessness = rng.choice([0, 0.1])
    table.wait(0.1)
    while not table.race.ending:
        table.wait(rng.choice([0, 0.001, 0.255, 0.256, 1.234, 70]))
        table.move(NAME, *any_move(layout, table.racer(NAME).cells, rng, carelessness))
    return table


def any_move(layout, cells, rng, carelessness):
    cell = rng.choice([at for at, shown in enumerate(cells) if shown not in DIGITS])
    is_mine = (cell in layout.mines) != (rng.random() < carelessness)
    numbers = [at for at in layout.neighbours[cell] if cells[at] in DIGITS]
    if numbers and rng.random() < 0.4:
        return "chord", rng.choice(numbers)
    if cells[cell] == FLAG:
        return rng.choice(["question", "unmark", "flag"]) if is_mine else "unmark", cell
    return "flag" if is_mine else "uncover", cell


def review_and_standing(table):
    record = ranking.record(table.race)
    return finish(review_of(record, record.racers[0], states=0)), record.racers[0].standing


def spelt(rows, others):
    return "".join(str(n) if 0 <= n <= 8 else others for n in chain.from_iterable(rows))


async def test_toollib_agrees_on_the_board_the_time_and_the_outcome(desktop, tmp_path):
    # The reader cannot wind a game of one click on to its end.
    tables = [table for table in map(finished_game, range(GAMES)) if table.clock_ms]
    games = [review_and_standing(table) for table in tables]
    await desktop.goto("/classic")
    paths = [tmp_path / f"{number}.evf" for number in range(len(games))]
    for path, file in zip(paths, await desktop.evaluate(WRITE, json.dumps(games)), strict=True):
        path.write_bytes(bytes(file))

    videos = read_with_toollib(paths)
    for table, video in zip(tables, videos, strict=True):
        racer, (standing,) = table.racer(NAME), table.race.standings
        has_won = racer.status == "cleared"
        assert spelt(video["board"], MINE) == table.race.layout.solution
        assert spelt(video["game_board"], COVERED) == re.sub(r"\D", COVERED, racer.cells)
        assert video["is_completed"] == has_won != (BLAST in chain(*video["game_board"]))
        assert video["rtime_ms"] == round(video["time"] * 1000) == racer.stopped_ms
        assert video["end_time"] - video["start_time"] == racer.stopped_ms * 1000
        assert video["bbbv"] == standing["three_bv"]
        assert (video["player_identifier"], video["software"]) == (NAME, "Mine Dash")
        assert video["claims"] == {"is_completed": has_won, "is_official": False, "is_fair": False}
    with_flags_and_chords = [video for video in videos if video["right"] and video["double"]]
    assert {video["is_completed"] for video in with_flags_and_chords} == {True, False}


async def test_the_review_of_a_classic_game_downloads_its_replay(desktop):
    board = await start_classic(desktop)
    await board.uncover(0)
    await board.solve()
    await button(desktop, "Review").click()
    await expect(button(desktop, "Download replay")).to_be_visible()
    await assert_accessible(desktop)
    async with desktop.expect_download() as started:
        await button(desktop, "Download replay").click()
    download = await started.value
    (video,) = read_with_toollib([await download.path()])
    assert download.suggested_filename == f"minedash_8x8_10_win_{video['time']:.3f}.evf"
    assert (video["is_completed"], video["mode"]) == (True, NO_GUESS_MODE)
    assert spelt(video["board"], FLAG) == await board.cells()
