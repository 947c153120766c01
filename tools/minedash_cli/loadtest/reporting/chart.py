"""Lines over the seconds of a run, as SVG. The page's style sheet colours them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minedash_cli.plot import PlotArea, linear_scale, logarithmic_scale, text

_WIDTH, _HEIGHT = 880, 230
_AREA = PlotArea(left=64, right=860, top=12, bottom=200)
_MOST_STEPS_ACROSS = 10
_TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


class Line(NamedTuple):
    name: str
    colour: str
    """A class of the style sheet."""
    points: dict[int, float | None]
    """By the second. The line breaks wherever there is no value."""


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
        return _AREA.x(second / end)

    def y(value: float) -> float:
        return _AREA.y(scale.share(value))

    shapes = [
        f'<rect class="band" x="{x(start)}" y="{_AREA.top}" width="{x(stop) - x(start):.1f}" '
        f'height="{_AREA.bottom - _AREA.top}"/>'
        for start, stop in bands
    ]
    for tick in scale.ticks:
        shapes.append(_AREA.rule(y(tick), 'class="grid"'))
        shapes.append(text(_AREA.left - 8, y(tick) + 4, f"{tick:,.10g}", "end"))
    shapes += (text(x(at), _AREA.bottom + 20, _clock(at), "middle") for at in _time_ticks(end))
    keys = [f'<span class="key {line.colour}">{line.name}</span>' for line in lines]
    if threshold:
        shapes.append(_AREA.rule(y(threshold), 'class="threshold red"'))
        keys.append(f'<span class="key threshold red">threshold, {threshold:,g}</span>')
    for line in lines:
        # A second's value stands at its middle. "h0" draws a dot where one stands alone.
        path = "".join(
            f"{'L' if joined else 'M'}{x(second + 0.5)} {y(value)}{'' if joined else 'h0'}"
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
