"""Finds each lesson's puzzles, by playing small guess-free boards until one number is not enough.

Two 1-2s prove the mines of a 1-2-1 or a 1-2-2-1, and on an open wall they show safe cells too. So
those lessons take only the closed forms, where no 1-2 does and the pattern must be read whole.
"""

from collections.abc import Iterator

import numpy as np

from minedash.board.bits import bits_showing, spread
from minedash.board.cells import COVERED, DIGITS, FLAG, MINE
from minedash.board.deduction import Finding
from minedash.board.sizes import Shape
from minedash.protocol.review import PATTERNS, Lesson, Puzzle
from minedash_boardgen.analysis.puzzles import puzzle_at
from minedash_boardgen.analysis.rounds import Round
from minedash_boardgen.making.batch import count, inverse, occupied, select
from minedash_boardgen.making.checker import find_solvable, standstills
from minedash_boardgen.making.deal import draw_opened
from minedash_boardgen.making.draw import to_layouts
from minedash_boardgen.steps import Steps, finish

_FIRST_SHAPE, _SHAPE = Shape(5, 5, 4), Shape(7, 7, 9)
_DRAWS = 1024
_MINES_PROVED: dict[Lesson, int] = {
    "one_one": 0,
    "one_two": 1,
    "one_two_one": 2,
    "one_two_two_one": 2,
    "reduced_one_one": 0,
    "reduced_one_two": 1,
    "reduced_one_two_one": 2,
    "reduced_one_two_two_one": 2,
}
"""By each pattern. A batch can be sifted by that, far faster than its positions can be read."""


class Search:
    """Goes on from where the last puzzle was found, since one batch of boards holds many."""

    def __init__(self, lesson: Lesson, rng: np.random.Generator) -> None:
        self._lesson, self._rng = lesson, rng
        self._shape = _FIRST_SHAPE if lesson == "one_number" else _SHAPE
        self._positions: Iterator[str] = iter(())

    def next_puzzle(self) -> Steps[Puzzle]:
        while True:
            if (position := next(self._positions, None)) is None:
                self._positions = self._play_batch()
            elif puzzle := self._as_puzzle(position):
                return puzzle
            yield

    def _play_batch(self) -> Iterator[str]:
        """At most one position of each board, or two puzzles in a row would look alike."""
        shape = self._shape
        openings, mines, _, opened = finish(draw_opened(shape, _DRAWS, self._rng))
        safe, undecided = inverse(mines, shape.width), inverse(opened, shape.width)
        solvable = finish(find_solvable(safe, undecided))
        openings, mines, safe, undecided = select(solvable, openings, mines, safe, undecided)
        if self._lesson != "one_number":
            wanted = _MINES_PROVED[self._lesson]
            undecided, by_pairs = standstills(safe, undecided, closed=wanted == 2)
            found = occupied(by_pairs) & (count(by_pairs & mines) == wanted)
            openings, mines, undecided = select(found, openings, mines, undecided)
        for layout, rows in zip(
            to_layouts(shape, mines, openings), undecided.T.tolist(), strict=True
        ):
            covered = sum(row << index * shape.width for index, row in enumerate(rows))
            yield "".join(
                COVERED if shown == MINE or covered >> cell & 1 else shown
                for cell, shown in enumerate(layout.solution)
            )

    def _as_puzzle(self, position: str) -> Puzzle | None:
        shape = self._shape
        if self._lesson != "one_number":
            unflagged = Round(shape.width, position, bits_showing(position, DIGITS), 0)
            flagged = unflagged.after(unflagged.by_one)
            if not _needs_only(self._lesson, flagged) or _has_easier(
                self._lesson, flagged, unflagged
            ):
                return None
            position = "".join(
                FLAG if flagged.known >> cell & 1 else shown for cell, shown in enumerate(position)
            )
        puzzle = puzzle_at(shape, position, near=shape.area // 2, counting=False)
        is_fair = (
            puzzle and puzzle["pattern"] == self._lesson and not _can_be_guessed(shape, puzzle)
        )
        return puzzle if is_fair else None


def _needs_only(lesson: Lesson, flagged: Round) -> bool:
    answers = [finding for finding in flagged.by_one + flagged.by_more if finding.safe]
    return bool(answers) and all(
        flagged.pattern(answer) == lesson and not _is_open_line(answer) for answer in answers
    )


def _is_open_line(finding: Finding) -> bool:
    """A closed one has a safe cell for each 2."""
    return len(finding.numbers) > 2 and finding.safe.bit_count() > len(finding.numbers) - 2


def _has_easier(lesson: Lesson, flagged: Round, unflagged: Round) -> bool:
    """Even if it proves only a mine. And a reduced 1-1 may be a 1-2 to one who ignores the flag."""
    easier = PATTERNS[: PATTERNS.index(lesson)]
    return any(
        (finding.safe or finding.mines & ~flagged.known) and view.pattern(finding) in easier
        for view in (flagged, unflagged)
        for finding in view.by_more
    )


def _can_be_guessed(shape: Shape, puzzle: Puzzle) -> bool:
    """Whether a blind tap beside a number would be right more often than not."""
    cells = puzzle["cells"]
    beside_numbers = spread(bits_showing(cells, DIGITS), shape.width, shape.height)
    return 2 * len(puzzle["safe"]) > (beside_numbers & bits_showing(cells, COVERED)).bit_count()
