"""Draw layouts uniformly and keep those that pass. Moving mines until one passes clumps them."""

from collections.abc import Iterator

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, Size
from minedash_boardgen.making.bands import opening_fits, three_bv_fits
from minedash_boardgen.making.batch import Batch, PerBoard, count, flood, inverse, select, spread
from minedash_boardgen.making.checker import find_first_solvable, find_solvable
from minedash_boardgen.making.draw import draw_mines, one_cell, random_cells, to_layouts
from minedash_boardgen.steps import Steps, finish

FULL_BATCH = 16_384
"""Layouts drawn at once: enough to hide numpy's cost per call, and few enough to stay in cache."""
QUICK_BATCH = 4_096
_SQUARES_PER_DRAW = 160
"""A larger board counts as more than one draw of a batch, which keeps its steps as short."""
# About one classic Hard board in 15 passes, so it rarely needs a second try.
_FIRST_TRY = 192


def scaled(draws: int, shape: Shape) -> int:
    return min(draws, draws * _SQUARES_PER_DRAW // shape.area)


def race_boards(size: Size | Shape) -> Iterator[Layout]:
    """Fresh boards without end, seeded by the operating system."""
    while True:
        rng = np.random.default_rng()
        if isinstance(size, Shape):
            yield finish(seek_race_board(size, rng))
        else:
            yield from race_batch(size, scaled(FULL_BATCH, RACE_SHAPES[size]), rng)


def race_batch(size: Size, draws: int, rng: np.random.Generator) -> Iterator[Layout]:
    return finish(sift_race_batch(size, draws, rng))


def sift_race_batch(size: Size, draws: int, rng: np.random.Generator) -> Steps[Iterator[Layout]]:
    """The guess-free boards inside the bands from one batch of draws. Cheap tests go first."""
    shape = RACE_SHAPES[size]
    openings, mines, zeros, opened = yield from draw_opened(shape, draws, rng)
    fits = opening_fits(shape, opened)
    openings, mines, zeros, opened = select(fits, openings, mines, zeros, opened)
    fits = yield from three_bv_fits(shape, inverse(mines, shape.width), zeros, opened)
    openings, mines, opened = select(fits, openings, mines, opened)
    fits = yield from find_solvable(inverse(mines, shape.width), inverse(opened, shape.width))
    return to_layouts(shape, *select(fits, mines, openings))


def seek_race_board(shape: Shape, rng: np.random.Generator) -> Steps[Layout]:
    """A guess-free board of any shape. It has no bands, but its opening leaves work to do.

    Any opening of up to half the board will do. Failing one, it has the smallest of its batch.
    """
    safe_count, draws = shape.area - shape.mines, _FIRST_TRY
    while True:
        openings, mines, _, opened = yield from draw_opened(shape, draws, rng)
        sizes = np.maximum(count(opened), safe_count // 2)
        best_first = np.argsort(sizes, kind="stable")[: np.count_nonzero(sizes < safe_count)]
        batches = (each.take(best_first, axis=-1) for each in (openings, mines, opened))
        if board := (yield from _first_guess_free(shape, *batches)):
            return board
        draws = scaled(QUICK_BATCH, shape)


def classic_board(size: Size, first_cell: int, rng: np.random.Generator) -> Layout:
    return scatter_mines(CLASSIC_SHAPES[size], first_cell, rng)


def scatter_mines(shape: Shape, first_cell: int, rng: np.random.Generator) -> Layout:
    """A board that promises only that the first cell is safe."""
    others = np.delete(np.arange(shape.area), first_cell)
    mines = rng.choice(others, shape.mines, replace=False)
    return Layout(shape.width, shape.height, tuple(sorted(mines.tolist())), first_cell)


def guess_free_classic_board(size: Size, first_cell: int, rng: np.random.Generator) -> Layout:
    return finish(seek_classic_board(CLASSIC_SHAPES[size], first_cell, rng))


def seek_classic_board(shape: Shape, first_cell: int, rng: np.random.Generator) -> Steps[Layout]:
    """Guess-free. The first cell is a zero, since nothing follows from any other lone number."""
    draws = _FIRST_TRY
    while True:
        openings = np.full(draws, first_cell)
        start = one_cell(shape, openings)
        mines = draw_mines(shape, spread(start), rng)
        yield
        if board := (yield from _first_guess_free(shape, openings, mines, start)):
            return board
        draws = scaled(QUICK_BATCH, shape)


def draw_opened(
    shape: Shape, draws: int, rng: np.random.Generator
) -> Steps[tuple[PerBoard, Batch, Batch, Batch]]:
    """Each board's opening, its mines, its zeros and what the opening uncovers."""
    openings = random_cells(shape, draws, rng)
    start = one_cell(shape, openings)
    mines = draw_mines(shape, spread(start), rng)
    yield
    zeros = inverse(spread(mines), shape.width)
    opened = spread(flood(start, zeros)) & inverse(mines, shape.width)
    yield
    return openings, mines, zeros, opened


def _first_guess_free(
    shape: Shape, openings: PerBoard, mines: Batch, opened: Batch
) -> Steps[Layout | None]:
    safe, undecided = inverse(mines, shape.width), inverse(opened, shape.width)
    first = yield from find_first_solvable(safe, undecided)
    return None if first is None else next(to_layouts(shape, mines[:, [first]], openings[[first]]))
