from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE
from minedash.board.sizes import CLASSIC_SHAPES, Shape
from minedash.protocol.errors import RefusalError
from minedash_boardgen.analysis.analyst import Analyst, find_hint
from minedash_boardgen.making.deal import race_batch
from tests.support.solving import (
    assert_proof_holds,
    careless_positions,
    drawn,
    provably_safe,
    random_layout,
)


def hint(picture, mines):
    width, height, cells = drawn(picture)
    return find_hint(width, height, mines, cells)


@pytest.mark.parametrize(
    ("picture", "mines", "reason"),
    [
        ("*1..", 2, "The 1 already touches 1 known mine, so this square beside it is safe."),
        (
            "0F..",
            1,
            "An empty square touches no mine, so this square is safe, and the flag on it is wrong.",
        ),
        (
            ".... 11..",
            2,
            "One 1 must have 1 mine in the squares it shares with the other 1, "
            "which completes the other 1, so this square is safe.",
        ),
        (
            "..*. 12..",
            3,
            "The 1 must have 1 mine in the squares it shares with the 2, "
            "which, with 1 known mine, completes the 2, so this square is safe.",
        ),
        ("1..", 1, "Every mine is accounted for, so this square is safe."),
        (
            ".1..",
            1,
            "With 1 mine left to find, every way of fitting this number leaves this square safe.",
        ),
    ],
)
def test_a_hint_gives_its_reason_in_one_plain_sentence(picture, mines, reason):
    assert hint(picture, mines)["reason"] == reason


def test_a_hints_rule_holds_whether_or_not_the_wrong_flag_is_lifted():
    flagged, lifted = hint("*1F.", 2), hint("*1..", 2)
    assert (flagged["rule"], flagged["params"]) == ("complete", {"number": 1, "count": 1})
    assert flagged | {"reason": lifted["reason"]} == lifted != flagged


@pytest.mark.parametrize(
    ("picture", "mines", "cell", "reason"),
    [
        ("1..", 2, 1, "The 1 needs a mine on every square left beside it"),
        ("*2..", 3, 2, "The 2, with 1 known mine, needs a mine on every square left beside it"),
        (".... 121.", 3, 2, "The 2 cannot get enough mines from the squares it shares with the 1"),
    ],
)
def test_a_mine_is_proved_in_one_plain_sentence(picture, mines, cell, reason):
    width, height, cells = drawn(picture)
    proof = Analyst(Shape(width, height, mines)).proof_of_mine(cells, cell)
    assert proof["reason"] == f"{reason}, so this square is a mine."


def test_a_flag_that_seems_to_complete_a_number_gets_no_hint():
    with pytest.raises(RefusalError, match="No square can be proved safe"):
        hint("F1.", mines=1)


def test_a_hint_prefers_a_proof_whose_mines_the_player_has_found():
    assert hint("1F1.1.1", mines=2)["mines"] == [1]
    assert hint("1.1.1F1", mines=2)["mines"] == [5]


@pytest.mark.parametrize("size", ["easy", "hard", "expert"])
def test_every_position_of_a_race_has_a_sound_hint_whatever_the_flags(size):
    rng, seen = Random(size), Counter()
    boards = race_batch(size, 1024, np.random.default_rng(1))
    while seen.total() < 1000:
        layout = next(boards)
        for cells in careless_positions(layout, rng):
            proof = find_hint(layout.width, layout.height, len(layout.mines), cells)
            assert_proof_holds(layout, cells, proof)
            seen[len(proof["numbers"]), cells[proof["cell"]]] += 1
    assert set(seen) == {(1, COVERED), (1, FLAG), (2, COVERED), (2, FLAG)}


def test_a_position_has_a_sound_proof_exactly_when_a_cell_is_provably_safe():
    shape, rng, kinds = CLASSIC_SHAPES["easy"], Random(2), Counter()
    while kinds.total() < 3000:
        layout, analyst = random_layout(shape, rng), Analyst(shape)
        for cells in careless_positions(layout, rng):
            proof = analyst.proof(cells, near=rng.randrange(shape.area))
            if proof:
                assert_proof_holds(layout, cells, proof)
            else:
                assert not provably_safe(shape.width, cells, shape.mines)
            kinds[proof and " ".join(proof["reason"].split()[:2]).rstrip(" 12345678")] += 1
    assert set(kinds) == {None, "The", "One", "Every way", "Every mine", "With"}


def safe_by_brute_force(layout, cells):
    hidden = [cell for cell, shown in enumerate(cells) if shown not in DIGITS + MINE]
    shown_mines = {cell for cell, shown in enumerate(cells) if shown == MINE}
    numbers = [(set(layout.neighbours[c]), int(n)) for c, n in enumerate(cells) if n in DIGITS]
    safe = set(hidden)
    for placing in combinations(hidden, len(layout.mines) - len(shown_mines)):
        mines = shown_mines.union(placing)
        if all(len(around & mines) == number for around, number in numbers):
            safe -= mines
    return hidden, safe


def test_verdicts_agree_with_brute_force_on_small_boards():
    rng, verdicts = Random(3), Counter()
    for _ in range(1500):
        shape = Shape(rng.randint(4, 5), 4, rng.randint(2, 6))
        layout = random_layout(shape, rng)
        showing = set(rng.sample(range(shape.area), rng.randint(shape.area - 13, shape.area - 4)))
        cells = "".join(s if c in showing else COVERED for c, s in enumerate(layout.solution))
        hidden, safe = safe_by_brute_force(layout, cells)
        analyst = Analyst(shape)
        for cell in hidden:
            verdict = analyst.judge(cells, [cell])
            assert verdict == ("proved" if cell in safe else "guess"), (shape, cells, cell)
            verdicts[verdict] += 1
    assert min(verdicts["proved"], verdicts["guess"]) > 2000


def test_a_chord_is_proved_only_if_all_of_its_cells_are():
    analyst = Analyst(Shape(5, 1, 2))
    assert analyst.judge("*1...", [2]) == "proved"
    assert analyst.judge("*1...", [2, 3]) == "guess"


def test_a_position_too_tangled_to_settle_is_unknown():
    shape = Shape(30, 16, 160)
    solution = random_layout(shape, Random(4)).solution
    cells = "".join(
        shown if (cell + cell // 30) % 2 and shown in "2345" else COVERED
        for cell, shown in enumerate(solution)
    )
    assert Analyst(shape).judge(cells, [0]) == "unknown"


def test_once_a_games_allowance_is_spent_only_the_plain_deduction_answers():
    analyst = Analyst(Shape(5, 1, 2), states=20)
    verdicts = [analyst.judge("*1...", [3]) for _ in range(20)]
    assert (verdicts[0], verdicts[-1]) == ("guess", "unknown")
    assert analyst.judge("*1...", [2]) == "proved"
