"""What the visible numbers prove, worked out as a careful player would.

This is the definition of "no guessing": from the opening to the last square it always finds a safe
one. It reads only the cells string. Shown mines count; flags prove nothing and are covered cells.

    deducer = Deducer(width, height)  # one for each board: it remembers the mines it proves
    deducer.safe_cells(cells)         # [12, 13]
    deducer.deductions(cells)         # the same, with the numbers and mines that prove them

Sets of cells are ints, as in `bits`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minedash.board.bits import bits_showing, from_bits, neighbour_bits, overlapping_bits, to_bits
from minedash.board.cells import DIGITS, MINE

Needs = dict[int, tuple[int, int]]
"""For each number still in play: its undecided neighbours, and how many of them are mines."""


class Deduction(NamedTuple):
    """The `safe` cells, all beside `numbers[0]`, follow from `numbers` and `mines` alone.

    With one number, `mines` are all of its mines. With two, the second forces the rest of the
    first one's mines into the cells that they share.
    """

    safe: tuple[int, ...]
    numbers: tuple[int, ...]
    mines: tuple[int, ...]


class MineDeduction(NamedTuple):
    """The last of `numbers` needs a mine on every undecided cell that it shares with no other."""

    numbers: tuple[int, ...]
    mines: tuple[int, ...]
    """Those beside the numbers that were proved before."""


class Finding(NamedTuple):
    safe: int
    mines: int
    numbers: tuple[int, ...]


class Deducer:
    """Follows one board through a game. Another layout needs another Deducer."""

    def __init__(self, width: int, height: int) -> None:
        self._around = neighbour_bits(width, height)
        self._overlapping = overlapping_bits(width, height)
        self._all = (1 << width * height) - 1
        self._mines = 0
        self._spent = 0
        """Numbers with no undecided neighbour, which never need another look."""

    @property
    def mines(self) -> list[int]:
        """The mines shown or proved so far. Proving stops as soon as a safe cell is found."""
        return from_bits(self._mines)

    def safe_cells(self, cells: str) -> list[int]:
        """The cells of `deductions`, in order, for less work."""
        safe = 0
        for finding in self._find_safe(cells):
            safe |= finding.safe
        return from_bits(safe)

    def deductions(self, cells: str) -> list[Deduction]:
        """All that one number proves safe or, failing that, two. Empty if neither can."""
        return [self._explain(finding) for finding in self._find_safe(cells)]

    def find_mines(self, cells: str) -> list[int]:
        """`mines`, after proving all that one number or two can without uncovering more."""
        numbers = bits_showing(cells, DIGITS)
        self._mines |= bits_showing(cells, MINE)
        while True:
            needs, known = self._needs(cells, numbers), self._mines
            for finding in (*singles(needs), *pairs(needs, self._overlapping)):
                self._mines |= finding.mines
            if self._mines == known:
                return self.mines

    def proofs_of_safe(self, cells: str, cell: int) -> list[Deduction]:
        """Every way in which one number proves this cell safe or, failing that, two."""
        self.find_mines(cells)
        needs = self._needs(cells, bits_showing(cells, DIGITS))
        for findings in (singles(needs), pairs(needs, self._overlapping)):
            if proofs := [self._explain(each) for each in findings if each.safe >> cell & 1]:
                return proofs
        return []

    def proof_of_mine(self, cells: str, cell: int) -> MineDeduction | None:
        """Ask a new Deducer: one that remembers this mine no longer looks for its proof."""
        numbers = bits_showing(cells, DIGITS)
        self._mines |= bits_showing(cells, MINE)
        while True:
            needs = self._needs(cells, numbers)
            findings = [
                each for each in (*singles(needs), *pairs(needs, self._overlapping)) if each.mines
            ]
            if not findings:
                return None
            for finding in findings:
                if finding.mines >> cell & 1:
                    around = [self._around[number] for number in finding.numbers]
                    known = self._mines & (around[0] | around[-1])
                    return MineDeduction(finding.numbers, tuple(from_bits(known)))
            for finding in findings:
                self._mines |= finding.mines

    def _explain(self, finding: Finding) -> Deduction:
        mines = self._mines & self._around[finding.numbers[0]]
        for other in finding.numbers[1:]:
            mines &= ~self._around[other]
        return Deduction(tuple(from_bits(finding.safe)), finding.numbers, tuple(from_bits(mines)))

    def _find_safe(self, cells: str) -> list[Finding]:
        numbers = bits_showing(cells, DIGITS)
        self._mines |= bits_showing(cells, MINE)
        while True:
            needs = self._needs(cells, numbers)
            findings = list(singles(needs)) or list(pairs(needs, self._overlapping))
            if not findings:
                return []
            if safe := [finding for finding in findings if finding.safe]:
                return safe
            for finding in findings:
                self._mines |= finding.mines

    def _needs(self, cells: str, numbers: int) -> Needs:
        undecided = self._all & ~(numbers | self._mines)
        needs = needs_of(cells, numbers & ~self._spent, undecided, self._mines, self._around)
        self._spent = numbers & ~to_bits(needs)
        return needs


def needs_of(cells: str, numbers: int, undecided: int, mines: int, around: Sequence[int]) -> Needs:
    return {
        number: (group, int(cells[number]) - (around[number] & mines).bit_count())
        for number in from_bits(numbers)
        if (group := around[number] & undecided)
    }


def singles(needs: Needs) -> Iterator[Finding]:
    for number, (group, need) in needs.items():
        if need == 0:
            yield Finding(group, 0, (number,))
        elif need == group.bit_count():
            yield Finding(0, group, (number,))


def pairs(needs: Needs, overlapping: Sequence[int]) -> Iterator[Finding]:
    """Where one number needs so many more mines than another that they fill its own cells."""
    in_play = to_bits(needs)
    for first, (first_group, first_need) in needs.items():
        for second in from_bits(overlapping[first] & in_play):
            second_group, second_need = needs[second]
            mines = second_group & ~first_group
            if second_need - first_need == mines.bit_count() and first_group != second_group:
                yield Finding(first_group & ~second_group, mines, (first, second))
