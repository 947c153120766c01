"""What a move does to a board. The race and classic differ only where `classic` is read."""

from typing import Literal, NamedTuple

from minedash.board.cells import (
    COVERED,
    DIGITS,
    FLAG,
    MINE,
    QUESTION,
    UNTOUCHED_MINE,
    WRONG_FLAG,
    count_uncovered,
)
from minedash.board.layout import Layout

Action = Literal["uncover", "chord", "flag", "question", "unmark"]

MARKS: dict[Action, str] = {"flag": FLAG, "question": QUESTION, "unmark": COVERED}
_BLANK = COVERED + QUESTION


class Outcome(NamedTuple):
    cells: str
    hits: tuple[int, ...] = ()
    """The mines that went off."""
    opened: int = 0
    """How many safe cells were uncovered."""
    cleared: bool = False


def mark(cells: str, action: Action, cell: int) -> str:
    """Set a mark. Never a toggle, so that the result does not depend on what the sender saw."""
    if cells[cell] not in _BLANK + FLAG:
        return cells
    return cells[:cell] + MARKS[action] + cells[cell + 1 :]


def targets(layout: Layout, cells: str, action: Action, cell: int) -> list[int]:
    """The cells that a move uncovers directly, before any opening spreads."""
    if action == "uncover" and cells[cell] in _BLANK:
        return [cell]
    if action == "chord" and cells[cell] in DIGITS:
        around = layout.neighbours[cell]
        if sum(cells[other] in FLAG + MINE for other in around) == int(cells[cell]):
            return [other for other in around if cells[other] in _BLANK]
    return []


def play(layout: Layout, cells: str, action: Action, cell: int, *, classic: bool) -> Outcome:
    if action in MARKS:
        return Outcome(mark(cells, action, cell))
    pending = targets(layout, cells, action, cell)
    if not pending:
        return Outcome(cells)

    gives_way = _BLANK if classic else _BLANK + FLAG
    solution = layout.solution
    hits = tuple(target for target in pending if solution[target] == MINE)
    opened = -len(hits)
    while pending:
        current = pending.pop()
        if cells[current] in gives_way:
            cells = cells[:current] + solution[current] + cells[current + 1 :]
            opened += 1
            if solution[current] == "0":
                pending += layout.neighbours[current]

    if classic and hits:
        return Outcome(_show_loss(solution, cells), hits, opened)
    if count_uncovered(cells) == layout.safe_count:
        return Outcome(cells.replace(COVERED, FLAG).replace(QUESTION, FLAG), hits, opened, True)
    return Outcome(cells, hits, opened)


def _show_loss(solution: str, cells: str) -> str:
    def shown(truth: str, seen: str) -> str:
        if truth == MINE:
            return UNTOUCHED_MINE if seen in _BLANK else seen
        return WRONG_FLAG if seen == FLAG else seen

    return "".join(map(shown, solution, cells))
