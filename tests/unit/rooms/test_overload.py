from types import SimpleNamespace

import pytest

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_rooms.inbox import Inbox
from minedash_rooms.routing.admission import Admission
from minedash_rooms.settings import Settings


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


@pytest.mark.parametrize(
    ("wait_s", "refused"), [(0.05, []), (0.15, ["room"]), (0.3, ["room", "player"])]
)
def test_rooms_and_then_players_are_refused_by_how_long_work_waits(wait_s, refused):
    clock = Clock()
    inbox = Inbox(clock)
    admission = Admission(Settings(overload_lag_ms=100), LoopLag(), inbox, {})

    def refusals_after_waits_of(seconds):
        for _ in range(50):
            inbox.post(lambda: None)
            clock.work(seconds)
            inbox.run_turn()
        shard = SimpleNamespace(number=0)
        tries = {"room": lambda: admission.admit_room(shard), "player": admission.admit_player}
        for name, attempt in tries.items():
            try:
                attempt()
            except RefusalError as refusal:
                assert refusal.code == "busy"
                yield name

    assert list(refusals_after_waits_of(wait_s)) == refused
    assert list(refusals_after_waits_of(0.05)) == []
