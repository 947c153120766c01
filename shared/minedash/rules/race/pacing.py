"""How fast bots play: at each level, and to give one player a fair race.

A pace is a bot's mean time for a move.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import sqrt
from statistics import median_low

from minedash.board.sizes import BoardSpec, Size
from minedash.protocol.terms import FREEZE_MS, BotLevel, Penalty

LEVEL_PACES_MS: dict[BotLevel, int] = {"easy": 3_500, "medium": 2_000, "hard": 1_000}
FASTEST_PACE_MS = 150
SLOWEST_PACE_MS = 9_000
"""Slower than this, a bot would not clear Easy within the time limit."""
RELATIVE_PACES = (0.9, 1.0, 1.1)
"""One for each matched bot."""

_SLIPS_BY_PACE = ((0, 0.0), (1_000, 0.004), (2_000, 0.015), (3_500, 0.04))
_PRESET_MOVES: dict[Size, float] = {
    "easy": 16.5, "medium": 31.2, "hard": 54.9, "large": 77.9, "expert": 200,
}  # fmt: skip
"""A bot's mean number of moves to clear the board."""

_WIN_SHARE = 1 / 3
_WEIGHT_KEPT_PER_GAME = 0.8
_FURTHEST_FROM_MEDIAN = 1.4


def matched_paces_ms(spec: BoardSpec, penalty: Penalty, recent_ms: Sequence[int]) -> list[int]:
    """Fastest first. With no times to go by, they are about as fast as easy bots."""
    moves = expected_moves(spec)
    move_ms = _time_to_beat_ms(recent_ms) / moves if recent_ms else LEVEL_PACES_MS["easy"]
    # The first of three finishes ahead of their mean: the fewer the moves, the further by luck.
    move_ms *= 0.98 + 0.55 / sqrt(moves)
    move_ms -= slips_per_move(move_ms) * FREEZE_MS.get(penalty, 0)
    least, most = FASTEST_PACE_MS / RELATIVE_PACES[0], SLOWEST_PACE_MS / RELATIVE_PACES[-1]
    return [round(min(max(move_ms, least), most) * share) for share in RELATIVE_PACES]


def nearest_level(pace_ms: int) -> BotLevel:
    return min(LEVEL_PACES_MS, key=lambda level: abs(LEVEL_PACES_MS[level] - pace_ms))


def slips_per_move(pace_ms: float) -> float:
    return _interpolate(_SLIPS_BY_PACE, pace_ms)


def expected_moves(spec: BoardSpec) -> float:
    """On a custom board, a fit: two for each mine, and fewer if it is sparse or crowded."""
    if spec.size in _PRESET_MOVES:
        return _PRESET_MOVES[spec.size]
    per_mine = min(10 * spec.mines / spec.area + 9 / sqrt(spec.area), 2)
    return max(min(per_mine * spec.mines, 0.6 * (spec.area - spec.mines)), 3)


def _time_to_beat_ms(recent_ms: Sequence[int]) -> float:
    """What the player beats in one game of three. The latest games count most."""
    usual_ms = median_low(recent_ms)
    least, most = usual_ms / _FURTHEST_FROM_MEDIAN, usual_ms * _FURTHEST_FROM_MEDIAN
    games = sorted(
        (min(max(time_ms, least), most), _WEIGHT_KEPT_PER_GAME**age)
        for age, time_ms in enumerate(recent_ms)
    )
    totals = list(accumulate(weight for _, weight in games))
    times_by_share = [
        ((total - weight / 2) / totals[-1], time_ms)
        for (time_ms, weight), total in zip(games, totals, strict=True)
    ]
    return _interpolate(times_by_share, _WIN_SHARE)


def _interpolate(points: Sequence[tuple[float, float]], x: float) -> float:
    """Along straight lines between the points, and level beyond them."""
    x = max(x, points[0][0])
    for (x0, y0), (x1, y1) in pairwise(points):
        if x < x1:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return points[-1][1]
