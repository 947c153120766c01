"""The rule of two numbers, for a whole batch: in full, and a cheap form that finds most of it."""

from itertools import product
from typing import NamedTuple

import numpy as np

from minedash_boardgen.making.batch import Batch, heighten, shift, widen

# A number's 3x3 box, less the box of another number some way (down, right) from it, is a strip of
# rows and a strip of columns. These are the rows or columns of the strip, for each distance.
_STRIPS = {-2: (1, 0), -1: (1,), 0: (), 1: (-1,), 2: (-1, 0)}
_PARTNERS = [
    (down, right)
    for down, right in product(_STRIPS, repeat=2)
    if (down, right) > (0, 0) and (down, abs(right)) != (2, 2)
]
"""Later in reading order. Numbers that share just a corner prove no more together than alone."""


class _ByStrips(NamedTuple):
    """For each distance, the numbers whose strip of rows passes a test, and of columns."""

    rows: dict[int, Batch]
    columns: dict[int, Batch]


def decided_by_adjacent_pairs(undecided: Batch, safe: Batch) -> Batch:
    """Only by numbers side by side, whose unshared cells are the three past each end."""
    covered_safe = undecided & safe
    numbers, mines = safe ^ covered_safe, undecided ^ covered_safe
    decided = []
    for down, right, abreast in ((0, 1, heighten), (1, 0, widen)):
        behind, beyond = (down, right), (-2 * down, -2 * right)
        has_safe, has_mine = abreast(covered_safe), abreast(mines)
        spoilt = shift(has_safe, *behind) | shift(has_mine, *beyond)
        spoilt &= shift(has_mine, *behind) | shift(has_safe, *beyond)
        firsts = numbers & shift(numbers, -down, -right) & ~spoilt
        decided.append(abreast(shift(firsts, -down, -right) | shift(firsts, 2 * down, 2 * right)))
    return undecided & (decided[0] | decided[1])


def decided_by_pairs(undecided: Batch, safe: Batch) -> Batch:
    """All that two numbers decide, once one number decides nothing more."""
    numbers = safe & ~undecided
    all_mines = _numbers_with_strips_free_of(undecided & safe, numbers)
    all_safe = _numbers_with_strips_free_of(undecided & ~safe, numbers)

    # For each distance, the numbers whose strip of rows, or of columns, is decided.
    rows = {distance: np.zeros_like(safe) for distance in _STRIPS}
    columns = {distance: np.zeros_like(safe) for distance in _STRIPS}
    for down, right in _PARTNERS:
        seconds = _seconds(all_mines, all_safe, down, right)
        seconds |= _seconds(all_safe, all_mines, down, right)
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
    return undecided & (widen(row_middles) | heighten(column_middles))


def _numbers_with_strips_free_of(cells: Batch, numbers: Batch) -> _ByStrips:
    wide, tall = widen(cells), heighten(cells)
    rows, columns = dict.fromkeys(_STRIPS, numbers), dict.fromkeys(_STRIPS, numbers)
    for distance, strip in _STRIPS.items():
        for line in strip:
            rows[distance] = rows[distance] & ~shift(wide, -line, 0)
            columns[distance] = columns[distance] & ~shift(tall, 0, -line)
    return _ByStrips(rows, columns)


def _seconds(first: _ByStrips, second: _ByStrips, down: int, right: int) -> Batch:
    """The numbers of the second kind that are so far from one of the first kind."""
    found = shift(first.rows[down] & first.columns[right], down, right)
    found &= second.rows[-down]
    found &= second.columns[-right]
    return found
