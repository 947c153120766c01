"""What can be proved about one player's board, from what they see and the mine total."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from minedash.board.bits import bits_showing, from_bits, neighbour_bits, to_bits
from minedash.board.cells import DIGITS, FLAG, MINE, squared_distance
from minedash.board.deduction import Deducer, Deduction
from minedash.board.sizes import Shape
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Proof, Verdict
from minedash_boardgen.analysis import reasons
from minedash_boardgen.analysis.exact import (
    Budget,
    Clue,
    OverBudgetError,
    certainly_mines,
    certainly_safe,
)

STATES_PER_QUESTION = 20_000
STATES_PER_GAME = 500_000


class _Argument(NamedTuple):
    """A proof without its sentence, since the cell's flag may come and go."""

    cell: int
    numbers: list[int]
    mines: list[int]
    reason: reasons.Reason

    def as_proof(self, cells: str) -> Proof:
        cell, numbers, mines, reason = self
        return Proof(
            cell=cell,
            numbers=numbers,
            mines=mines,
            rule=reason.rule,
            params=reason.params,
            reason=reasons.sentence(reason, cells[cell]),
        )


class Analyst:
    """Follows one board through a game. The plain deduction goes first, then exact inference."""

    def __init__(self, shape: Shape, states: int = STATES_PER_GAME) -> None:
        self._shape = shape
        self._around = neighbour_bits(shape.width, shape.height)
        self._deducer = Deducer(shape.width, shape.height)
        self._states_left = states
        # Uncovering more never undoes a proof, so these two stay good.
        self._safe = 0
        self._inferred: _Argument | None = None
        self._fruitless: tuple[int, int] | None = None
        """The last position with no proof, which marks alone cannot change."""

    def judge(self, cells: str, targets: list[int]) -> Verdict:
        """Whether all these covered cells could be known to be safe."""
        self._safe |= to_bits(self._deducer.safe_cells(cells))
        if to_bits(targets) & ~self._safe:
            clues, total = self._clues(cells)
            try:
                with self._budget() as budget:
                    self._safe |= certainly_safe(list(clues.values()), total, budget)
            except OverBudgetError:
                return "unknown"
        return "guess" if to_bits(targets) & ~self._safe else "proved"

    def certain(self, cells: str, *, counting: bool) -> tuple[int, int] | None:
        """All that must be safe, and all that must be mines. None past the bounds."""
        known = to_bits(self._deducer.find_mines(cells))
        by_number, mines_left = self._clues(cells)
        clues, total = list(by_number.values()), mines_left if counting else None
        with suppress(OverBudgetError), self._budget() as budget:
            safe = certainly_safe(clues, total, budget)
            return safe, known | certainly_mines(clues, total, budget)
        return None

    def proof(self, cells: str, near: int) -> Proof | None:
        """The simplest proof of a safe cell, or None if there is none within the bounds."""
        argument = self._deduce(cells, near) or self._infer(cells, near)
        return argument.as_proof(cells) if argument else None

    def proof_of_safe(self, cells: str, cell: int, chorded: int | None = None) -> Proof | None:
        """For a cell that was judged `proved`. After a chord, best is a proof by its number."""
        if options := self._deducer.proofs_of_safe(cells, cell):
            best = min(options, key=lambda d: (d.numbers != (chorded,), _unnoticed(cells, d)))
            return _from_deduction(cells, cell, best).as_proof(cells)
        return self._infer_cell(cells, cell, is_mine=False)

    def proof_of_mine(self, cells: str, cell: int) -> Proof | None:
        """None if the cell might have been safe, as far as can be told within the bounds."""
        fresh = Deducer(self._shape.width, self._shape.height)
        if found := fresh.proof_of_mine(cells, cell):
            reason = reasons.for_mine(cells, found)
            return _Argument(cell, list(found.numbers), list(found.mines), reason).as_proof(cells)
        self._deducer.find_mines(cells)
        return self._infer_cell(cells, cell, is_mine=True)

    def _deduce(self, cells: str, near: int) -> _Argument | None:
        """Flags only choose among true proofs: best is one whose mines the player has found."""
        options = []
        for deduction in self._deducer.deductions(cells):
            self._safe |= to_bits(deduction.safe)
            unnoticed = _unnoticed(cells, deduction)
            options += [(unnoticed, self._distance(c, near), c, deduction) for c in deduction.safe]
        if not options:
            return None
        _, _, cell, best = min(options)
        return _from_deduction(cells, cell, best)

    def _infer(self, cells: str, near: int) -> _Argument | None:
        if self._inferred and cells[self._inferred.cell] not in DIGITS:
            return self._inferred
        position = bits_showing(cells, DIGITS), bits_showing(cells, MINE)
        if position == self._fruitless:
            return None
        clues, total = self._clues(cells)
        with suppress(OverBudgetError), self._budget() as budget:
            for counting in (None, total):
                if safe := certainly_safe(list(clues.values()), counting, budget):
                    self._safe |= safe
                    cell = min(from_bits(safe), key=lambda cell: self._distance(cell, near))
                    self._inferred = self._argue(cell, clues, counting, budget, is_mine=False)
                    return self._inferred
        self._fruitless = position
        return None

    def _infer_cell(self, cells: str, cell: int, *, is_mine: bool) -> Proof | None:
        certain = certainly_mines if is_mine else certainly_safe
        clues, total = self._clues(cells)
        with suppress(OverBudgetError), self._budget() as budget:
            for counting in (None, total):
                if certain(list(clues.values()), counting, budget) >> cell & 1:
                    argument = self._argue(cell, clues, counting, budget, is_mine=is_mine)
                    return argument.as_proof(cells)
        return None

    def _argue(
        self,
        cell: int,
        clues: dict[int, Clue],
        total: Clue | None,
        budget: Budget,
        *,
        is_mine: bool,
    ) -> _Argument:
        """Drop each number that the proof can spare, farthest first, while the budget lasts."""
        certain = certainly_mines if is_mine else certainly_safe

        def suffice(numbers: list[int]) -> bool:
            return bool(certain([clues[number] for number in numbers], total, budget) >> cell & 1)

        needed = sorted(clues, key=lambda number: self._distance(number, cell))
        with suppress(OverBudgetError):
            while needed and suffice(nearer_half := needed[: len(needed) // 2]):
                needed = nearer_half
            for number in needed[::-1]:
                if suffice(others := [other for other in needed if other != number]):
                    needed = others
        mines = self._deducer.mines
        if not total:
            mines = [mine for mine in mines if self._around[mine] & to_bits(needed)]
        reason = reasons.for_inference(len(needed), total.mines if total else None, is_mine=is_mine)
        return _Argument(cell, needed, mines, reason)

    def _clues(self, cells: str) -> tuple[dict[int, Clue], Clue]:
        """What each number says of the undecided cells, and what the mine total does."""
        numbers, mines = bits_showing(cells, DIGITS), to_bits(self._deducer.mines)
        undecided = ((1 << len(cells)) - 1) & ~(numbers | mines)
        clues = {
            number: Clue(group, int(cells[number]) - (self._around[number] & mines).bit_count())
            for number in from_bits(numbers)
            if (group := self._around[number] & undecided)
        }
        return clues, Clue(undecided, self._shape.mines - mines.bit_count())

    @contextmanager
    def _budget(self) -> Iterator[Budget]:
        granted = min(STATES_PER_QUESTION, self._states_left)
        budget = Budget(granted)
        try:
            yield budget
        finally:
            self._states_left -= granted - max(budget.left, 0)

    def _distance(self, cell: int, other: int) -> int:
        return squared_distance(self._shape.width, cell, other)


def _unnoticed(cells: str, deduction: Deduction) -> int:
    return sum(cells[mine] not in FLAG + MINE for mine in deduction.mines)


def _from_deduction(cells: str, cell: int, deduction: Deduction) -> _Argument:
    reason = reasons.for_deduction(cells, deduction)
    return _Argument(cell, list(deduction.numbers), list(deduction.mines), reason)


def find_hint(width: int, height: int, mines: int, cells: str) -> Proof:
    centre = height // 2 * width + width // 2
    proof = Analyst(Shape(width, height, mines)).proof(cells, near=centre)
    if not proof:
        raise RefusalError.of("nothing_provable")
    return proof
