"""Lines over the seconds of a run, as SVG. The page's style sheet colours them."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

_WIDTH, _HEIGHT = 880, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 860, 12, 200
_MOST_STEPS_UP, _MOST_STEPS_ACROSS = 5, 10
_TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


class Line(NamedTuple):
    name: str
    colour: str
    """A class of the style sheet."""
    points: dict[int, float | None]
    """By the second. The line breaks wherever there is no value."""


class Scale(NamedTuple):
    ticks: Sequence[float]
    logarithmic: bool

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        if self.logarithmic:
            share = math.log(max(value, low) / low) / math.log(high / low)
        else:
            share = value / high
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def linear_scale(values: Sequence[float]) -> Scale:
    top = max([1, *values])
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_STEPS_UP >= top)
    return Scale([step * index for index in range(math.ceil(top / step) + 1)], logarithmic=False)


def logarithmic_scale(values: Sequence[float]) -> Scale:
    """In whole decades."""
    powers = [math.log10(value) for value in values if value > 0] or [0]
    decades = range(math.floor(min(powers)), math.floor(max(powers)) + 2)
    return Scale([10.0**power for power in decades], logarithmic=True)


def time_chart(
    title: str,
    lines: Sequence[Line],
    bands: Sequence[tuple[float, float]],
    *,
    logarithmic: bool = False,
    threshold: float | None = None,
) -> str:
    """`bands` are shaded, from one second to another."""
    end = max(second for line in lines for second in line.points) + 1
    values = [value for line in lines for value in line.points.values() if value is not None]
    values += [threshold] if threshold else []
    scale = logarithmic_scale(values) if logarithmic else linear_scale(values)

    def x(second: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * second / end, 1)

    shapes = [
        f'<rect class="band" x="{x(start)}" y="{_TOP}" width="{x(stop) - x(start):.1f}" '
        f'height="{_BOTTOM - _TOP}"/>'
        for start, stop in bands
    ]
    for tick in scale.ticks:
        label = f"{tick:,.10g}"
        shapes += [_rule(scale.y(tick), "grid"), _text(_LEFT - 8, scale.y(tick) + 4, label, "end")]
    shapes += (_text(x(at), _BOTTOM + 20, _clock(at), "middle") for at in _time_ticks(end))
    keys = [f'<span class="key {line.colour}">{line.name}</span>' for line in lines]
    if threshold:
        shapes.append(_rule(scale.y(threshold), "threshold red"))
        keys.append(f'<span class="key threshold red">threshold, {threshold:,g}</span>')
    for line in lines:
        # A second's value stands at its middle. "h0" draws a dot where one stands alone.
        path = "".join(
            f"{'L' if joined else 'M'}{x(second + 0.5)} {scale.y(value)}{'' if joined else 'h0'}"
            for second, value, joined in _strokes(line)
        )
        shapes.append(f'<path class="line {line.colour}" d="{path}"/>')
    return (
        f"<figure><figcaption><h2>{title}</h2>{''.join(keys)}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}, over time">'
        f"{''.join(shapes)}</svg></figure>"
    )


def _strokes(line: Line) -> Iterator[tuple[int, float, bool]]:
    for second, value in line.points.items():
        if value is not None:
            yield second, value, line.points.get(second - 1) is not None


def _time_ticks(end: int) -> range:
    least = end / _MOST_STEPS_ACROSS
    hours = 3600 * math.ceil(least / 3600)
    return range(0, end + 1, next((step for step in _TIME_STEPS_S if step >= least), hours))


def _clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _rule(y: float, style: str) -> str:
    return f'<line class="{style}" x1="{_LEFT}" x2="{_RIGHT}" y1="{y}" y2="{y}"/>'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'
