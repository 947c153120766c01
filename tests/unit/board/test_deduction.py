from itertools import combinations
from random import Random

import pytest

from minedash.board.cells import DIGITS, MINE
from minedash.board.deduction import Deducer, Deduction
from minedash.board.sizes import RACE_SHAPES, Shape
from tests.support.solving import careless_positions, could_be_mine, drawn, random_layout


def deduce(picture):
    width, height, cells = drawn(picture)
    return Deducer(width, height).deductions(cells)


def test_a_number_beside_its_shown_mine_frees_its_other_neighbours():
    assert deduce("*1.") == [Deduction(safe=(2,), numbers=(1,), mines=(0,))]


def test_a_mine_proved_by_one_number_serves_the_next():
    assert deduce("1.1.") == [Deduction(safe=(3,), numbers=(2,), mines=(1,))]


@pytest.mark.parametrize("mark", "F?")
def test_a_mark_proves_nothing_and_may_itself_be_proved_safe(mark):
    assert deduce(f"{mark}1.") == []
    assert deduce(f"*1{mark}") == [Deduction(safe=(2,), numbers=(1,), mines=(0,))]


def test_two_overlapping_numbers_prove_what_neither_can_alone():
    picture = """
        ....
        11..
    """
    assert deduce(picture) == [Deduction(safe=(2, 6), numbers=(5, 4), mines=())]


def test_two_numbers_are_not_used_while_one_will_do():
    picture = """
        .......
        11...1*
    """
    assert [deduction.numbers for deduction in deduce(picture)] == [(12,)]


def test_a_coin_toss_gives_nothing():
    assert deduce(".. 11") == []


def test_numbers_do_not_reach_round_the_edge_of_the_board():
    picture = """
        .*1
        ...
    """
    assert deduce(picture) == [Deduction(safe=(4, 5), numbers=(2,), mines=(1,))]


def test_mines_can_be_sought_even_when_a_safe_cell_is_at_hand():
    width, height, cells = drawn("*1..2.")
    deducer = Deducer(width, height)
    assert (deducer.safe_cells(cells), deducer.mines) == ([2], [0])
    assert deducer.find_mines(cells) == [0, 3, 5]


@pytest.mark.parametrize("size", RACE_SHAPES)
def test_every_deduction_is_true_and_follows_from_what_it_names(size):
    rng, checked = Random(size), 0
    while checked < 3000:
        layout = random_layout(RACE_SHAPES[size], rng)
        deducer = Deducer(layout.width, layout.height)
        for cells in careless_positions(layout, rng):
            for safe, numbers, mines in deducer.deductions(cells):
                assert not set(safe) & set(layout.mines)
                assert not could_be_mine(layout.width, cells, rng.choice(safe), numbers, mines)
                checked += 1
            assert set(deducer.find_mines(cells)) <= set(layout.mines)


def test_when_it_gives_up_no_two_numbers_prove_anything():
    rng, stuck = Random(1), 0
    while stuck < 100:
        layout = random_layout(Shape(5, 5, 6), rng)
        for cells in careless_positions(layout, rng):
            deducer = Deducer(5, 5)
            if deducer.safe_cells(cells):
                continue
            stuck += 1
            numbers = [cell for cell, shown in enumerate(cells) if shown in DIGITS]
            for pair in combinations(numbers, 2):
                for cell in layout.neighbours[pair[0]] + layout.neighbours[pair[1]]:
                    if cells[cell] not in DIGITS + MINE:
                        assert could_be_mine(5, cells, cell, pair, deducer.mines)
