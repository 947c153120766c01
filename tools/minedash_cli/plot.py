"""Scales and shapes that the SVG charts of the load tester and the benchmarks are drawn with."""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

_MOST_STEPS = 5


class Scale(NamedTuple):
    ticks: Sequence[float]
    logarithmic: bool

    def share(self, value: float) -> float:
        """0 at the first tick, and 1 at the last."""
        low, high = self.ticks[0], self.ticks[-1]
        if self.logarithmic:
            return math.log(max(value, low) / low) / math.log(high / low)
        return value / high


def linear_scale(values: Sequence[float]) -> Scale:
    top = max([1, *values])
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_STEPS >= top)
    return Scale([step * index for index in range(math.ceil(top / step) + 1)], logarithmic=False)


def logarithmic_scale(values: Sequence[float]) -> Scale:
    """In whole decades."""
    powers = [math.log10(value) for value in values if value > 0] or [0]
    decades = range(math.floor(min(powers)), math.floor(max(powers)) + 2)
    return Scale([10.0**power for power in decades], logarithmic=True)


class PlotArea(NamedTuple):
    """The part of a picture that lies within its axes, in pixels."""

    left: int
    right: int
    top: int
    bottom: int

    def x(self, share: float) -> float:
        return round(self.left + (self.right - self.left) * share, 1)

    def y(self, share: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * share, 1)

    def rule(self, y: float, attributes: str) -> str:
        return f'<line x1="{self.left}" x2="{self.right}" y1="{y}" y2="{y}" {attributes}/>'


def text(x: float, y: float, words: str, anchor: str, colour: str | None = None) -> str:
    fill = f' fill="{colour}"' if colour else ""
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{fill}>{words}</text>'
