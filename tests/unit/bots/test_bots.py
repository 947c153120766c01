from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from minedash.board.moves import mark, play
from minedash.resend.moves import RESEND_AFTER_S
from minedash.rules.race.pacing import LEVEL_PACES_MS
from minedash_boardgen.making.deal import race_batch
from minedash_bots.bot import Bot
from minedash_bots.brain import Brain
from tests.support.solving import drawn

FREEZE_MS = 5_000
RESEND_MS = RESEND_AFTER_S * 1000


def boards(size):
    return race_batch(size, 8192, np.random.default_rng(1))


class Table:
    """The least of a room that one bot needs, in simulated time."""

    def __init__(self, layout, level="hard", seed=0, *, pace_ms=None):
        self.bot, self.layout = Bot(pace_ms or LEVEL_PACES_MS[level], Random(seed)), layout
        self.now_ms, self.clock_ms = 70_000, 0
        self.race = {"race": 1, "width": layout.width, "height": layout.height, "ending": None}
        self.board = {"seq": 0, "cells": layout.opened, "status": "racing", "frozen_until_ms": 0}

    def show(self, *, running=True, **board):
        race = self.race | {"clock_ms": self.clock_ms, "running": running}
        self.bot.receive({"type": "room", "race": race, "dealing": False}, self.now_ms)
        self.bot.receive({"type": "board", "race": race["race"]} | self.board | board, self.now_ms)

    def wait(self, time_ms):
        self.now_ms += time_ms
        self.clock_ms += time_ms

    def next_move(self):
        self.wait(self.bot.wake_ms() - self.now_ms)
        return self.bot.act(self.now_ms)

    def apply(self, move):
        assert move.seq == self.board["seq"] + 1
        assert self.clock_ms >= self.board["frozen_until_ms"]
        outcome = play(self.layout, self.board["cells"], move.action, move.cell, classic=False)
        assert outcome.opened or outcome.hits
        self.board |= {"seq": move.seq, "cells": outcome.cells}
        if outcome.hits:
            self.board["frozen_until_ms"] = self.clock_ms + FREEZE_MS
        if outcome.cleared:
            self.board["status"] = "cleared"
        self.show()
        return bool(outcome.hits)


@pytest.fixture
def table():
    return Table(next(boards("hard")))


@pytest.mark.parametrize(
    ("level", "mean_ms", "slip_rate", "moves"),
    [("easy", 3500, 0.04, 8_000), ("medium", 2000, 0.015, 15_000), ("hard", 1000, 0.004, 40_000)],
)
def test_a_bot_clears_boards_at_the_pace_and_slip_rate_of_its_level(
    level, mean_ms, slip_rate, moves
):
    times, slips = [], 0
    for seed, layout in enumerate(boards("medium")):
        table = Table(layout, level, seed)
        table.show()
        while table.board["status"] == "racing":
            free_ms = max(table.clock_ms, table.board["frozen_until_ms"])
            move = table.next_move()
            times.append(table.clock_ms - free_ms)
            slips += table.apply(move)
        assert table.bot.wake_ms() is None
        if len(times) >= moves:
            break
    assert fmean(times) == pytest.approx(mean_ms, rel=0.02)
    assert stdev(times) > 0.3 * mean_ms
    assert slips / len(times) == pytest.approx(slip_rate, rel=0.15)


def times_of_moves(pace_ms, round_trip_ms):
    table, times = Table(next(boards("hard")), pace_ms=pace_ms), []
    table.show()
    for _ in range(10):
        move = table.next_move()
        times.append(table.clock_ms)
        table.wait(round_trip_ms)
        table.apply(move)
    return np.array(times)


@pytest.mark.parametrize(
    ("pace_ms", "round_trip_ms", "lost_ms"), [(200, 40, 0), (500, 2_000, 1_900), (1_000, 40, 40)]
)
def test_only_a_bot_faster_than_hard_thinks_while_it_waits_and_only_briefly(
    pace_ms, round_trip_ms, lost_ms
):
    delays = times_of_moves(pace_ms, round_trip_ms) - times_of_moves(pace_ms, 0)
    assert set(np.diff(delays)) == {lost_ms}


