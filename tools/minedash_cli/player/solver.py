"""Chooses safe cells from the visible numbers alone."""

from minedash.board.cells import COVERED, FLAG, QUESTION
from minedash.board.deduction import Deducer

_HIDDEN = COVERED + FLAG + QUESTION


class Solver:
    """Follows one board. It deduces only when the safe cells in hand have run out."""

    def __init__(self, width: int, height: int) -> None:
        self._deducer = Deducer(width, height)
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
        self._in_hand = self._deducer.safe_cells(cells)
        return self.take(cells)
