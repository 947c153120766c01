"""A short, seeded run of `minedash bench matching`, and the figures that the pacing relies on."""

from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
import pytest

from minedash.board.moves import play
from minedash.board.sizes import RACE_PRESETS, Shape, custom_spec
from minedash.rules.race.pacing import expected_moves
from minedash_boardgen.making.deal import race_batch, seek_race_board
from minedash_boardgen.steps import finish
from minedash_bots.brain import Brain
from minedash_cli.bench.matching.people import BY_SKILL
from minedash_cli.bench.matching.races import race_matched_bots
from minedash_cli.bench.matching.wins import FAIR_PERCENT


def safe_uncovers(layout, rng):
    brain, cells, uncovers = Brain(1_000, layout.width, layout.height, rng), layout.opened, 0
    while (cell := brain.choose(cells)) is not None:
        outcome = play(layout, cells, "uncover", cell, classic=False)
        cells, uncovers = outcome.cells, uncovers + bool(outcome.opened)
    return uncovers


@pytest.mark.parametrize("skill", BY_SKILL)
def test_players_of_any_skill_win_about_one_race_in_three(skill):
    results = race_matched_bots(BY_SKILL[skill], "medium", people=12, seed=1)
    least, most = FAIR_PERCENT
    assert least <= 100 * fmean(result.won for result in results) <= most


def test_the_same_seed_gives_the_same_races():
    first, again, other = (race_matched_bots(BY_SKILL["slow"], "easy", 1, s) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("size", "boards"),
    [("easy", 200), ("medium", 100), ("hard", 50), ("large", 40), ("expert", 15)],
)
def test_the_pacing_knows_how_many_moves_a_bot_needs_on_each_size(size, boards):
    rng, layouts = Random(1), islice(race_batch(size, 8192, np.random.default_rng(1)), boards)
    moves = fmean(safe_uncovers(layout, rng) for layout in layouts)
    assert expected_moves(RACE_PRESETS[size]) == pytest.approx(moves, rel=0.04)


@pytest.mark.parametrize("shape", [Shape(8, 8, 5), Shape(5, 30, 21), Shape(12, 12, 28)], ids=str)
def test_and_roughly_on_a_custom_board(shape):
    rng, dealer = Random(1), np.random.default_rng(1)
    moves = fmean(safe_uncovers(finish(seek_race_board(shape, dealer)), rng) for _ in range(25))
    assert expected_moves(custom_spec(shape)) == pytest.approx(moves, rel=0.2)
