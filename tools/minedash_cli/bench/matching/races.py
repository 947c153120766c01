"""One person after another starts with no history and races the real bots' brain on real boards."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from minedash.board.layout import Layout
from minedash.board.moves import play
from minedash.board.sizes import RACE_PRESETS, RACE_SHAPES, Size
from minedash.protocol.terms import FREEZE_MS, MAX_RECENT_TIMES, Penalty
from minedash.rules.race.pacing import matched_paces_ms
from minedash_boardgen.making.deal import QUICK_BATCH, race_batch, scaled
from minedash_bots.brain import Brain
from minedash_cli.bench.matching.people import Person

RACES_EACH = 25
"""Those that count. Before them comes a first one, whose bots know nothing of the person."""
_PENALTY: Penalty = "freeze_5"
_LEAST_DONE_TO_PROJECT = 0.4
"""As in the web client's history."""


class Result(NamedTuple):
    won: bool
    time_ms: int


def race_matched_bots(person: Person, size: Size, people: int, seed: int) -> list[Result]:
    spec, freeze_ms = RACE_PRESETS[size], FREEZE_MS[_PENALTY]
    limit_ms = RACE_SHAPES[size].limit_s * 1000
    boards, rng, results = _boards(size, seed), Random(seed), []
    for _ in range(people):
        recent_ms: list[int] = []
        for game in range(1 + RACES_EACH):
            layout = next(boards)
            timeline = person.timeline(layout, game, freeze_ms, rng)
            time_ms, _ = timeline[-1]
            bots_ahead = [
                _bot_clear_ms(time_ms, layout, pace_ms, freeze_ms, rng)
                for pace_ms in matched_paces_ms(spec, _PENALTY, recent_ms)
            ]
            if game:
                results.append(Result(time_ms <= limit_ms and not any(bots_ahead), time_ms))
            stop_ms = min(time_ms, limit_ms)
            if person.gives_up and all(bots_ahead):
                stop_ms = min(stop_ms, max(filter(None, bots_ahead)))
            done = max((share for at_ms, share in timeline if at_ms <= stop_ms), default=0)
            if done >= _LEAST_DONE_TO_PROJECT:
                recent_ms = [round(stop_ms / done), *recent_ms][:MAX_RECENT_TIMES]
    return results


def _bot_clear_ms(
    within_ms: int, layout: Layout, pace_ms: int, freeze_ms: int, rng: Random
) -> int | None:
    brain, cells = Brain(pace_ms, layout.width, layout.height, rng), layout.opened
    time_ms = 0
    while (time_ms := time_ms + brain.thinking_ms()) <= within_ms:
        cell = brain.choose(cells)
        assert cell is not None
        outcome = play(layout, cells, "uncover", cell, classic=False)
        if outcome.cleared:
            return time_ms
        cells, time_ms = outcome.cells, time_ms + freeze_ms * bool(outcome.hits)
    return None


def _boards(size: Size, seed: int) -> Iterator[Layout]:
    rng = np.random.default_rng(seed)
    while True:
        yield from race_batch(size, scaled(QUICK_BATCH, RACE_SHAPES[size]), rng)
