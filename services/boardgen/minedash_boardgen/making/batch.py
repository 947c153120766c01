"""One set of cells on each of many boards, so that a numpy operation works on them all.

`cells[row, board]` has bit `column` set for each member. Shifts may leave stray bits beyond the
last column: `inverse` never does, and intersecting with a clean set removes them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Batch = NDArray[np.integer[Any]]
PerBoard = NDArray[Any]

_STEPS_BETWEEN_CHECKS = 3


def inverse(cells: Batch, width: int) -> Batch:
    return ~cells & ((1 << width) - 1)


def count(cells: Batch) -> PerBoard:
    """Byte by byte, since numpy counts the bits of wider integers ten times more slowly."""
    # A byte holds the sum, as no board has more than 30 rows.
    by_byte = np.bitwise_count(cells.view(np.uint8)).sum(axis=0, dtype=np.uint8)
    counts = np.zeros(cells.shape[1], np.int16)
    for byte in range(cells.itemsize):
        counts += by_byte[byte :: cells.itemsize]
    return counts


def occupied(cells: Batch) -> PerBoard:
    """Whether each board's set has any member."""
    found: PerBoard = np.bitwise_or.reduce(cells, axis=0) != 0
    return found


def select(chosen: PerBoard, *batches: Batch) -> list[Batch]:
    """Each batch, cut down to the chosen boards."""
    boards = np.flatnonzero(chosen)
    return [cells.take(boards, axis=-1) for cells in batches]


def shift(cells: Batch, down: int, right: int) -> Batch:
    if right:
        cells = cells * (1 << right) if right > 0 else cells >> -right
    if not down:
        return cells
    moved = np.zeros(cells.shape, cells.dtype)
    if down > 0:
        moved[down:] = cells[:-down]
    else:
        moved[:down] = cells[-down:]
    return moved


def widen(cells: Batch) -> Batch:
    wide = cells >> 1
    wide |= cells
    wide |= cells + cells
    return wide


def heighten(cells: Batch) -> Batch:
    tall = cells.copy()
    tall[1:] |= cells[:-1]
    tall[:-1] |= cells[1:]
    return tall


def spread(cells: Batch) -> Batch:
    """The cells and their neighbours."""
    return heighten(widen(cells))


def settle(step: Callable[..., Batch], cells: Batch, *fixed: Batch) -> Batch:
    """Repeat `cells = step(cells, *fixed)` until no board changes."""
    while True:
        for _ in range(_STEPS_BETWEEN_CHECKS):
            before, cells = cells, step(cells, *fixed)
        changing = occupied(before ^ cells)
        still_changing = np.count_nonzero(changing)
        if not still_changing:
            return cells
        # Picking boards out costs several steps, so it pays only when most have finished.
        if changing.size > 512 and still_changing < changing.size // 4:
            cells[:, changing] = settle(step, *select(changing, cells, *fixed))
            return cells


def flood(start: Batch, within: Batch) -> Batch:
    """The cells of `within` that are connected to `start`."""
    return settle(lambda reached, room: spread(reached) & room, start, within)
