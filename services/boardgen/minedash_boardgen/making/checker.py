"""Whether boards can be cleared without guessing: `minedash.board.deduction`, for a whole batch.

Knowing where the mines are, this never has to count. A cell is undecided until it is uncovered
or proved to be a mine, and the two rules become:

- A number decides its neighbours if the undecided ones are all safe, or all mines.
- Two numbers decide the neighbours that they do not share if the first one's are all mines and
  the second one's all safe.

Deciding a cell never spoils another deduction, so the order in which they are made is free.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from minedash_boardgen.making.batch import (
    Batch,
    PerBoard,
    heighten,
    occupied,
    select,
    settle,
    shift,
    spread,
    widen,
)
from minedash_boardgen.steps import Steps, finish

# A number's 3x3 box, less the box of another number some way (down, right) from it, is a strip of
# rows and a strip of columns. These are the rows or columns of the strip, for each distance.
_STRIPS = {-2: (1, 0), -1: (1,), 0: (), 1: (-1,), 2: (-1, 0)}
_PARTNERS = [offset for offset in product(_STRIPS, repeat=2) if offset != (0, 0)]


def solvable(safe: Batch, undecided: Batch) -> PerBoard:
    """Whether each board can be cleared, starting with its other cells uncovered."""
    return finish(find_solvable(safe, undecided))


def find_solvable(safe: Batch, undecided: Batch) -> Steps[PerBoard]:
    solved = np.zeros(safe.shape[1], np.bool_)
    for cleared, _ in _rounds(safe, undecided):
        solved[cleared] = True
        yield
    return solved


def find_first_solvable(safe: Batch, undecided: Batch) -> Steps[int | None]:
    """First in the batch. Taking the first to be cleared would favour the easier boards."""
    first = boards = safe.shape[1]
    for cleared, in_play in _rounds(safe, undecided):
        first = int(cleared.min(initial=first))
        if not (in_play < first).any():
            break
        yield
    return first if first < boards else None


def standstills(safe: Batch, undecided: Batch, *, closed: bool) -> tuple[Batch, Batch]:
    """What is undecided once one number decides nothing more, and what two decide there.

    With `closed` it plays on, uncovering what two numbers show to be safe, until they prove only
    mines.
    """
    while True:
        undecided = settle(_apply_singles, undecided, safe)
        by_pairs = undecided & _decided_by_pairs(undecided, safe)
        if not closed or not (by_pairs & safe).any():
            return undecided, by_pairs
        undecided = undecided ^ by_pairs & safe


def _rounds(safe: Batch, undecided: Batch) -> Iterator[tuple[PerBoard, PerBoard]]:
    """After each: the boards that it cleared, and those that may yet be cleared."""
    boards: PerBoard = np.arange(safe.shape[1])
    boards, undecided, safe = select(~_has_fifty_fifty(undecided, safe), boards, undecided, safe)
    while boards.size:
        # The second rule costs ten times the first, so only boards that are stuck get it.
        undecided = settle(_apply_singles, undecided, safe)
        stuck = occupied(undecided & safe)
        yield boards[~stuck], boards[stuck]
        boards, undecided, safe = select(stuck, boards, undecided, safe)
        decided = undecided & _decided_by_pairs(undecided, safe)
        boards, undecided, safe = select(occupied(decided), boards, undecided ^ decided, safe)


def _has_fifty_fifty(undecided: Batch, safe: Batch) -> PerBoard:
    """A mine and a safe cell side by side, with no number past either end to tell which is which.

    Many large boards fail for this alone, and only after all the work of clearing the rest.
    """
    covered_safe, mines = undecided & safe, undecided & ~safe
    found = np.zeros_like(safe)
    for down, right, abreast in ((0, 1, heighten(safe)), (1, 0, widen(safe))):
        pairs = covered_safe & shift(mines, -down, -right)
        pairs |= mines & shift(covered_safe, -down, -right)
        found |= pairs & ~(shift(abreast, down, right) | shift(abreast, -2 * down, -2 * right))
    return occupied(found)


def _apply_singles(undecided: Batch, safe: Batch) -> Batch:
    covered_safe = undecided & safe
    numbers = safe ^ covered_safe
    beside_both = spread(covered_safe) & spread(undecided ^ covered_safe)
    return undecided & ~spread(numbers & ~beside_both)


def _decided_by_pairs(undecided: Batch, safe: Batch) -> Batch:
    numbers = safe & ~undecided
    rows_all_mines, columns_all_mines = _numbers_with_strips_free_of(undecided & safe, numbers)
    rows_all_safe, columns_all_safe = _numbers_with_strips_free_of(undecided & ~safe, numbers)

    # For each distance, the numbers whose strip of rows, or of columns, is decided.
    rows = {distance: np.zeros_like(safe) for distance in _STRIPS}
    columns = {distance: np.zeros_like(safe) for distance in _STRIPS}
    for down, right in _PARTNERS:
        seconds = shift(rows_all_mines[down] & columns_all_mines[right], down, right)
        seconds &= rows_all_safe[-down]
        seconds &= columns_all_safe[-right]
        firsts = shift(seconds, -down, -right)
        rows[down] |= firsts
        columns[right] |= firsts
        rows[-down] |= seconds
        columns[-right] |= seconds

    row_middles, column_middles = np.zeros_like(safe), np.zeros_like(safe)
    for distance, strip in _STRIPS.items():
        for line in strip:
            row_middles |= shift(rows[distance], line, 0)
            column_middles |= shift(columns[distance], 0, line)
    return widen(row_middles) | heighten(column_middles)


def _numbers_with_strips_free_of(
    cells: Batch, numbers: Batch
) -> tuple[dict[int, Batch], dict[int, Batch]]:
    """For each distance: by their strip of rows, and by their strip of columns."""
    wide, tall = widen(cells), heighten(cells)
    rows, columns = dict.fromkeys(_STRIPS, numbers), dict.fromkeys(_STRIPS, numbers)
    for distance, strip in _STRIPS.items():
        for line in strip:
            rows[distance] = rows[distance] & ~shift(wide, -line, 0)
            columns[distance] = columns[distance] & ~shift(tall, 0, -line)
    return rows, columns