class Scripted(Random):
    """Slips, or does not, as it is told."""

    slips = False

    def random(self):
        return 0.0 if self.slips else 0.5


def test_a_bot_takes_the_safe_cell_nearest_its_last_move():
    brain = Brain(3_500, 12, 1, Scripted())
    assert brain.choose("........*1..") == 10
    assert brain.choose("*1...*1.*11*") == 7
    assert brain.choose("*1...*11*11*") == 2


def test_a_bot_prefers_one_number_far_off_to_two_close_by():
    brain = Brain(3_500, 8, 2, Scripted())
    assert brain.choose(drawn("........ 11......")[2]) in (2, 10)
    assert brain.choose(drawn("........ 11....*1")[2]) in (6, 7)


def test_a_slip_waits_for_a_mine_beside_the_cell_that_the_bot_is_after():
    luck = Scripted()
    brain = Brain(3_500, 8, 1, luck)
    luck.slips = True
    assert brain.choose("*1.....1") == 2
    luck.slips = False
    assert brain.choose("*11*1..1") == 6
    assert brain.choose("*11*1.*1") == 5


def test_a_bot_waits_for_the_countdown_and_for_its_handicap(table):
    table.show(running=False, cells=None)
    assert table.bot.wake_ms() is None
    table.show(cells=None)
    table.wait(10_000)
    assert (table.bot.wake_ms(), table.bot.act(table.now_ms)) == (None, None)
    table.show()
    assert table.bot.wake_ms() > table.now_ms


def test_a_pause_stops_a_bots_thinking_and_its_freeze_where_they_were(table):
    table.show(frozen_until_ms=FREEZE_MS)
    table.wait(2_000)
    left_ms = table.bot.wake_ms() - table.now_ms
    assert left_ms > 3_000
    table.show(running=False, cells=None)
    table.now_ms += 60_000
    assert (table.bot.wake_ms(), table.bot.act(table.now_ms)) == (None, None)
    table.show(frozen_until_ms=FREEZE_MS)
    assert table.bot.wake_ms() - table.now_ms == left_ms


def test_news_of_the_room_neither_hurries_a_bot_nor_holds_it_up(table):
    table.show()
    wake_ms = table.bot.wake_ms()
    table.wait(100)
    table.show()
    assert (table.bot.wake_ms(), table.bot.act(table.now_ms)) == (wake_ms, None)


def test_a_bot_repeats_an_unanswered_move_until_it_is_acknowledged(table):
    table.show()
    move = table.next_move()
    table.show()
    assert table.bot.wake_ms() == table.now_ms + RESEND_MS
    assert table.next_move() == move
    table.apply(move)
    assert table.next_move().seq == 2


def test_a_bot_whose_move_was_refused_goes_on_with_the_next_number(table):
    table.show()
    table.next_move()
    table.bot.receive({"type": "error", "code": "paused", "seq": 1}, table.now_ms)
    table.show(seq=1)
    assert table.next_move().seq == 2


def test_a_bot_that_takes_over_a_seat_goes_on_from_its_last_move(table):
    table.show(seq=41)
    assert table.next_move().seq == 42


def test_a_bot_stops_when_it_is_out_or_the_race_ends(table):
    table.show(status="out")
    assert table.bot.wake_ms() is None
    table.race["ending"] = "host"
    table.show()
    assert table.bot.wake_ms() is None


def test_a_bot_carries_nothing_into_the_next_race(table):
    table.show()
    for _ in range(10):
        table.apply(table.next_move())
    table.next_move()
    following = Table(next(boards("easy")))
    following.bot, following.race["race"] = table.bot, 2
    following.show()
    move = following.next_move()
    assert (move.race, move.seq) == (2, 1)
    assert not following.apply(move)


def test_a_bot_lifts_a_teammates_flag_from_a_safe_square_and_never_from_a_mine():
    table = Table(next(boards("hard")), "easy")
    table.board["cells"] = table.layout.opened.replace(".", "F")
    table.show()
    while table.board["status"] == "racing":
        move = table.next_move()
        assert move.cell not in table.layout.mines
        if move.action == "unmark":
            table.board |= {
                "seq": move.seq,
                "cells": mark(table.board["cells"], "unmark", move.cell),
            }
            table.show()
        else:
            table.apply(move)
