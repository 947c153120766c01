from random import Random
from unittest.mock import Mock

import pytest

from minedash.bus import subjects
from minedash.bus.link import Link
from minedash.bus.routes import RoutingTable
from minedash.bus.wire import Frame, Heartbeat, OpenChannels, TakeBotSeat, random_id

CODE = "KWPTR"


@pytest.mark.parametrize(
    ("heartbeat", "data"),
    [
        (Heartbeat("a1", None), b'{"edge":"a1","roll_call":null}'),
        (Heartbeat("a1", OpenChannels(4, [1, 3])), b'{"edge":"a1","roll_call":[4,[1,3]]}'),
    ],
)
def test_heartbeats_are_those_of_release_1(heartbeat, data):
    assert (heartbeat.encode(), Heartbeat.decode(data)) == (data, heartbeat)


def test_frontends_have_the_subjects_and_ids_of_release_1():
    assert subjects.FRONTEND_HEARTBEATS == "minedash.edges.heartbeat"
    assert subjects.frontend_frames("a1") == "minedash.edges.frames.a1"
    assert random_id(Random(0)).isalnum()  # A lease's text is split at anything else.


def frame(stream, seq, epoch):
    return Frame("replica", stream, seq, [(subjects.shard_of(CODE), epoch)], [], [])


def test_a_gap_is_reported_and_a_late_or_repeated_frame_is_dropped():
    on_gap = Mock()
    routes = RoutingTable(on_gap, Mock())
    assert routes.note_frame(frame("s", 1, 5), now=0)
    on_gap.reset_mock()
    assert [routes.note_frame(frame("s", seq, 5), now=0) for seq in (2, 4, 3, 4, 5)] == [
        True,
        True,
        False,
        False,
        True,
    ]
    on_gap.assert_called_once_with(routes.route_to(CODE))


def test_a_lower_epoch_is_believed_only_after_a_silence_and_not_in_its_first_frame():
    routes = RoutingTable(Mock(), Mock())
    routes.note_frame(frame("new", 1, 9), now=0)
    routes.note_frame(frame("old", 1, 5), now=1)
    assert routes.route_to(CODE).epoch == 9
    routes.expire_silent(now=3)
    assert not routes.note_frame(frame("old", 2, 5), now=3)
    assert routes.note_frame(frame("old", 3, 5), now=3)
    assert routes.route_to(CODE).epoch == 5


def test_with_some_shards_out_of_reach_a_link_stays_ready_and_opens_rooms_in_the_others():
    clock = Mock(now=lambda: 0)
    link = Link(Mock(), clock, Random(0))

    def hear(seq, shards):
        link._on_frame(Frame("replica", "s", seq, [(s, 1) for s in shards], [], []).encode())

    hear(1, [3])
    assert not link.is_ready()
    hear(2, range(subjects.SHARD_COUNT))
    assert link.is_ready()
    clock.now = lambda: 3
    hear(3, [3])
    link._check_timeouts(3)
    assert link.is_ready()
    channels = [link.open(Mock(), None, TakeBotSeat(seat=1)) for _ in range(5)]
    assert {subjects.shard_of(channel.code) for channel in channels} == {3}
    link._check_timeouts(5.5)
    assert not link.is_ready()


def test_after_a_gap_no_board_comes_before_the_cue_that_a_refusal_may_have_been_lost():
    link, peer = Link(Mock(), Mock(now=lambda: 0), Random(0)), Mock()
    channel = link.open(peer, CODE, TakeBotSeat(seat=1))

    def hear(seq, kind, payload):
        leases, to = [(subjects.shard_of(CODE), 1)], [(kind, 1, [channel.number])]
        link._on_frame(Frame("replica", "s", seq, leases, to, [payload]).encode())

    hear(1, "admit", b"1")
    hear(3, "message", b"a board")
    hear(4, "message", b"another")
    hear(5, "admit", b"1")
    hear(6, "message", b"a whole view")
    assert [call.args[0] for call in peer.deliver.call_args_list] == [
        b'{"type":"availability","available":true}',
        b"a whole view",
    ]
