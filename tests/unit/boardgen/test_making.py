import json
from collections import Counter
from itertools import islice
from math import comb
from random import Random

import ms_toollib
import numpy as np
import pytest
from typer.testing import CliRunner

from minedash.board.cells import MINE
from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape
from minedash_boardgen.making import deal
from minedash_boardgen.making.batch import inverse, spread
from minedash_boardgen.making.checker import solvable
from minedash_boardgen.making.draw import draw_mines, one_cell, random_cells, to_layouts
from minedash_cli.main import app
from tests.support.solving import clears_by_deduction


def draw(shape, openings, rng):
    start = one_cell(shape, openings)
    mines = draw_mines(shape, spread(start), rng)
    return start, mines, list(to_layouts(shape, mines, openings))


def assert_shaped(layout, shape):
    assert (layout.width, layout.height) == (shape.width, shape.height)
    assert len(set(layout.mines)) == len(layout.mines) == shape.mines
    assert all(0 <= mine < shape.area for mine in layout.mines)


def inside_bands(layout, shape):
    low, high = shape.opening_percent
    fewest, most = shape.three_bv
    return (
        low * layout.safe_count <= 100 * layout.opened_count <= high * layout.safe_count
        and fewest <= len(layout.fewest_taps) <= most
    )


def toollib_board(layout):
    values = [-1 if shown == MINE else int(shown) for shown in layout.solution]
    return [values[start : start + layout.width] for start in range(0, len(values), layout.width)]


@pytest.mark.parametrize("size", RACE_SHAPES)
def test_a_thousand_dealt_boards_keep_every_promise(size):
    shape = RACE_SHAPES[size]
    boards = list(islice(deal.race_batch(size, deal.FULL_BATCH, np.random.default_rng(1)), 1000))
    assert len(set(boards)) == 1000
    for layout in boards:
        assert_shaped(layout, shape)
        assert layout.solution[layout.opening] == "0"
        assert inside_bands(layout, shape)
        assert clears_by_deduction(layout)
        board = toollib_board(layout)
        assert ms_toollib.is_solvable(board, *divmod(layout.opening, layout.width))
        assert ms_toollib.cal_bbbv(board) == len(layout.fewest_taps)


@pytest.mark.parametrize("size", RACE_SHAPES)
def test_a_batch_turns_away_no_board_that_qualifies(size):
    shape, rng = RACE_SHAPES[size], np.random.default_rng(2)
    _, _, drawn = draw(shape, random_cells(shape, 600, rng), rng)
    qualified = [b for b in drawn if inside_bands(b, shape) and clears_by_deduction(b)]
    assert len(qualified) > 30
    assert list(deal.race_batch(size, 600, np.random.default_rng(2))) == qualified


@pytest.mark.parametrize(
    ("shape", "boards"),
    [
        *((shape, 600) for shape in RACE_SHAPES.values()),
        (CLASSIC_SHAPES["easy"], 600),
        (CLASSIC_SHAPES["medium"], 100),
        (CLASSIC_SHAPES["hard"], 100),
    ],
)
def test_the_fast_checker_agrees_with_the_plain_deduction_on_unfiltered_layouts(shape, boards):
    rng = np.random.default_rng(3)
    start, mines, layouts = draw(shape, random_cells(shape, boards, rng), rng)
    expected = [clears_by_deduction(layout) for layout in layouts]
    assert set(expected) == {True, False}
    assert solvable(inverse(mines, shape.width), inverse(start, shape.width)).tolist() == expected


def test_every_placing_of_the_mines_is_as_likely_as_any_other():
    placings, each = comb(8, 3), 200
    _, _, layouts = draw(Shape(4, 3, 3), np.zeros(placings * each, int), np.random.default_rng(4))
    counts = Counter(layout.mines for layout in layouts)
    assert len(counts) == placings
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < 93  # exceeded once in a thousand, with 55 degrees of freedom


def test_separate_dealers_never_repeat_each_other():
    first, second = (set(islice(deal.race_boards("medium"), 100)) for _ in range(2))
    assert len(first | second) == 200


def first_cells(shape):
    corners = [0, shape.width - 1, shape.area - shape.width, shape.area - 1]
    return [*corners, shape.width // 2, Random(shape.area).randrange(shape.area)]


@pytest.mark.parametrize("size", CLASSIC_SHAPES)
def test_a_classic_board_spares_the_first_cell_and_promises_no_more(size):
    shape, rng = CLASSIC_SHAPES[size], np.random.default_rng(5)
    for cell in first_cells(shape):
        boards = [deal.classic_board(size, cell, rng) for _ in range(30)]
        for layout in boards:
            assert_shaped(layout, shape)
            assert layout.opening == cell
            assert cell not in layout.mines
        assert any(layout.solution[cell] != "0" for layout in boards)


@pytest.mark.parametrize("size", CLASSIC_SHAPES)
def test_a_guess_free_classic_board_clears_from_any_first_cell(size):
    shape, rng = CLASSIC_SHAPES[size], np.random.default_rng(6)
    for cell in first_cells(shape):
        layout = deal.guess_free_classic_board(size, cell, rng)
        assert_shaped(layout, shape)
        assert layout.opening == cell
        assert clears_by_deduction(layout)
        assert ms_toollib.is_solvable(toollib_board(layout), *divmod(cell, layout.width))


def test_the_boards_command_prints_a_json_line_for_each_board():
    result = CliRunner().invoke(app, ["boards", "--size", "medium", "--count", "3"])
    boards = [Layout(**json.loads(line)) for line in result.stdout.splitlines()]
    assert (result.exit_code, len(boards)) == (0, 3)
    for layout in boards:
        assert_shaped(layout, RACE_SHAPES["medium"])
        assert clears_by_deduction(layout)


@pytest.mark.parametrize("option", [("--size", "huge"), ("--count", "-1")])
def test_the_boards_command_names_a_bad_option(option):
    result = CliRunner().invoke(app, ["boards", *option])
    assert result.exit_code == 2
    assert option[0] in result.stderr
