"""Latency against players, as an SVG that reads on a light page or a dark one."""

import math
from collections.abc import Sequence
from typing import Literal

from minedash_cli.bench.findings import Run
from minedash_cli.bench.parts.racing import CAPACITY_P99_MS
from minedash_cli.plot import PlotArea, logarithmic_scale, text

_WIDTH, _HEIGHT = 720, 380
_AREA = PlotArea(left=90, right=660, top=56, bottom=320)
_SERIES: dict[Literal["p50", "p95", "p99"], str] = {
    "p50": "#5ec8ff",
    "p95": "#b69cff",
    "p99": "#ffc53d",
}
_LABEL, _LIMIT = "#aab4d4", "#ff7a7a"
_LABEL_GAP = 15


def latency_chart(runs: Sequence[Run]) -> str:
    """The latency axis is logarithmic, in whole decades, and always holds the target."""
    reports = sorted((run["report"] for run in runs), key=lambda report: report["players"])
    series = {
        name: [(r["players"], ms) for r in reports if (ms := r["latency_ms"][name])]
        for name in _SERIES
    }
    latencies = (ms for points in series.values() for _, ms in points)
    scale = logarithmic_scale([CAPACITY_P99_MS, *latencies])
    left, right, _, bottom = _AREA

    def x(players: int) -> float:
        return _AREA.x(players / reports[-1]["players"])

    def y(ms: float) -> float:
        return _AREA.y(scale.share(ms))

    shapes = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="12" fill="#0e1322"/>',
        text(left, 32, "Time from a move being due to its acknowledgement", "start", "#f2f5ff"),
        text((left + right) / 2, bottom + 44, "Players", "middle", _LABEL),
    ]
    for ms in scale.ticks:
        shapes.append(_AREA.rule(y(ms), 'stroke="#2a3558"'))
        shapes.append(text(left - 8, y(ms) + 4, f"{ms:,g} ms", "end", _LABEL))
    shapes.append(_AREA.rule(y(CAPACITY_P99_MS), f'stroke="{_LIMIT}" stroke-dasharray="6 5"'))
    shapes.append(text(left + 6, y(CAPACITY_P99_MS) - 7, "p99 limit", "start", _LIMIT))
    for players in (report["players"] for report in reports):
        shapes.append(text(x(players), bottom + 22, f"{players:,}", "middle", _LABEL))
    label_y = math.inf
    for name, colour in _SERIES.items():
        points = [(x(players), y(ms)) for players, ms in series[name]]
        path = " ".join(f"{across},{down}" for across, down in points)
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        shapes += (f'<circle cx="{cx}" cy="{cy}" r="3.5" fill="{colour}"/>' for cx, cy in points)
        if points:
            label_y = min(points[-1][1] + 4, label_y - _LABEL_GAP)
            shapes.append(text(right + 12, label_y, name, "start", colour))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'width="{_WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13">',
            "<title>Move latency against the number of players</title>",
            *shapes,
            "</svg>\n",
        ]
    )
