from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_rooms.inbox import Inbox
from minedash_rooms.routing.admission import Admission
from minedash_rooms.settings import Settings
from minedash_rooms.waits import WaitMeter


class Clock:
    time = 0.0

    def now(self):
        return self.time

    def work(self, seconds=0.004):
        self.time += seconds


def test_a_backlog_is_taken_in_short_turns_and_bounded_in_bytes():
    clock = Clock()
    inbox = Inbox(clock)
    for _ in range(100):
        inbox.post_requests(clock.work, 256 * 1024)
    inbox.run_turn()
    assert clock.time == pytest.approx(3 * 0.004)
    for _ in range(100):
        inbox.run_turn()
    assert clock.time == pytest.approx(8 * 0.004)


@pytest.fixture
def strained():
    """`strained(wait_s, per_second)`: how many rooms and players get in, of 50 in a second."""
    clock = Clock()
    waits = WaitMeter(clock)
    admission = Admission(Settings(), clock, LoopLag(), waits, {})

    def admitted(wait_s, requests_per_second, address="crowd", for_one=False):
        shard = SimpleNamespace(number=0)
        open_room = partial(admission.admit_room, shard, address, for_one=for_one)
        tries = open_room, admission.admit_player
        counts = [0, 0]
        for step in range(250):
            clock.work(0.02)
            waits.note(wait_s, requests_per_second * 0.02)
            for kind, attempt in enumerate(tries if step >= 200 else ()):
                with suppress(RefusalError):
                    attempt()
                    counts[kind] += 1
        return tuple(counts)

    return admitted


def test_as_waits_grow_rooms_are_paced_then_refused_and_then_players_are(strained):
    assert strained(0.0005, 3000) == (50, 50)
    rooms, players = strained(0.0025, 3000)
    assert (5 < rooms < 15, players) == (True, 50)
    assert strained(0.025, 3000) == (0, 50)
    assert strained(0.05, 3000) == (0, 0)
    recovery = [strained(0.0005, 3000) for _ in range(20)]
    assert (recovery[0], recovery[-1]) == ((0, 50), (50, 50))


def test_rooms_for_one_have_a_quicker_pace_and_are_refused_at_the_same_limit(strained):
    assert strained(0.004, 3000)[0] < 7
    assert strained(0.004, 3000, for_one=True)[0] > 25
    assert strained(0.025, 3000, for_one=True) == (0, 50)


@pytest.mark.parametrize(("slow_for_s", "is_overload"), [(0.1, False), (1, True)])
def test_one_pause_of_the_machine_is_no_overload_but_a_second_of_waits_is(slow_for_s, is_overload):
    clock = Clock()
    waits = WaitMeter(clock)
    for wait_s, seconds in ((0.001, 3), (0.08, slow_for_s)):
        for _ in range(round(seconds / 0.02)):
            clock.work(0.02)
            waits.note(wait_s, 60)
    assert waits.seconds > 0.03 if is_overload else waits.seconds < 0.002


def test_slow_answers_to_a_few_players_are_no_overload(strained):
    assert strained(0.05, 2) == (50, 50)
    rooms, players = strained(5, 5)
    assert (rooms > 20, players) == (True, 50)


def test_a_crowd_from_one_address_does_not_keep_out_another(strained):
    strained(0.0005, 3000)
    assert strained(0.025, 3000) == (0, 50)
    rooms, _ = strained(0.025, 3000, address="another")
    assert rooms == 16
