"""The two measures that keep a race worth running: the size of the opening, and 3BV."""

import numpy as np

from minedash.board.sizes import RaceShape
from minedash_boardgen.making.batch import Batch, PerBoard, count, flood, occupied, select, spread
from minedash_boardgen.steps import Steps


def opening_fits(shape: RaceShape, opened: Batch) -> PerBoard:
    low, high = shape.opening_percent
    safe = shape.area - shape.mines
    return _between(count(opened) * 100, low * safe, high * safe)


def three_bv_fits(shape: RaceShape, safe: Batch, zeros: Batch, opened: Batch) -> Steps[PerBoard]:
    """3BV is a tap for the opening, for each other patch of zeros, and for each number left."""
    patches = yield from _count_patches(zeros & ~opened)
    taps = 1 + patches + count(safe & ~spread(zeros))
    return _between(taps, *shape.three_bv)


def _between(values: PerBoard, low: int, high: int) -> PerBoard:
    return (low <= values) & (values <= high)


def _count_patches(cells: Batch) -> Steps[PerBoard]:
    boards: PerBoard = np.arange(cells.shape[1])
    patches = np.zeros(boards.size, np.int16)
    while (remaining := occupied(cells)).any():
        boards, cells = select(remaining, boards, cells)
        patches[boards] += 1
        cells ^= flood(_first_cell(cells), cells)
        yield
    return patches


def _first_cell(cells: Batch) -> Batch:
    first = cells & -cells
    above = np.zeros_like(cells[0])
    for row in first:
        row *= above == 0
        above |= row
    return first
