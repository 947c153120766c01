"""Latency against players, as an SVG that reads on a light page or a dark one."""

import math
from collections.abc import Sequence
from typing import Literal

from minedash_cli.bench.findings import Run
from minedash_cli.bench.parts.racing import CAPACITY_P99_MS

_WIDTH, _HEIGHT = 720, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 660, 56, 320
_SERIES: dict[Literal["p50", "p95", "p99"], str] = {
    "p50": "#5ec8ff",
    "p95": "#b69cff",
    "p99": "#ffc53d",
}
_LABEL_GAP = 15


def latency_chart(runs: Sequence[Run]) -> str:
    """The latency axis is logarithmic, in whole decades, and always holds the target."""
    reports = sorted((run["report"] for run in runs), key=lambda report: report["players"])
    series = {
        name: [(r["players"], ms) for r in reports if (ms := r["latency_ms"][name])]
        for name in _SERIES
    }
    values = [CAPACITY_P99_MS, *(ms for points in series.values() for _, ms in points)]
    low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1

    def x(players: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * players / reports[-1]["players"], 1)

    def y(ms: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (math.log10(ms) - low) / (high - low), 1)

    shapes = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="12" fill="#0e1322"/>',
        _text(_LEFT, 32, "Time from a move being due to its acknowledgement", "start", "#f2f5ff"),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 44, "Players", "middle"),
    ]
    for ms in (10.0**power for power in range(low, high + 1)):
        shapes += [
            _rule(y(ms), 'stroke="#2a3558"'),
            _text(_LEFT - 8, y(ms) + 4, f"{ms:,g} ms", "end"),
        ]
    shapes += [
        _rule(y(CAPACITY_P99_MS), 'stroke="#ff7a7a" stroke-dasharray="6 5"'),
        _text(_LEFT + 6, y(CAPACITY_P99_MS) - 7, "p99 limit", "start", "#ff7a7a"),
        *(_text(x(r["players"]), _BOTTOM + 22, f"{r['players']:,}", "middle") for r in reports),
    ]
    label_y = math.inf
    for name, colour in _SERIES.items():
        points = [(x(players), y(ms)) for players, ms in series[name]]
        path = " ".join(f"{across},{down}" for across, down in points)
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        shapes += (f'<circle cx="{cx}" cy="{cy}" r="3.5" fill="{colour}"/>' for cx, cy in points)
        if points:
            label_y = min(points[-1][1] + 4, label_y - _LABEL_GAP)
            shapes.append(_text(_RIGHT + 12, label_y, name, "start", colour))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'width="{_WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13">',
            "<title>Move latency against the number of players</title>",
            *shapes,
            "</svg>\n",
        ]
    )


def _rule(y: float, stroke: str) -> str:
    return f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y}" y2="{y}" {stroke}/>'


def _text(x: float, y: float, words: str, anchor: str, colour: str = "#aab4d4") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{words}</text>'
