"""Whether boards can be cleared without guessing: `minedash.board.deduction`, for a whole batch.

Knowing where the mines are, this never has to count. A cell is undecided until it is uncovered
or proved to be a mine, and the two rules become:

- A number decides its neighbours if the undecided ones are all safe, or all mines.
- Two numbers decide the neighbours that they do not share if the first one's are all mines and
  the second one's all safe.

Deciding a cell never spoils another deduction, so the order in which they are made is free.
"""

from collections.abc import Iterator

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
from minedash_boardgen.making.pairs import decided_by_adjacent_pairs, decided_by_pairs
from minedash_boardgen.steps import Steps, finish

_CHEAP_STEPS_PER_ROUND = 3
"""More would be wasted on boards that have finished, and fewer on picking those out."""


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
        by_pairs = decided_by_pairs(undecided, safe)
        if not closed or not (by_pairs & safe).any():
            return undecided, by_pairs
        undecided = undecided ^ by_pairs & safe


def _rounds(safe: Batch, undecided: Batch) -> Iterator[tuple[PerBoard, PerBoard]]:
    """After each: the boards that it cleared, and those that may yet be cleared."""
    boards: PerBoard = np.arange(safe.shape[1])
    boards, undecided, safe = select(~_has_fifty_fifty(undecided, safe), boards, undecided, safe)
    while boards.size:
        for _ in range(_CHEAP_STEPS_PER_ROUND):
            before = _apply_singles(undecided, safe)
            undecided = _apply_singles(before, safe)
            undecided ^= decided_by_adjacent_pairs(undecided, safe)
        unfinished = occupied(undecided & safe)
        # In full, the second rule costs ten times the first, so only stuck boards get it.
        if (stuck := unfinished & ~occupied(before ^ undecided)).any():
            undecided[:, stuck] ^= decided_by_pairs(*select(stuck, undecided, safe))
        in_play = unfinished & occupied(before ^ undecided)
        yield boards[~unfinished], boards[in_play]
        boards, undecided, safe = select(in_play, boards, undecided, safe)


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
