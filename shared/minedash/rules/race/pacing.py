"""How fast bots play: at each level, and to give one player a fair race.

A pace is a bot's mean time for a move. After any change, run `minedash bench matching`.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import exp, inf, sqrt
from statistics import median_low

from minedash.board.sizes import BoardSpec, Size
from minedash.protocol.terms import FREEZE_MS, BotLevel, Penalty

LEVEL_PACES_MS: dict[BotLevel, int] = {"easy": 3_500, "medium": 2_000, "hard": 1_000}
FASTEST_PACE_MS = 150
RELATIVE_PACES = (0.9, 1.0, 1.1)
"""One for each matched bot."""

_SLIPS_BY_PACE = ((0, 0.0), (1_000, 0.004), (2_000, 0.015), (3_500, 0.04))
_PRESET_MOVES: dict[Size, float] = {
    "easy": 16.6,
    "medium": 31.2,
    "hard": 56,
    "large": 78,
    "expert": 200,
}
"""The mean number of safe uncovers with which a bot clears the board."""

_SHARE_OF_GAMES_FASTER = 0.32
"""A little under a third, since the bots' own luck draws the odds towards even."""
_WEIGHT_KEPT_PER_GAME = 0.8
_FURTHEST_FROM_MEDIAN = 1.4
_MOST_OF_TIME_LIMIT = 2 / 3
"""For the first bot, so that the last one usually clears too."""


def matched_paces_ms(spec: BoardSpec, penalty: Penalty, recent_ms: Sequence[int]) -> list[int]:
    """Fastest first. With no times to go by, they lie either side of an easy bot's."""
    middle_ms: float = LEVEL_PACES_MS["easy"]
    if recent_ms:
        longest_ms = 1000 * (spec.limit_s or inf) * _MOST_OF_TIME_LIMIT
        first_clear_ms, moves = min(_time_to_beat_ms(recent_ms), longest_ms), expected_moves(spec)
        uncover_ms = first_clear_ms * _lead_of_the_first(moves) / moves
        # A slip costs a move and a freeze.
        slips = slips_per_move(uncover_ms)
        middle_ms = (uncover_ms - slips * FREEZE_MS.get(penalty, 0)) / (1 + slips)
    middle_ms = max(middle_ms, FASTEST_PACE_MS / min(RELATIVE_PACES))
    return [round(middle_ms * share) for share in RELATIVE_PACES]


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


def _lead_of_the_first(moves: float) -> float:
    """How many times longer the middle bot takes than whichever clears first.

    The best of three draws lies 0.85 standard deviations below their mean. The variance is that
    of the paces, and that of luck, which evens out over the moves.
    """
    return exp(0.85 * sqrt(0.013 + 0.35 / moves))


def _time_to_beat_ms(recent_ms: Sequence[int]) -> float:
    """One of the player's better times. The latest count most, and a freak one counts little."""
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
    return _interpolate(times_by_share, _SHARE_OF_GAMES_FASTER)


def _interpolate(points: Sequence[tuple[float, float]], x: float) -> float:
    """Along straight lines between the points, and level beyond them."""
    x = max(x, points[0][0])
    for (x0, y0), (x1, y1) in pairwise(points):
        if x < x1:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return points[-1][1]
