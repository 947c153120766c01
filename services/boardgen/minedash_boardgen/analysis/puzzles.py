"""A position as a puzzle."""

from minedash.board.bits import bits_showing, from_bits
from minedash.board.cells import COVERED, DIGITS, FLAG, MINE
from minedash.board.sizes import Shape
from minedash.protocol.review import Puzzle
from minedash_boardgen.analysis.analyst import STATES_PER_QUESTION, Analyst
from minedash_boardgen.analysis.proof_steps import StepFinder, hardest


def puzzle_at(shape: Shape, position: str, near: int, *, counting: bool = True) -> Puzzle | None:
    """None if no cell is provably safe, or if it is too costly to tell which ones are.

    `counting` says whether the player knows the mine total.
    """
    analyst, finder = Analyst(shape, STATES_PER_QUESTION), StepFinder(shape)
    found = finder.found(position)
    cells = "".join(
        shown if shown in DIGITS + MINE else FLAG if found >> cell & 1 else COVERED
        for cell, shown in enumerate(position)
    )
    safe, mines = analyst.certain(cells, counting=counting) or (0, 0)
    if not safe:
        return None
    steps = finder.simplest(cells, near)
    if not steps and (proof := analyst.proof(cells, near)):
        steps = finder.steps_of(cells, proof)
    if not steps:
        return None
    return Puzzle(
        width=shape.width,
        cells=cells,
        safe=from_bits(safe),
        mines=from_bits(mines & bits_showing(cells, COVERED + FLAG)),
        steps=steps,
        pattern=hardest(steps),
    )
