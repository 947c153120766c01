"""What can be proved about one player's board, from what they see and the mine total."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from minedash.board.cells import DIGITS, FLAG, MINE, squared_distance
from minedash.board.deduction import Deducer, bits_showing, from_bits, neighbour_bits, to_bits
from minedash.board.sizes import Shape
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Proof, Verdict
from minedash_boardgen.analysis import reasons
from minedash_boardgen.analysis.exact import Budget, Clue, OverBudgetError, certainly_safe

STATES_PER_QUESTION = 20_000
STATES_PER_GAME = 500_000


class _Argument(NamedTuple):
    """A proof whose sentence is unfinished, since the cell's flag may come and go."""

    cell: int
    numbers: list[int]
    mines: list[int]
    reason: str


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

    def proof(self, cells: str, near: int) -> Proof | None:
        """The simplest proof of a safe cell, or None if there is none within the bounds."""
        argument = self._deduce(cells, near) or self._infer(cells, near)
        if not argument:
            return None
        cell, numbers, mines, reason = argument
        return Proof(
            cell=cell, numbers=numbers, mines=mines, reason=reasons.finish(reason, cells[cell])
        )

    def _deduce(self, cells: str, near: int) -> _Argument | None:
        """Flags only choose among true proofs: best is one whose mines the player has found."""
        options = []
        for deduction in self._deducer.deductions(cells):
            self._safe |= to_bits(deduction.safe)
            unnoticed = sum(cells[mine] not in FLAG + MINE for mine in deduction.mines)
            options += [(unnoticed, self._distance(c, near), c, deduction) for c in deduction.safe]
        if not options:
            return None
        _, _, cell, best = min(options)
        reason = reasons.for_deduction(cells, best)
        return _Argument(cell, list(best.numbers), list(best.mines), reason)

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
                    self._inferred = self._argue(cell, clues, counting, budget)
                    return self._inferred
        self._fruitless = position
        return None

    def _argue(
        self, cell: int, clues: dict[int, Clue], total: Clue | None, budget: Budget
    ) -> _Argument:
        """Drop each number that the proof can spare, farthest first, while the budget lasts."""

        def suffice(numbers: list[int]) -> bool:
            safe = certainly_safe([clues[number] for number in numbers], total, budget)
            return bool(safe >> cell & 1)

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
        reason = reasons.for_inference(len(needed), total.mines if total else None)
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


def find_hint(width: int, height: int, mines: int, cells: str) -> Proof:
    centre = height // 2 * width + width // 2
    proof = Analyst(Shape(width, height, mines)).proof(cells, near=centre)
    if not proof:
        raise RefusalError("out_of_turn", "No square can be proved safe right now.")
    return proof
