"""Made-up people, who play otherwise than the bots do. Their figures are estimates, not data.

A person works a deduction at a time, is slowed by a hard one and by a long look for it, has good
and bad games, is now and then distracted, and hits mines when the deduction is hard.
"""

from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from minedash.board.cells import COVERED, count_uncovered, squared_distance
from minedash.board.deduction import Deducer
from minedash.board.layout import Layout
from minedash.board.moves import play

_PAIR_EFFORT = 4
"""How much longer two numbers take to read than one, and how much more often they are misread."""
_SQUARES_SCANNED_PER_THOUGHT = 8
_THOUGHT_SPREAD = 0.6
_DISTRACTED_MS = 20_000


@dataclass(frozen=True)
class Person:
    thought_ms: int
    """The median for reading one number."""
    tap_ms: int
    misreadings: float
    """For each number read. Each one is a hit."""
    form_spread: float = 0.15
    """The standard deviation of the logarithm of their speed, from game to game."""
    distracted_games: float = 0.03
    gain_per_game: float = 0.0
    gives_up: bool = False
    """Once all three bots have cleared. Their device then projects a time from how far they got."""

    def timeline(
        self, layout: Layout, game: int, freeze_ms: int, rng: Random
    ) -> list[tuple[int, float]]:
        """After each deduction: the time, and the share of the board that is done."""
        deducer, cells, eye = Deducer(layout.width, layout.height), layout.opened, layout.opening
        working_ms, hits, steps = 0.0, 0, []
        while deductions := deducer.deductions(cells):
            distance, deduction = min(
                (sqrt(squared_distance(layout.width, eye, each.numbers[0])), each)
                for each in deductions
            )
            effort = _PAIR_EFFORT if len(deduction.numbers) > 1 else 1
            thoughts = effort + distance / _SQUARES_SCANNED_PER_THOUGHT
            working_ms += self.thought_ms * thoughts * rng.lognormvariate(0, _THOUGHT_SPREAD)
            hits += rng.random() < self.misreadings * effort
            for eye in deduction.safe:
                if cells[eye] == COVERED:
                    cells = play(layout, cells, "uncover", eye, classic=False).cells
                    working_ms += self.tap_ms
            steps.append((working_ms, hits, count_uncovered(cells) - layout.opened_count))
        form = rng.lognormvariate(0, self.form_spread) * (1 - self.gain_per_game) ** game
        is_distracted = rng.random() < self.distracted_games
        lost_ms = rng.expovariate(1 / _DISTRACTED_MS) if is_distracted else 0
        to_open = layout.safe_count - layout.opened_count
        return [
            (round(ms * form + lost_ms) + n * freeze_ms, done / to_open) for ms, n, done in steps
        ]


_MIDDLING = Person(thought_ms=900, tap_ms=350, misreadings=0.015)
BY_SKILL = {
    "slow": Person(thought_ms=3_000, tap_ms=700, misreadings=0.04, form_spread=0.2),
    "middling": _MIDDLING,
    "expert": Person(thought_ms=180, tap_ms=130, misreadings=0.005, form_spread=0.1),
}
BY_HABIT = {
    "steady": replace(_MIDDLING, misreadings=0, form_spread=0.02, distracted_games=0),
    "erratic": replace(_MIDDLING, misreadings=0.04, form_spread=0.4, distracted_games=0.15),
    "improving": replace(_MIDDLING, gain_per_game=0.02),
    "impatient": replace(_MIDDLING, gives_up=True),
}
