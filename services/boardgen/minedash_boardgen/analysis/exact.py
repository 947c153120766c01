"""Exact inference: the cells that are safe in every placing of mines that fits the clues.

Cells are decided one at a time, along the edge of the uncovered area. Partial placings that leave
every clue wanting the same number of mines have the same futures, so they merge into one state,
which keeps only the set of mine counts that reach it. A pass forward finds the states, and a pass
back finds the cells that hold a mine on some path that ends well.

An edge is thin, so states are few. On a board riddled with holes they multiply, hence the budget.
Sets of cells, and of counts, are ints with a bit for each member.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minedash.board.bits import from_bits

# A state is an int that gives each clue this many bits, for the mines that it still wants.
_FIELD_BITS = 4
_FIELD = (1 << _FIELD_BITS) - 1


class Clue(NamedTuple):
    """Exactly so many mines lie among these cells."""

    cells: int
    mines: int


class OverBudgetError(Exception):
    """The answer would take more work than is allowed."""


class Budget:
    """Work is counted in states, not seconds, so that the same game gets the same review."""

    def __init__(self, states: int) -> None:
        self.left = states

    def spend(self, states: int) -> None:
        self.left -= states
        if self.left < 0:
            raise OverBudgetError


class _Choice(NamedTuple):
    """Whether to put a mine on `cell`."""

    cell: int
    limits: list[tuple[int, int]]
    """For each clue on the cell: where its field is, and how many of its cells come later."""
    mine: int
    """What a mine takes off the state."""

    def outcomes(self, state: int) -> Iterator[tuple[int, int]]:
        """(next state, mines placed) for each way that leaves every clue able to be met."""
        may_be_safe = may_be_mine = True
        for field, later in self.limits:
            wanted = state >> field & _FIELD
            if wanted > later:
                may_be_safe = False
            elif wanted == 0:
                may_be_mine = False
        if may_be_safe:
            yield state, 0
        if may_be_mine:
            yield state - self.mine, 1


def certainly_safe(clues: Sequence[Clue], total: Clue | None, budget: Budget) -> int:
    """The safe cells. `total`, if given, covers every undecided cell and counts the mines left."""
    budget.spend(len(clues) + 1)
    choices = list(_choices(clues))
    start = sum(clue.mines << index * _FIELD_BITS for index, clue in enumerate(clues))
    layers = [{start: 1}]
    for choice in choices:
        budget.spend(len(layers[-1]))
        reached: defaultdict[int, int] = defaultdict(int)
        for state, counts in layers[-1].items():
            for following, placed in choice.outcomes(state):
                reached[following] |= counts << placed
        layers.append(reached)

    safe = 0
    final_counts = layers.pop()[0]
    if total:
        beyond = total.cells & ~sum(1 << choice.cell for choice in choices)
        fewest = max(total.mines - beyond.bit_count(), 0)
        final_counts &= (2 << total.mines) - (1 << fewest)
        if final_counts == 1 << total.mines:
            safe = beyond
    return safe | _never_mined(choices, layers, final_counts)


def certainly_mines(clues: Sequence[Clue], total: Clue | None, budget: Budget) -> int:
    """The same question, with mines and safe cells changing places."""

    def inverse(clue: Clue) -> Clue:
        return Clue(clue.cells, clue.cells.bit_count() - clue.mines)

    return certainly_safe([inverse(clue) for clue in clues], total and inverse(total), budget)


def _never_mined(choices: list[_Choice], layers: list[dict[int, int]], final_counts: int) -> int:
    safe = 0
    viable = {0: final_counts}
    for choice, layer in zip(reversed(choices), reversed(layers), strict=True):
        earlier: defaultdict[int, int] = defaultdict(int)
        mined = False
        for state, counts in layer.items():
            for following, placed in choice.outcomes(state):
                if fitting := counts & viable.get(following, 0) >> placed:
                    earlier[state] |= fitting
                    mined = mined or placed == 1
        if not mined:
            safe |= 1 << choice.cell
        viable = earlier
    return safe


def _choices(clues: Sequence[Clue]) -> Iterator[_Choice]:
    """The cells in an order that keeps few clues half met: always finish the nearest to done."""
    clues_on: defaultdict[int, list[int]] = defaultdict(list)
    for index, clue in enumerate(clues):
        for cell in from_bits(clue.cells):
            clues_on[cell].append(index)

    later = [clue.cells for clue in clues]
    for first in range(len(clues)):
        begun = {first}
        while begun:
            current = min(begun, key=lambda index: later[index].bit_count())
            for cell in from_bits(later[current]):
                for index in clues_on[cell]:
                    later[index] ^= 1 << cell
                begun.update(clues_on[cell])
                limits = [(i * _FIELD_BITS, later[i].bit_count()) for i in clues_on[cell]]
                yield _Choice(cell, limits, sum(1 << field for field, _ in limits))
            begun.remove(current)
