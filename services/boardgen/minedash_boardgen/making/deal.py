"""Draw layouts uniformly and keep those that pass. Moving mines until one passes clumps them."""

from collections.abc import Iterator

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, Size
from minedash_boardgen.making.bands import opening_fits, three_bv_fits
from minedash_boardgen.making.batch import Batch, count, flood, inverse, select, spread
from minedash_boardgen.making.checker import solvable
from minedash_boardgen.making.draw import draw_mines, one_cell, random_cells, to_layouts

FULL_BATCH = 32_768
"""Layouts drawn at once: enough to hide numpy's cost per call."""
QUICK_BATCH = 4_096
# About one hard board in 25 passes, so a second batch is rare.
_CLASSIC_BATCH = 192


def race_boards(size: Size) -> Iterator[Layout]:
    """Fresh boards without end, seeded by the operating system."""
    while True:
        yield from race_batch(size, FULL_BATCH, np.random.default_rng())


def race_batch(size: Size, draws: int, rng: np.random.Generator) -> Iterator[Layout]:
    """The guess-free boards inside the bands from one batch of draws. Cheap tests go first."""
    shape = RACE_SHAPES[size]
    openings = random_cells(shape, draws, rng)
    start = one_cell(shape, openings)
    mines = draw_mines(shape, spread(start), rng)
    zeros = inverse(spread(mines), shape.width)
    opened: Batch = spread(flood(start, zeros)) & inverse(mines, shape.width)

    fits = opening_fits(shape, opened)
    openings, mines, zeros, opened = select(fits, openings, mines, zeros, opened)
    fits = three_bv_fits(shape, inverse(mines, shape.width), zeros, opened)
    openings, mines, opened = select(fits, openings, mines, opened)
    fits = solvable(inverse(mines, shape.width), inverse(opened, shape.width))
    return to_layouts(shape, *select(fits, mines, openings))


def custom_race_board(shape: Shape, rng: np.random.Generator) -> Layout:
    while True:
        openings = random_cells(shape, _CLASSIC_BATCH, rng)
        start = one_cell(shape, openings)
        mines = draw_mines(shape, spread(start), rng)
        safe = inverse(mines, shape.width)
        covered = safe & ~spread(flood(start, inverse(spread(mines), shape.width)))
        fits = (count(covered) > 0) & solvable(safe, covered | mines)
        if fits.any():
            return next(to_layouts(shape, *select(fits, mines, openings)))


def classic_board(size: Size | Shape, first_cell: int, rng: np.random.Generator) -> Layout:
    """A board that promises only that the first cell is safe."""
    shape = size if isinstance(size, Shape) else CLASSIC_SHAPES[size]
    others = np.delete(np.arange(shape.area), first_cell)
    mines = rng.choice(others, shape.mines, replace=False)
    return Layout(shape.width, shape.height, tuple(sorted(mines.tolist())), first_cell)


def guess_free_classic_board(
    size: Size | Shape, first_cell: int, rng: np.random.Generator
) -> Layout:
    """The first cell is a zero, since nothing follows from any other lone number."""
    shape = size if isinstance(size, Shape) else CLASSIC_SHAPES[size]
    openings = np.full(_CLASSIC_BATCH, first_cell)
    start = one_cell(shape, openings)
    while True:
        mines = draw_mines(shape, spread(start), rng)
        fits = solvable(inverse(mines, shape.width), inverse(start, shape.width))
        if fits.any():
            return next(to_layouts(shape, *select(fits, mines, openings)))
