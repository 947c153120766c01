"""What follows from a position in one step, and how such a step is told."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_
from typing import Self

from minedash.board.bits import bits_showing, from_bits, neighbour_bits, overlapping_bits, to_bits
from minedash.board.cells import DIGITS
from minedash.board.deduction import Finding, Needs, needs_of, pairs, singles
from minedash.protocol.review import Pattern, ProofStep, StepRule
from minedash_boardgen.analysis.patterns import lines, pattern_of

_LINE_RULES: dict[int, StepRule] = {3: "one_two_one", 4: "one_two_two_one"}


@dataclass
class Round:
    """The findings of these numbers, once these mines are known."""

    width: int
    cells: str
    numbers: int
    known: int

    @cached_property
    def by_one(self) -> list[Finding]:
        return list(singles(self._needs))

    @cached_property
    def by_more(self) -> list[Finding]:
        """A 1-2 that is the end of a longer pattern is left to that."""
        found = list(lines(self._needs, self.width))
        ends = {numbers[:2] for line in found for numbers in (line.numbers, line.numbers[::-1])}
        overlapping = overlapping_bits(self.width, len(self.cells) // self.width)
        return found + [
            pair for pair in pairs(self._needs, overlapping) if pair.numbers not in ends
        ]

    @property
    def in_play(self) -> int:
        """The numbers that have an undecided neighbour."""
        return to_bits(self._needs)

    def after(self, findings: list[Finding]) -> Self:
        return replace(self, known=reduce(or_, (each.mines for each in findings), self.known))

    def pattern(self, finding: Finding) -> Pattern:
        return pattern_of(finding.numbers, self._needs, self.cells, self.width)

    def rests_on(self, finding: Finding) -> int:
        return self.known & reduce(or_, (self._around[number] for number in finding.numbers))

    def step(self, finding: Finding, *, is_mine: bool = True) -> ProofStep:
        """Told as a proof of its mines, or else of its safe cells."""
        numbers, known = finding.numbers, from_bits(self.rests_on(finding))
        first, last = int(self.cells[numbers[0]]), int(self.cells[numbers[-1]])
        (group, need), (last_group, _) = self._needs[numbers[0]], self._needs[numbers[-1]]
        rule: StepRule
        params = {"count": len(known)}
        if len(numbers) in _LINE_RULES:
            rule = _LINE_RULES[len(numbers)]
        elif len(numbers) == 1:
            rule = "needs_all" if is_mine else "complete" if first else "empty"
            params = params | {"number": first} if first else {}
        elif is_mine:
            rule, params = "needs_unshared", params | {"number": last, "other": first}
        else:
            rule = "shared"
            params = {"count": first - need, "number": first, "other": last, "needed": need}
        return ProofStep(
            numbers=list(numbers),
            known=known,
            shared=from_bits(group & last_group) if len(numbers) == 2 else [],
            mines=from_bits(finding.mines),
            safe=[] if is_mine else from_bits(finding.safe),
            rule=rule,
            params=params,
            pattern=self.pattern(finding),
        )

    @cached_property
    def _around(self) -> tuple[int, ...]:
        return neighbour_bits(self.width, len(self.cells) // self.width)

    @cached_property
    def _needs(self) -> Needs:
        undecided = ~(bits_showing(self.cells, DIGITS) | self.known)
        return needs_of(self.cells, self.numbers, undecided, self.known, self._around)
