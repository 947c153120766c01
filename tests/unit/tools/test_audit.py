import pytest

from minedash_cli.player import Move
from minedash_cli.player.audit import Audit


def board(cells, seq, taps=None, race=1, status="racing"):
    taps = seq if taps is None else taps
    return {"race": race, "seq": seq, "taps": taps, "cells": cells, "status": status}


def audit(*steps):
    """Starts from `1F..` at move 2. A step is a board and the moves that it answers."""
    result = Audit()
    result.check_board(board("1F..", 2), [])
    for view, *moves in steps:
        result.check_board(view, [Move(1, 0, *move[:2], 0, 0, *move[2:]) for move in moves])
    assert bool(result.findings) == bool(result.lost or result.repeated)
    return result


@pytest.mark.parametrize(
    "steps",
    [
        [(board("1F2.", 3), ("uncover", 2))],
        [(board("1001", 3), ("uncover", 2))],
        [(board("1F*.", 3), ("uncover", 2))],
        [(board("1F..", 3), ("uncover", 1))],
        [(board("1F21", 3), ("chord", 0))],
        [(board("1F2F", 3, status="cleared"), ("uncover", 2))],
        [(board("12..", 4), ("unmark", 1), ("uncover", 1))],
        [(board("1F..", 3, taps=2), ("uncover", 2, "frozen"))],
        [(board("1F..", 3, taps=2), ("uncover", 2, None, True))],
        [(board(None, 3), ("uncover", 2)), (board("1F2.", 3),)],
        [(board("1F..", 2),)],
        [(board("..0.", 0, race=2),)],
        [(board("1.22", 9),)],
    ],
)
def test_honest_boards_raise_no_alarm(steps):
    assert audit(*steps).findings == []


@pytest.mark.parametrize(
    ("steps", "lost"),
    [
        ([(board("1F..", 3), ("uncover", 2))], 1),
        ([(board("1F..", 3), ("flag", 2))], 1),
        ([(board("1F..", 3), ("unmark", 1))], 1),
        ([(board("1F..", 3, taps=2), ("uncover", 2))], 1),
        ([(board(None, 3), ("uncover", 2)), (board("1F..", 3),)], 1),
        ([(board("1...", 2),)], 1),
        ([(board(".F..", 2),)], 1),
        ([(board("2F..", 2),)], 1),
        ([(board("1...", 0),)], 2),
        ([(board("1...", 0, race=0),)], 2),
    ],
)
def test_a_board_that_lacks_an_acknowledged_move_is_a_loss(steps, lost):
    assert audit(*steps).lost == lost


def test_more_taps_than_moves_is_a_repeat():
    assert audit((board("1F2.", 3, taps=4), ("uncover", 2))).repeated == 1


@pytest.mark.parametrize(
    ("room", "lost"),
    [
        ({"next_race": 1, "race": None}, 2),
        ({"next_race": 2, "race": None}, 0),
        ({"next_race": 2, "race": {"race": 1, "standings": [{"seat": 0, "taps": 1}]}}, 1),
        ({"next_race": 2, "race": {"race": 1, "standings": [{"seat": 0, "taps": 2}]}}, 0),
    ],
)
def test_the_room_and_its_standings_must_remember_the_moves_too(room, lost):
    result = audit()
    result.check_room(room, seat=0)
    assert result.lost == lost


def test_on_a_teams_board_marks_may_come_and_go_but_numbers_and_taps_must_stay():
    def shared(*view, **fields):
        return board(*view, **fields) | {"authors": "...."}

    honest = [(shared("1.F.", 0, race=2),), (shared("1F2.", 0, race=2),)]
    assert not audit(*honest, (shared("1.2F", 1, race=2), ("uncover", 3))).lost
    withheld = (board(None, 1, race=2), ("flag", 3))
    assert not audit(*honest, withheld, (shared("1F2F", 1, race=2),)).lost
    assert audit(*honest, (shared("1F..", 0, race=2),)).lost == 1
    assert audit(*honest, (shared("1F2.", 1, taps=0, race=2), ("flag", 1))).lost == 1
