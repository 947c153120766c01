"""What a game can teach its player: where they went wrong or were slow, and on which patterns."""

from collections import Counter
from statistics import median
from typing import NamedTuple

from minedash.board.sizes import Shape
from minedash.protocol.review import (
    PATTERNS,
    OwnPuzzle,
    Pattern,
    PatternTime,
    ProofStep,
    PuzzleCause,
)
from minedash_boardgen.analysis.puzzles import puzzle_at
from minedash_boardgen.steps import Steps

_MOST_PUZZLES: dict[PuzzleCause, int] = {"hit": 3, "guess": 1, "stall": 2}
_TRIES_PER_PUZZLE = 2
_SHORTEST_STALL_MS = 3_000
_STALL_IN_USUAL_WAITS = 3
_LONGEST_LOSS_MS = 30_000
"""Anything more is a telephone call, not a pattern."""


class Setback(NamedTuple):
    """In a position that had a provably safe cell."""

    cause: PuzzleCause
    at_ms: int
    position: str
    near: int
    mistake: list[ProofStep]
    stalled_ms: int = 0


class Wait(NamedTuple):
    """From one uncover to the next."""

    from_ms: int
    to_ms: int
    position: str
    """As it began: flags that go down meanwhile are part of the working out."""
    near: int
    pattern: Pattern | None
    """The simplest that would have ended it, if anything was provable."""
    frozen_ms: int
    """What the move that ended it cost."""

    @property
    def length_ms(self) -> int:
        return self.to_ms - self.from_ms


def stalls(waits: list[Wait]) -> list[Setback]:
    """Those that were long for this player, longest first."""
    shortest_ms = max(_SHORTEST_STALL_MS, _STALL_IN_USUAL_WAITS * _usual_ms(waits))
    return [
        Setback("stall", wait.from_ms, wait.position, wait.near, [], wait.length_ms)
        for wait in sorted(waits, key=lambda wait: -wait.length_ms)
        if wait.pattern and wait.length_ms >= shortest_ms
    ]


def own_puzzles(shape: Shape, setbacks: list[Setback]) -> Steps[list[OwnPuzzle]]:
    """The first few of each cause, less any whose answer is an answer to one already kept."""
    kept: list[OwnPuzzle] = []
    for cause, most in _MOST_PUZZLES.items():
        enough = len(kept) + most
        for each in [each for each in setbacks if each.cause == cause][: most * _TRIES_PER_PUZZLE]:
            puzzle = puzzle_at(shape, each.position, each.near) if len(kept) < enough else None
            answered = {cell for own in kept for cell in own["puzzle"]["safe"]}
            if puzzle and puzzle["steps"][-1]["safe"][0] not in answered:
                own = OwnPuzzle(
                    puzzle=puzzle,
                    cause=cause,
                    at_ms=each.at_ms,
                    cell=None if cause == "stall" else each.near,
                    mistake=each.mistake,
                    stalled_ms=each.stalled_ms,
                )
                kept.append(own)
            yield
    return kept


def pattern_times(waits: list[Wait]) -> list[PatternTime]:
    usual_ms = _usual_ms(waits)
    counts, lost_ms = Counter(wait.pattern for wait in waits), Counter[Pattern | None]()
    for wait in waits:
        over_ms = max(wait.length_ms - usual_ms, 0)
        lost_ms[wait.pattern] += min(over_ms, _LONGEST_LOSS_MS) + wait.frozen_ms
    return [
        PatternTime(pattern=pattern, count=counts[pattern], lost_ms=lost_ms[pattern])
        for pattern in PATTERNS
        if counts[pattern]
    ]


def _usual_ms(waits: list[Wait]) -> int:
    return round(median(wait.length_ms for wait in waits)) if waits else 0
