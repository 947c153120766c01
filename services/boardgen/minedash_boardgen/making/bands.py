"""The two measures that keep a race worth running: the size of the opening, and 3BV."""

import numpy as np

from minedash.board.sizes import RaceShape
from minedash_boardgen.making.batch import (
    Batch,
    PerBoard,
    count,
    flood,
    occupied,
    select,
    shift,
    spread,
)
from minedash_boardgen.steps import Steps


def opening_fits(shape: RaceShape, opened: Batch) -> PerBoard:
    low, high = shape.opening_percent
    safe = shape.area - shape.mines
    return _between(count(opened) * 100, low * safe, high * safe)


def three_bv_fits(shape: RaceShape, safe: Batch, zeros: Batch, opened: Batch) -> Steps[PerBoard]:
    """3BV is a tap for the opening, for each other patch of zeros, and for each number left.

    Counting patches takes a flood for each, so it is done only where their bounds leave a doubt.
    """
    low, high = shape.three_bv
    taps = 1 + count(safe & ~spread(zeros))
    other_zeros: Batch = zeros & ~opened
    fewest, most = (taps + patches for patches in _patch_bounds(other_zeros))
    fits: PerBoard = (low <= fewest) & (most <= high)
    in_doubt = ~fits & (low <= most) & (fewest <= high)
    taps, other_zeros = select(in_doubt, taps, other_zeros)
    patches = yield from _count_patches(other_zeros)
    fits[in_doubt] = _between(taps + patches, low, high)
    return fits


def _between(values: PerBoard, low: int, high: int) -> PerBoard:
    return (low <= values) & (values <= high)


def _patch_bounds(cells: Batch) -> tuple[PerBoard, PerBoard]:
    """The fewest and the most patches that each board can have.

    In reading order, a cell that touches no earlier one starts a patch. A cell that touches two
    which are apart makes one patch of two, unless it only closes a ring.
    """
    above = shift(cells, 1, 0)
    on_left, above_right = shift(cells | above, 0, 1), shift(above, 0, -1)
    under_gap = cells & ~above
    starts = count(under_gap & ~(on_left | above_right))
    joins = count(under_gap & on_left & above_right)
    return starts - joins, starts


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
