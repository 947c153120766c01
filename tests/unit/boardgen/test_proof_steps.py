from collections import Counter
from random import Random

import numpy as np
import pytest

from minedash.board.cells import COVERED, FLAG
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape
from minedash.protocol.review import PATTERNS
from minedash_boardgen.analysis.analyst import Analyst, find_hint
from minedash_boardgen.analysis.proof_steps import StepFinder
from minedash_boardgen.making.deal import race_batch
from tests.support.proofs import assert_steps_hold
from tests.support.solving import careless_positions, drawn, random_layout


def steps_for(picture, mines):
    width, height, cells = drawn(picture)
    steps = StepFinder(Shape(width, height, mines)).steps_of(
        cells, find_hint(width, height, mines, cells)
    )
    assert_steps_hold(width, cells, steps, mines)
    return [(step["pattern"], step["mines"], step["safe"]) for step in steps]


def test_a_mine_is_proved_before_it_is_used():
    assert steps_for("1.1..", 2) == [("one_number", [1], []), ("one_number", [], [3])]


@pytest.mark.parametrize("found", ["F", "*"])
def test_a_mine_that_the_player_has_found_needs_no_step(found):
    assert steps_for(f"1{found}1..", 2) == [("one_number", [], [3])]


def test_a_question_mark_is_not_a_mine_found():
    assert len(steps_for("1?1..", 2)) == 2


@pytest.mark.parametrize(
    ("picture", "mines", "step"),
    [
        (".... 11..", 2, ("one_one", [], [6, 2])),
        ("... 121", 2, ("one_two_one", [0, 2], [1])),
        (".1 .2 .1", 2, ("one_two_one", [0, 4], [2])),
        ("1221 ....", 2, ("one_two_two_one", [5, 6], [7, 4])),
        ("... 232 1*1", 3, ("reduced_one_two_one", [0, 2], [1])),
    ],
)
def test_a_pattern_is_one_step_under_its_name(picture, mines, step):
    assert steps_for(picture, mines) == [step]


def test_a_count_of_the_mines_first_proves_every_one():
    assert steps_for("1..", 1) == [("one_number", [1], []), ("many_numbers", [], [2])]


def some_flagged(layout, cells, rng):
    """As players differ: some flag nearly every mine, and some none."""
    share = rng.choice([0, 0, 0.5, 0.9])
    return "".join(
        FLAG if shown == COVERED and cell in layout.mines and rng.random() < share else shown
        for cell, shown in enumerate(cells)
    )


@pytest.mark.parametrize("size", ["easy", "hard"])
def test_in_thousands_of_race_positions_every_step_follows_and_has_its_true_name(size):
    shape, rng, seen, positions = RACE_SHAPES[size], Random(1), Counter(), 0
    boards = race_batch(size, 4096, np.random.default_rng(1))
    while positions < 2000:
        layout, analyst, finder = next(boards), Analyst(shape), StepFinder(shape)
        for position in careless_positions(layout, rng):
            cells = some_flagged(layout, position, rng)
            proof = analyst.proof(cells, near=rng.randrange(shape.area))
            steps = finder.steps_of(cells, proof)
            assert_steps_hold(shape.width, cells, steps, shape.mines)
            assert steps[-1]["safe"][0] == proof["cell"]
            assert proof["cell"] not in layout.mines
            seen.update(step["pattern"] for step in steps)
            positions += 1
    assert set(seen) >= {*PATTERNS[:4], "reduced_one_one", "reduced_one_two", "two_numbers"}


def test_the_steps_of_any_proof_in_classic_follow_whether_of_a_safe_cell_or_a_mine():
    shape, rng, rules = CLASSIC_SHAPES["easy"], Random(2), Counter()
    while rules.total() < 1500:
        layout, analyst, finder = random_layout(shape, rng), Analyst(shape), StepFinder(shape)
        for cells in careless_positions(layout, rng):
            covered_mines = [mine for mine in layout.mines if cells[mine] == COVERED]
            proofs = {"safe": analyst.proof(cells, near=0)}
            if covered_mines:
                proofs["mines"] = analyst.proof_of_mine(cells, rng.choice(covered_mines))
            for outcome, proof in proofs.items():
                if proof:
                    steps = finder.steps_of(cells, proof)
                    assert_steps_hold(shape.width, cells, steps, shape.mines)
                    assert steps[-1][outcome][0] == proof["cell"]
                    rules[steps[-1]["rule"]] += 1
    assert set(rules) >= {"needs_unshared", "fits_safe", "fits_mine", "total_safe"}
