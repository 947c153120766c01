"""The numbers that a player could uncover at no risk, to be sent before they are tapped.

`Prover` decides which cells are safe, and is never given the layout. The layout only supplies their
digits, and those of what they would open. A digit that is sent ahead proves nothing further until
it has been uncovered.

The rules are the two of `deduction`, carried on until they decide nothing more. This runs after
every move, so it keeps its findings, and looks again only at numbers whose neighbours have changed.
Deciding a cell never spoils another deduction, so the result depends on the cells alone, and not on
which earlier positions were seen.
"""

from minedash.board.bits import bits_showing, from_bits, neighbour_bits, overlapping_bits, spread
from minedash.board.cells import COVERED, DIGITS, MINE
from minedash.board.layout import Layout


class Prover:
    """Follows one board through a game. Sets of cells are ints, as in `bits`."""

    def __init__(self, width: int, height: int) -> None:
        self._shape = width, height
        self._around = neighbour_bits(width, height)
        self._overlapping = overlapping_bits(width, height)
        self._undecided = (1 << width * height) - 1
        self._mines = self._safe = self._numbers = 0
        self._in_play = 0
        """The numbers that may have an undecided neighbour."""

    def safe_bits(self, cells: str) -> int:
        """Every covered cell that the numbers prove safe. Flags prove nothing."""
        numbers = bits_showing(cells, DIGITS)
        fresh, self._numbers = numbers & ~self._numbers, numbers
        to_check = fresh | self._decide(fresh, bits_showing(cells, MINE) if MINE in cells else 0)
        self._in_play = numbers & spread(self._undecided, *self._shape)
        while to_check := to_check & self._in_play:
            number = to_check.bit_length() - 1
            to_check ^= 1 << number
            to_check |= self._check(cells, number)
        return self._safe & ~numbers

    def _check(self, cells: str, number: int) -> int:
        """Make one deduction from this number, if there is one. Returns what to check next."""
        around, undecided, mines = self._around, self._undecided, self._mines
        group = around[number] & undecided
        need = int(cells[number]) - (around[number] & mines).bit_count()
        if need == 0 or need == group.bit_count():
            self._in_play ^= 1 << number
            return self._decide(0, group) if need else self._decide(group, 0)
        for other in from_bits(self._overlapping[number] & self._in_play):
            others = around[other] & undecided
            if others & group and others != group:
                extra = need - int(cells[other]) + (around[other] & mines).bit_count()
                own, theirs = group & ~others, others & ~group
                if extra == own.bit_count():
                    return self._decide(theirs, own) | 1 << number
                if -extra == theirs.bit_count():
                    return self._decide(own, theirs) | 1 << number
        return 0

    def _decide(self, safe: int, mines: int) -> int:
        """Returns the cells that were undecided until now, and their neighbours."""
        fresh = (safe | mines) & self._undecided
        self._safe |= safe
        self._mines |= mines
        self._undecided ^= fresh
        return spread(fresh, *self._shape)


class Lookahead:
    """Follows one board through a game."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._prover = Prover(layout.width, layout.height)
        self._reached = 0
        """Cells that have been proved safe, or would be opened by one that has."""

    def ahead(self, cells: str) -> str:
        """Their digits where they are still covered, and `COVERED` elsewhere."""
        if fresh := self._prover.safe_bits(cells) & ~self._reached:
            self._reached |= self._layout.opened_by(fresh)
        ahead, solution = [COVERED] * len(cells), self._layout.solution
        for cell in from_bits(self._reached & ~bits_showing(cells, DIGITS)):
            ahead[cell] = solution[cell]
        return "".join(ahead)
