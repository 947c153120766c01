import json

import pytest

from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import MOVE_WINDOW
from minedash_cli.player import Player, UnreachableError
from minedash_cli.player.link import PING_AFTER_S, PONG_WITHIN_S, socket_url
from minedash_cli.player.moves import MoveQueue
from tests.support.faulty_gateway import FaultyGateway


async def race(gateway, **options):
    player = await Player(gateway.url, record=True, **options)
    player.send("start_race")
    await player.wait_board()
    return player


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("http://127.0.0.1:8080", "ws://127.0.0.1:8080/ws"),
        (" localhost:8080/ ", "ws://localhost:8080/ws"),
        ("HTTPS://mines.test/games/mines/", "wss://mines.test/games/mines/ws"),
        ("ws://[::1]:80/ws", "ws://[::1]:80/ws"),
    ],
)
def test_the_socket_is_found_from_what_people_type(address, url):
    assert socket_url(address) == url


@pytest.mark.parametrize("address", ["", "ftp://host", "http://", "host:port", "http://[::1"])
def test_an_unusable_address_is_refused(address):
    with pytest.raises(ValueError, match="is not an http"):
        socket_url(address)


def test_only_a_window_of_moves_is_in_flight_and_a_new_race_voids_the_rest():
    queue = MoveQueue()
    queue.acknowledge(race=1, seq=0, now=0)
    for cell in range(MOVE_WINDOW + 5):
        queue.add("flag", cell, due_at=0)
    assert len(queue.take_unsent()) == MOVE_WINDOW
    assert queue.take_unsent() == []
    assert [move.seq for move in queue.acknowledge(race=1, seq=2, now=1)] == [1, 2]
    assert [move.seq for move in queue.take_unsent()] == [MOVE_WINDOW + 1, MOVE_WINDOW + 2]
    assert queue.acknowledge(race=2, seq=4, now=2) == []
    assert queue.add("flag", 0, due_at=2).seq == 5


async def test_a_board_is_solved_once_through_silence_drops_and_refusals():
    faults = {2: "ignore", 5: "drop", 7: "limit", 9: "freeze"}
    async with FaultyGateway(faults) as gateway, await race(gateway) as player:
        await player.solve()
    assert player.board["status"] == "cleared"
    assert [move.seq for move in player.acknowledged] == list(range(1, player.board["seq"] + 1))
    assert [move.refusal for move in player.acknowledged if move.refusal] == ["frozen"]
    assert player.audit.findings == []
    created, rejoined = gateway.entries
    assert (rejoined["type"], rejoined["client"]) == ("rejoin", created["client"])
    assert [json.loads(text) for text in player.sent if b'"move"' in text] == gateway.moves
    assert json.loads(player.received[0])["type"] == "welcome"


async def test_a_gap_is_filled_by_sending_the_unanswered_moves_again():
    async with FaultyGateway({1: "ignore"}) as gateway, await race(gateway) as player:
        cell = player.cells.index(".")
        player.move("flag", cell)
        await player.play("unmark", cell)
        await player.expect("error", code="out_of_sequence")
    assert [move["seq"] for move in gateway.moves] == [1, 2, 1, 2]


async def test_after_a_silence_every_unanswered_move_is_sent_again():
    faults = dict.fromkeys([1, 2, 3], "ignore")
    async with FaultyGateway(faults) as gateway, await race(gateway) as player:
        cell = player.cells.index(".")
        for action in ("flag", "unmark", "flag"):
            player.move(action, cell)
        await player.settle()
    assert [move["seq"] for move in gateway.moves] == [1, 2, 3, 1, 2, 3]


@pytest.mark.parametrize("fault", ["ignore", "drop", "limit"])
async def test_a_command_is_sent_until_it_is_answered_and_the_next_waits(fault):
    async with FaultyGateway(command_faults={1: fault}) as gateway, Player(gateway.url) as player:
        assert player.send("open_setup")
        assert player.send("start_race")
        await player.wait_board()
    first, again, start = gateway.commands
    assert first == again == {"type": "open_setup", "id": start["id"] - 1}


async def test_a_script_gets_one_answer_to_a_query_as_it_did_without_ids():
    async with FaultyGateway(command_faults={1: "echo"}) as gateway, Player(gateway.url) as player:
        player.send("share_race")
        player.send("start_race")
        await player.wait_board()
    assert list(player.replies) == [{"type": "shared", "share": "abc"}]


async def test_an_id_of_the_scripts_own_is_sent_and_comes_back():
    async with FaultyGateway() as gateway, Player(gateway.url) as player:
        player.send("share_race", id=7)
        assert (await player.expect("shared"))["id"] == 7


@pytest.mark.parametrize(
    ("then", "last"),
    [
        (lambda player: player.move("flag", 0), ["move"]),
        (lambda player: player.send("leave"), ["leave"]),
        (lambda player: player.send_raw(b'{"type":"ping"}'), ["ping"]),
        (lambda player: player.stop(), []),
    ],
)
async def test_nothing_that_a_script_does_gets_ahead_of_its_commands(then, last):
    async with FaultyGateway() as gateway, await race(gateway) as player:
        player.send("pause")
        player.send("resume")
        then(player)
    assert gateway.arrivals == ["start_race", "pause", "resume", *last]


async def test_a_server_of_release_1_0_is_sent_no_ids():
    async with FaultyGateway(command_ids=False) as gateway, await race(gateway):
        assert gateway.commands == [{"type": "start_race"}]


async def test_a_command_without_a_socket_fails_at_once():
    async with FaultyGateway() as gateway, Player(gateway.url, reconnect=False) as player:
        player.link.drop()
        await player.wait_for(lambda: player.closed)
        assert not player.send("start_race")
        assert player.commands.pending == []


async def test_a_socket_that_stays_silent_after_a_ping_is_replaced():
    async with FaultyGateway() as gateway, await race(gateway) as player:
        for now in (0, PING_AFTER_S, PING_AFTER_S + PONG_WITHIN_S):
            player.link.check_alive(now)
        await player.wait_for(lambda: player.welcomes == 2)
        assert player.seat == 0


async def test_a_refused_entry_raises_its_code():
    async with FaultyGateway() as gateway:
        with pytest.raises(RefusalError) as refusal:
            await Player(gateway.url, "join", code="KWPTR")
    assert refusal.value.code == "room_not_found"


async def test_a_gateway_that_is_down_is_unreachable():
    async with FaultyGateway() as gateway:
        pass
    with pytest.raises(UnreachableError, match="Cannot reach"):
        await Player(gateway.url)


async def test_a_time_out_says_what_was_awaited_and_where_things_stand():
    async with FaultyGateway() as gateway, Player(gateway.url) as player:
        with pytest.raises(TimeoutError, match=r"the standings phase.*phase=lobby"):
            await player.wait_phase("standings", timeout_s=0.01)
