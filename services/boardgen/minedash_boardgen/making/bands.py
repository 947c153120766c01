"""The two measures that keep a race worth running: the size of the opening, and 3BV."""

import numpy as np

from minedash.board.sizes import RaceShape
from minedash_boardgen.making.batch import Batch, PerBoard, count, flood, occupied, select, spread


def opening_fits(shape: RaceShape, opened: Batch) -> PerBoard:
    low, high = shape.opening_percent
    safe = shape.area - shape.mines
    return _between(count(opened) * 100, low * safe, high * safe)


def three_bv_fits(shape: RaceShape, safe: Batch, zeros: Batch, opened: Batch) -> PerBoard:
    """3BV is a tap for the opening, for each other patch of zeros, and for each number left."""
    taps = 1 + _count_patches(zeros & ~opened) + count(safe & ~spread(zeros))
    return _between(taps, *shape.three_bv)


def _between(values: PerBoard, low: int, high: int) -> PerBoard:
    return (low <= values) & (values <= high)


def _count_patches(cells: Batch) -> PerBoard:
    remaining = occupied(cells)
    patches = np.zeros(remaining.size, np.int16)
    if remaining.any():
        (cells,) = select(remaining, cells)
        patches[remaining] = 1 + _count_patches(cells ^ flood(_first_cell(cells), cells))
    return patches


def _first_cell(cells: Batch) -> Batch:
    first = cells & -cells
    above = np.zeros_like(cells[0])
    for row in first:
        row *= above == 0
        above |= row
    return first
