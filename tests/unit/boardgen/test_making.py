import json
from collections import Counter
from dataclasses import replace
from itertools import islice
from math import comb
from random import Random

import ms_toollib
import numpy as np
import pytest
from typer.testing import CliRunner

from minedash.board.cells import MINE
from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, most_mines
from minedash_boardgen.making import deal
from minedash_boardgen.making.bands import three_bv_fits
from minedash_boardgen.making.batch import inverse, spread
from minedash_boardgen.making.checker import find_first_solvable, solvable
from minedash_boardgen.making.draw import draw_mines, one_cell, random_cells, to_layouts
from minedash_boardgen.steps import finish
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


@pytest.mark.parametrize(
    ("size", "count"),
    [("easy", 1000), ("medium", 1000), ("hard", 1000), ("large", 200), ("expert", 200)],
)
def test_dealt_boards_keep_every_promise(size, count):
    shape = RACE_SHAPES[size]
    boards = list(islice(deal.race_batch(size, 30 * count, np.random.default_rng(1)), count))
    assert len(set(boards)) == count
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
    assert len(qualified) > 15
    assert list(deal.race_batch(size, 600, np.random.default_rng(2))) == qualified


@pytest.mark.parametrize(
    ("shape", "boards"),
    [
        *((RACE_SHAPES[size], 600) for size in ("easy", "medium", "hard")),
        (CLASSIC_SHAPES["easy"], 600),
        (CLASSIC_SHAPES["medium"], 100),
        (CLASSIC_SHAPES["hard"], 100),
        (Shape(5, 30, 24), 100),
        (Shape(30, 30, 160), 20),
    ],
)
def test_the_fast_checker_agrees_with_the_plain_deduction_on_unfiltered_layouts(shape, boards):
    rng = np.random.default_rng(3)
    start, mines, layouts = draw(shape, random_cells(shape, boards, rng), rng)
    expected = [clears_by_deduction(layout) for layout in layouts]
    assert set(expected) == {True, False}
    assert solvable(inverse(mines, shape.width), inverse(start, shape.width)).tolist() == expected


def test_the_search_for_one_board_takes_the_first_that_is_solvable_and_not_the_easiest():
    shape, rng = RACE_SHAPES["hard"], np.random.default_rng(3)
    for _ in range(10):
        start, mines, _ = draw(shape, random_cells(shape, 60, rng), rng)
        batch = inverse(mines, shape.width), inverse(start, shape.width)
        assert finish(find_first_solvable(*batch)) == solvable(*batch).tolist().index(True)


def test_every_placing_of_the_mines_is_as_likely_as_any_other():
    placings, each = comb(8, 3), 200
    _, _, layouts = draw(Shape(4, 3, 3), np.zeros(placings * each, int), np.random.default_rng(4))
    counts = Counter(layout.mines for layout in layouts)
    assert len(counts) == placings
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < 93  # exceeded once in a thousand, with 55 degrees of freedom


@pytest.mark.parametrize(
    "shape", [Shape(8, 8, 1), RACE_SHAPES["hard"], Shape(16, 5, 21), Shape(30, 30, 194)]
)
def test_every_cell_clear_of_the_opening_is_a_mine_as_often_as_any_other(shape):
    boards = 4000
    _, _, layouts = draw(shape, np.zeros(boards, int), np.random.default_rng(4))
    assert {len(layout.mines) for layout in layouts} == {shape.mines}
    counts = np.bincount(np.ravel([layout.mines for layout in layouts]), minlength=shape.area)
    corner = [0, 1, shape.width, shape.width + 1]
    assert not counts[corner].any()
    chance = shape.mines / (shape.area - len(corner))
    deviation = (boards * chance * (1 - chance)) ** 0.5
    assert abs(np.delete(counts, corner) - boards * chance).max() < 4.5 * deviation


@pytest.mark.parametrize("mines", [6, 20, 40])
def test_3bv_is_exact_even_on_sparse_boards_whose_zeros_form_rings(mines):
    shape = replace(RACE_SHAPES["large"], mines=mines)
    openings, placed, zeros, opened = finish(deal.draw_opened(shape, 300, np.random.default_rng(4)))
    safe = inverse(placed, shape.width)
    taps = [len(layout.fewest_taps) for layout in to_layouts(shape, placed, openings)]
    for wanted in set(taps):
        fits = three_bv_fits(replace(shape, three_bv=(wanted, wanted)), safe, zeros, opened)
        assert finish(fits).tolist() == [each == wanted for each in taps]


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


EXTREME_SIDES = [(5, 5), (5, 30), (30, 5), (30, 30)]


@pytest.mark.parametrize("sides", EXTREME_SIDES)
@pytest.mark.parametrize("densest", [False, True])
def test_a_custom_race_board_is_guess_free_and_not_cleared_by_its_opening(sides, densest):
    shape = Shape(*sides, most_mines(*sides, no_guess=True) if densest else 1)
    layout = finish(deal.seek_race_board(shape, np.random.default_rng(7)))
    assert_shaped(layout, shape)
    assert layout.solution[layout.opening] == "0"
    assert layout.opened_count < layout.safe_count
    assert clears_by_deduction(layout)


def test_a_sparse_custom_race_board_leaves_half_to_be_played():
    rng = np.random.default_rng(8)
    for _ in range(20):
        layout = finish(deal.seek_race_board(Shape(9, 9, 8), rng))
        assert layout.opened_count <= layout.safe_count / 2


@pytest.mark.parametrize("sides", EXTREME_SIDES)
def test_the_densest_guess_free_classic_board_clears_from_a_corner(sides):
    shape = Shape(*sides, most_mines(*sides, no_guess=True))
    layout = finish(deal.seek_classic_board(shape, shape.area - 1, np.random.default_rng(9)))
    assert_shaped(layout, shape)
    assert layout.opening == shape.area - 1
    assert clears_by_deduction(layout)


@pytest.mark.parametrize("shape", [*RACE_SHAPES.values(), *CLASSIC_SHAPES.values()])
def test_every_preset_may_be_asked_for_as_a_custom_board(shape):
    assert shape.mines <= most_mines(shape.width, shape.height, no_guess=True)


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        ("--size medium", RACE_SHAPES["medium"]),
        ("--width 12 --height 6 --mines 9", Shape(12, 6, 9)),
        ("--size custom --width 5 --height 5 --mines 10", Shape(5, 5, 10)),
    ],
)
def test_the_boards_command_prints_a_json_line_for_each_board(options, shape):
    result = CliRunner().invoke(app, f"boards {options} --count 3")
    boards = [Layout(**json.loads(line)) for line in result.stdout.splitlines()]
    assert (result.exit_code, len(boards)) == (0, 3)
    for layout in boards:
        assert_shaped(layout, shape)
        assert clears_by_deduction(layout)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--size huge", "--size"),
        ("--size beginner", "--size"),
        ("--count -1", "--count"),
        ("--size custom", "--width"),
        ("--width 9 --mines 9", "--height"),
        ("--width 31 --height 9 --mines 9", "--width"),
        ("--size easy --mines 9", "--size"),
        ("--width 9 --height 9 --mines 26", "at most 25"),
    ],
)
def test_the_boards_command_names_a_bad_option(options, named):
    result = CliRunner().invoke(app, f"boards {options}")
    assert result.exit_code == 2
    assert named in result.stderr
