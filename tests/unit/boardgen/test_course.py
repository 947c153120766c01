import asyncio
from functools import cache

import numpy as np
import pytest

from minedash.board.cells import COVERED, DIGITS, FLAG, neighbours
from minedash.protocol.review import LESSONS
from minedash_boardgen.course.search import Search
from minedash_boardgen.course.stock import PuzzleStock
from minedash_boardgen.steps import finish
from minedash_boardgen.worker import Worker
from tests.support.proofs import assert_steps_hold, named_patterns, showing
from tests.support.solving import could_be_mine, could_be_safe

every_lesson = pytest.mark.parametrize("lesson", LESSONS)


@cache
def puzzles(lesson):
    search = Search(lesson, np.random.default_rng(LESSONS.index(lesson)))
    return [finish(search.next_puzzle()) for _ in range(120)]


def by_one_number(width, cells):
    """(mines, safe cells) that the first lesson finds."""
    around, numbers = neighbours(width, len(cells) // width), showing(cells, DIGITS)
    covered = {number: set(around[number]) - numbers for number in numbers}
    mines = {c for n, group in covered.items() if len(group) == int(cells[n]) for c in group}
    complete = [group for n, group in covered.items() if len(group & mines) == int(cells[n])]
    return mines, {cell for group in complete for cell in group - mines}


@every_lesson
def test_a_puzzle_ends_on_a_safe_cell_by_its_lessons_pattern(lesson):
    for puzzle in puzzles(lesson):
        steps = puzzle["steps"]
        assert_steps_hold(puzzle["width"], puzzle["cells"], steps, total=None)
        assert {puzzle["pattern"], *(step["pattern"] for step in steps)} == {lesson}
        assert steps[-1]["safe"]
        assert set(steps[-1]["safe"]) <= set(puzzle["safe"])


@every_lesson
def test_exactly_the_provably_safe_cells_are_right(lesson):
    for puzzle in puzzles(lesson)[:40]:
        width, cells = puzzle["width"], puzzle["cells"]
        numbers, hidden = showing(cells, DIGITS), showing(cells, COVERED + FLAG)
        safe = [c for c in sorted(hidden) if not could_be_mine(width, cells, c, numbers, [])]
        mines = [c for c in sorted(hidden) if not could_be_safe(width, cells, c, numbers, [])]
        assert (puzzle["safe"], puzzle["mines"]) == (safe, mines)
        assert showing(cells, FLAG) <= set(mines)


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_no_earlier_lesson_solves_a_puzzle(lesson):
    """With the flags or without. All that one may do is prove the mines of a line, as its ends."""
    earlier = LESSONS[: LESSONS.index(lesson)]
    for puzzle in puzzles(lesson):
        width, cells, (step,) = puzzle["width"], puzzle["cells"], puzzle["steps"]
        flags = showing(cells, FLAG)
        assert by_one_number(width, cells) == (flags, set())
        within_line = set(step["mines"]) if len(step["numbers"]) > 2 else set()
        for known in (flags, set()):
            for name, _, mines, safe in named_patterns(width, cells, known):
                if name in earlier:
                    assert not safe
                    assert mines <= flags | within_line


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_a_pattern_comes_in_every_direction(lesson):
    def direction(puzzle):
        (step,), width = puzzle["steps"], puzzle["width"]
        first, second, *_ = step["numbers"]
        # Across the line, towards the cells that the answer turns on.
        cell = (step["shared"] or step["mines"])[0]
        if abs(second - first) == 1:
            return "row", cell // width - first // width
        return "column", cell % width - first % width

    directions = {direction(puzzle) for puzzle in puzzles(lesson)}
    assert directions == {("row", -1), ("row", 1), ("column", -1), ("column", 1)}


async def test_a_crowd_is_given_the_latest_puzzles_again_and_does_not_wait_for_the_worker():
    with Worker() as worker:
        stock = PuzzleStock(worker)
        filling = asyncio.create_task(stock.keep_filled())
        seen = [await stock.take("one_two")]
        async with asyncio.timeout(30):
            while len({puzzle["cells"] for puzzle in seen}) < 6:
                seen.append(await stock.take("one_two"))
                await asyncio.sleep(0.01)
        filling.cancel()
        crowd = [await stock.take("one_two") for _ in range(1000)]
    assert {puzzle["pattern"] for puzzle in crowd} == {"one_two"}
    assert len({puzzle["cells"] for puzzle in crowd}) >= 6
