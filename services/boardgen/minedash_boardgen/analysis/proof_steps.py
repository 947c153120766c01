"""A proof as a player can follow it: first the mines that it rests on, then its own cell.

Mines are proved in rounds. The first starts from those that the player has found, and adds what one
number proves: a number that needs every covered neighbour does so whatever else is known, so once
is enough. Each later round adds what two numbers, or a line of them, prove. A proof ends in the
earliest round that it can, and works back from there to the few findings that it needs.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minedash.board.bits import bits_showing, from_bits, spread, to_bits
from minedash.board.cells import DIGITS, FLAG, MINE, squared_distance
from minedash.board.deduction import Deducer, Finding
from minedash.board.sizes import Shape
from minedash.protocol.review import PATTERNS, Pattern, Proof, ProofStep
from minedash_boardgen.analysis.rounds import Round

_DEDUCED = ("empty", "complete", "shared", "needs_all", "needs_unshared")
_OF_A_MINE = ("needs_all", "needs_unshared", "fits_mine", "total_mine", "only_mines_left")
_NEARBY = 3
"""Far enough from a cell for the numbers beside it, and for those that prove their mines."""
_STEPS_BEFORE_INFERENCE = 3_000
"""For one game. A count of the mines rests on every one of them, so each flag alters its steps."""


class _Use(NamedTuple):
    round: Round
    finding: Finding


class Derivation:
    """The rounds of one position, worked out as far as they are wanted."""

    def __init__(self, first: Round) -> None:
        self._rounds = [first, first.after(first.by_one)]

    def to_cell(self, cells: int, near: int, *, is_mine: bool = False) -> list[ProofStep] | None:
        """The simplest proof of any of these cells, and among equals of the nearest."""
        width = self._rounds[0].width

        def proved(use: _Use) -> int:
            return cells & (use.finding.mines if is_mine else use.finding.safe)

        def nearest(use: _Use) -> tuple[int, int]:
            return min((squared_distance(width, near, c), c) for c in from_bits(proved(use)))

        for endings in self._endings():
            proofs = [
                [*self._proving(use.round.rests_on(use.finding)), use]
                for use in endings
                if proved(use)
            ]
            if proofs:
                *earlier, last = min(proofs, key=lambda uses: (_cost(uses), nearest(uses[-1])))
                step, (_, cell) = last.round.step(last.finding, is_mine=is_mine), nearest(last)
                step["mines" if is_mine else "safe"].sort(key=lambda each: each != cell)
                return [*_mine_steps(earlier), step]
        return None

    def to_mines(self, mines: int) -> list[ProofStep]:
        while mines & ~self._rounds[-1].known and self._extend():
            pass
        return _mine_steps(self._proving(mines))

    def _endings(self) -> Iterator[list[_Use]]:
        """The findings that may end a proof, in groups, the simplest first."""
        for each in self._rounds[:2]:
            yield [_Use(each, finding) for finding in each.by_one]
        # A pattern that shows without the second round's mines spares the steps that prove them.
        first, second = self._rounds[:2]
        views = replace(first, numbers=second.in_play), second
        yield [_Use(each, finding) for each in views for finding in each.by_more]
        while self._extend():
            last = self._rounds[-1]
            yield [_Use(last, finding) for finding in last.by_one]
            yield [_Use(last, finding) for finding in last.by_more]

    def _extend(self) -> bool:
        last = self._rounds[-1]
        self._rounds.append(last.after(last.by_more))
        return self._rounds[-1].known != last.known

    def _proving(self, mines: int) -> list[_Use]:
        """From the last round back, each time by the finding that proves most of what is wanted."""
        uses: list[_Use] = []
        for depth in reversed(range(len(self._rounds) - 1)):
            this, chosen = self._rounds[depth], []
            while wanted := mines & self._rounds[depth + 1].known & ~this.known:
                best = _most_useful(this, this.by_more if depth else this.by_one, wanted)
                chosen.append(_Use(this, best))
                mines = mines & ~best.mines | this.rests_on(best)
            uses = chosen + uses
        return uses


def _most_useful(this: Round, findings: list[Finding], wanted: int) -> Finding:
    return min(
        (finding for finding in findings if finding.mines & wanted),
        key=lambda finding: (
            -(finding.mines & wanted).bit_count(),
            PATTERNS.index(this.pattern(finding)),
            this.cells[finding.numbers[0]],
        ),
    )


def _cost(uses: list[_Use]) -> tuple[bool, int, int]:
    patterns = [this.pattern(finding) for this, finding in uses]
    return "two_numbers" in patterns, len(uses), max(map(PATTERNS.index, patterns))


def _mine_steps(uses: list[_Use]) -> list[ProofStep]:
    """One number does not prove again what the step before it did."""
    steps, proved = [], 0
    for this, finding in uses:
        if len(finding.numbers) == 1 and (repeated := finding.mines & proved):
            later = this.after([finding._replace(mines=repeated)])
            steps.append(later.step(finding._replace(mines=finding.mines ^ repeated)))
        else:
            steps.append(this.step(finding))
        proved |= finding.mines
    return steps


def hardest(steps: list[ProofStep]) -> Pattern:
    return max((step["pattern"] for step in steps), key=PATTERNS.index)


class StepFinder:
    """Follows one board through a game."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._deducer = Deducer(shape.width, shape.height)
        self._proved = 0
        self._steps_left = _STEPS_BEFORE_INFERENCE
        self._proved_in: tuple[int, int] | None = None

    def found(self, cells: str) -> int:
        """The mines that need no step: those that show, and flagged ones that can be proved."""
        flags = bits_showing(cells, FLAG)
        position = bits_showing(cells, DIGITS), bits_showing(cells, MINE)
        if flags & ~self._proved and position != self._proved_in:
            self._proved, self._proved_in = to_bits(self._deducer.find_mines(cells)), position
        return position[1] | flags & self._proved

    def steps_of(self, cells: str, proof: Proof) -> list[ProofStep]:
        cell, is_mine = proof["cell"], proof["rule"] in _OF_A_MINE
        if proof["rule"] not in _DEDUCED:
            last = ProofStep(
                numbers=proof["numbers"],
                known=proof["mines"],
                shared=[],
                mines=[cell] if is_mine else [],
                safe=[] if is_mine else [cell],
                rule=proof["rule"],
                params=proof["params"],
                pattern="many_numbers",
            )
            if self._steps_left <= 0:
                return [last]
            earlier = self._derivation(cells).to_mines(to_bits(proof["mines"]))
            self._steps_left -= len(earlier)
            return [*earlier, last]
        nearby = 1 << cell
        for _ in range(_NEARBY):
            nearby = spread(nearby, self._shape.width, self._shape.height)
        # Most proofs go one number at a time, and those need no look at the rest of the board.
        steps = self._derivation(cells, nearby).to_cell(1 << cell, cell, is_mine=is_mine)
        if not steps or hardest(steps) != "one_number":
            steps = self._derivation(cells).to_cell(1 << cell, cell, is_mine=is_mine)
        assert steps, "Uncovering more never undoes a deduction"
        return steps

    def simplest(self, cells: str, near: int) -> list[ProofStep] | None:
        """Of any safe cell. None if it takes more than the two rules."""
        return self._derivation(cells).to_cell(-1, near)

    def _derivation(self, cells: str, within: int = -1) -> Derivation:
        numbers = bits_showing(cells, DIGITS) & within
        return Derivation(Round(self._shape.width, cells, numbers, self.found(cells)))
