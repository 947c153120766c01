"""The fault harness's own checks must be able to fail."""

import pytest

from tests.chaos.ledger import Claim, Ledger, compare
from tests.chaos.mutants import MUTANTS, mutate


def moves(cells):
    return [("flag", int(cell)) for cell in cells]


def claims(cells, doubtful=""):
    return [Claim("flag", int(cell), certain=cell not in doubtful) for cell in cells]


@pytest.mark.parametrize(
    ("logged", "lost", "repeated"),
    [("1213", 0, 0), ("113", 1, 0), ("", 4, 0), ("122133", 0, 2), ("2113", 1, 1)],
)
def test_the_log_must_hold_each_acknowledged_move_once_and_in_order(logged, lost, repeated):
    assert compare(claims("1213"), moves(logged)) == (lost, repeated)


@pytest.mark.parametrize(("logged", "faults"), [("123", (0, 0)), ("13", (0, 0)), ("1223", (0, 1))])
def test_a_move_whose_refusal_may_have_gone_unheard_is_logged_once_or_not_at_all(logged, faults):
    assert compare(claims("123", doubtful="2"), moves(logged)) == faults


REVIEW = {
    "start_cells": "1...",
    "missing": None,
    "seat": 1,
    "steps": [
        {"at_ms": 200, "seat": 1, "action": "flag", "cell": 1, "changes": [(1, "F")], "mines": []},
        {"at_ms": 6200, "seat": 1, "action": "flag", "cell": 2, "changes": [(2, "F")], "mines": []},
    ],
}


@pytest.mark.parametrize(("first", "findings"), [("1F..", 0), (None, 0), ("1..F", 1)])
def test_every_board_that_was_shown_must_lie_on_the_log(first, findings):
    ledger = Ledger()
    boards = [{"seq": 1, "taps": 1, "cells": first}, {"seq": 2, "taps": 2, "cells": "1FF."}]
    ledger.check_person("Ann", REVIEW, claims("12"), boards)
    assert len(ledger.findings) == findings


@pytest.mark.parametrize(("taps", "findings"), [(2, 0), (3, 1)])
def test_the_standings_must_follow_from_the_log(taps, findings):
    ledger = Ledger()
    standing = {"taps": taps, "hits": 0, "uncovered_count": 1}
    ledger.check_racer("Bot", REVIEW, standing, {"miniature": "8"})
    assert len(ledger.findings) == findings


@pytest.mark.parametrize(("cells", "findings"), [("1F..", 0), ("1FF.", 0), ("1...", 1)])
def test_a_teammates_move_may_show_on_a_board_or_not_yet(cells, findings):
    first, second = REVIEW["steps"]
    ledger, review = Ledger(), REVIEW | {"steps": [first, second | {"seat": 2}]}
    ledger.check_person("Ann", review, claims("1"), [{"seq": 1, "taps": 1, "cells": cells}])
    assert len(ledger.findings) == findings


@pytest.mark.parametrize(("played", "points", "findings"), [(2, 4, 0), (2, 2, 1), (3, 4, 1)])
def test_a_match_must_add_up_the_races_that_were_shown(played, points, findings):
    ledger, match = (
        Ledger(),
        {"played": played, "rows": [{"points": points, "players": [{"seat": 1}]}]},
    )
    ledger.check_match("Room", match, 2 * [[{"seat": 1, "points": 2}]])
    assert len(ledger.findings) == findings


def test_a_gap_in_the_log_is_race_time_lost():
    ledger = Ledger()
    ledger.check_clock([REVIEW])
    assert ledger.longest_clock_gap_ms == 6000


@pytest.mark.parametrize("name", MUTANTS)
def test_each_mutant_still_fits_the_source(name, tmp_path):
    mutate(name, tmp_path)
    mutant = MUTANTS[name]
    assert mutant.replacement in (tmp_path / "minedash_rooms" / mutant.file).read_text()
