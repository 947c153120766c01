"""Chooses safe cells from the visible numbers alone."""

from minedash.board.cells import COVERED, FLAG, QUESTION
from minedash.board.deduction import Deducer

_HIDDEN = COVERED + FLAG + QUESTION

Proved = dict[str, list[int]]
"""The safe cells of each position. Solvers that race one board can share the work through it."""


class Solver:
    """Follows one board. It deduces only when the safe cells in hand have run out."""

    def __init__(self, width: int, height: int, proved: Proved | None = None) -> None:
        self._deducer = Deducer(width, height)
        self._proved = {} if proved is None else proved
        self._in_hand: list[int] = []

    def take(self, cells: str) -> int | None:
        """A safe cell from those already proved, which is not offered again."""
        while self._in_hand:
            cell = self._in_hand.pop()
            if cells[cell] in _HIDDEN:
                return cell
        return None

    def deduce(self, cells: str) -> int | None:
        """As `take`, but it looks at the numbers again if it has to."""
        if (cell := self.take(cells)) is not None:
            return cell
        if cells not in self._proved:
            self._proved[cells] = self._deducer.safe_cells(cells)
        self._in_hand = self._proved[cells].copy()
        return self.take(cells)
