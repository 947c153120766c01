import gc
import json
import weakref
from random import Random
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from minedash.bus.link import Link
from minedash.runtime.clock import SystemClock
from minedash.runtime.metrics import LoopLag
from minedash_gateway.limits import Limits
from minedash_gateway.session import Gateway, Session
from minedash_gateway.settings import Settings
from minedash_gateway.sockets import Socket
from minedash_gateway.traffic.frames import text_frame


@pytest.fixture
def without_the_collector():
    gc.disable()
    yield
    gc.enable()


def connect(limits=None, peer="127.0.0.1", connection="Upgrade"):
    settings = Settings()
    limits = limits or Limits(settings, LoopLag())
    link = Link(Mock(), SystemClock(), Random(0))
    socket = Socket(Gateway(settings, link, limits, "build"), set())
    transport = Mock(is_closing=lambda: False)
    # With no real socket to send on, picows falls back on the transport.
    transport.get_extra_info = {"peername": (peer, 1), "socket": Mock(fileno=lambda: -1)}.get
    transport.get_write_buffer_size.return_value = 0
    socket.connection_made(transport)

    client = ClientProtocol(parse_uri("ws://game.test/ws"))
    request = client.connect()
    del request.headers["Connection"]
    request.headers["Connection"] = connection
    client.send_request(request)
    socket.data_received(b"".join(client.data_to_send()))
    client.receive_data(transport.write.call_args[0][0])
    return socket, client


def exchange(socket, client):
    """Give the socket all that the client has sent in one read, and return what comes back."""
    write = socket._transport.write
    write.reset_mock()
    socket.data_received(b"".join(client.data_to_send()))
    client.receive_data(b"".join(call.args[0] for call in write.call_args_list))
    return [event for event in client.events_received() if isinstance(event, Frame)]


@pytest.fixture
def received(monkeypatch):
    messages = []
    monkeypatch.setattr(Session, "receive", lambda _, message, now: messages.append(message))
    return messages


@pytest.mark.parametrize("seed", range(20))
async def test_messages_come_out_whole_however_they_are_framed_and_cut_up(received, seed):
    rng = Random(seed)
    socket, client = connect()
    lengths = rng.choices([0, 1, 60, 60, 125, 126, 300, 3000], k=40)
    sent = [
        ("é" * rng.randrange(2) + rng.randbytes(length).hex()[:length]).encode()
        for length in lengths
    ]
    for message in sent:
        if rng.random() < 0.2:
            client.send_text(message[:1], fin=False)
            client.send_ping(b"")
            client.send_continuation(message[1:], fin=True)
        else:
            client.send_text(message)
    pending = b""
    for frame in client.data_to_send():
        pending += frame
        cut = rng.choice([len(pending), len(pending), rng.randrange(len(pending))])
        socket.data_received(pending[:cut])
        pending = pending[cut:]
    socket.data_received(pending)
    assert received == sent


async def test_the_rest_of_a_frame_is_never_taken_for_a_frame_of_its_own(received):
    socket, client = connect()
    client.send_text(b"inner")
    (inner,) = client.data_to_send()
    header_with_a_blank_mask = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])
    for data in (header_with_a_blank_mask, inner, inner):
        socket.data_received(data)
    assert received == [inner, b"inner"]


@pytest.mark.parametrize("parts", [[b"\xff"], [b"x" * 200 + b"\xc3"], [b"\xc3", b"("]])
async def test_text_that_is_not_utf_8_closes_the_socket_with_1007(received, parts):
    socket, client = connect()
    client.send_text(parts[0], fin=len(parts) == 1)
    for part in parts[1:]:
        client.send_continuation(part, fin=True)
    exchange(socket, client)
    assert (client.close_rcvd.code, received) == (1007, [])


async def test_a_handshake_as_firefox_writes_it_is_accepted():
    _, client = connect(connection="keep-alive, Upgrade")
    assert client.state is State.OPEN


def masked(opcode, data=b"{}", *, fin=True, reserved=0):
    frame = Frame(opcode, data, fin=fin).serialize(mask=True)
    return bytes([frame[0] | reserved]) + frame[1:]


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        ([masked(Opcode.TEXT, reserved=0x40)], 1002),
        ([masked(Opcode.CONT)], 1002),
        ([masked(Opcode.TEXT, fin=False), masked(Opcode.TEXT)], 1002),
        ([Frame(Opcode.TEXT, b"{}").serialize(mask=False)], 1002),
        ([masked(Opcode.TEXT, b" " * 70_000)], 1009),
        ([masked(Opcode.TEXT, b" " * 40_000, fin=False), masked(Opcode.CONT, b" " * 40_000)], 1009),
    ],
    ids=["reserved bit", "no start", "no end", "unmasked", "large frame", "large message"],
)
async def test_a_broken_frame_closes_the_socket_and_nothing_after_it_is_taken(
    received, caplog, frames, code
):
    socket, client = connect()
    client.writes += [*frames, masked(Opcode.TEXT)]
    exchange(socket, client)
    assert (client.close_rcvd.code, received, caplog.records) == (code, [], [])


async def test_a_ping_gets_its_pong_and_a_goodbye_its_answer():
    socket, client = connect()
    client.send_ping(b"there?")
    assert exchange(socket, client) == [Frame(Opcode.PONG, b"there?")]
    client.send_close(1000)
    exchange(socket, client)
    assert client.close_rcvd.code == 1000
    socket._transport.close.assert_called()


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.PONG, Opcode.CONT])
async def test_a_flood_of_frames_that_are_no_messages_is_cut_off(opcode):
    socket, client = connect()
    client.send_text(b"", fin=False)
    client.writes.append(
        Frame(opcode, b"", fin=opcode != Opcode.CONT).serialize(mask=True) * 40_000
    )
    answers = exchange(socket, client)
    (error,) = (json.loads(frame.data) for frame in answers if frame.opcode is Opcode.TEXT)
    assert (error["code"], error["closing"]) == ("rate_limited", True)
    assert len(answers) < 10_000
    socket._transport.pause_reading.assert_called()


async def test_floods_share_their_addresss_allowance_and_ordinary_play_needs_none(received):
    limits = Limits(Settings(actions_per_second=0.001), LoopLag())

    def is_cut_off(peer, count):
        socket, client = connect(limits, peer)
        for _ in range(count):
            client.send_text(b"{}")
        exchange(socket, client)
        return client.close_rcvd is not None

    assert [is_cut_off("203.0.113.1", count) for count in (1500, 1500, 10)] == [False, True, False]
    assert not is_cut_off("203.0.113.2", 1500)


@pytest.mark.parametrize(
    ("overload", "refused"), [(0.5, []), (1.5, ["create"]), (2.5, ["create", "join", "watch"])]
)
async def test_overload_refuses_new_rooms_then_newcomers_and_never_a_return(overload, refused):
    lag, code = LoopLag(), {"code": "KWPTR"}
    lag.seconds = overload * Settings().overload_lag_ms / 1000
    entries = {"create": {}, "join": code, "watch": code, "rejoin": code | {"token": "x" * 32}}
    errors = {}
    for kind, fields in entries.items():
        socket, client = connect(Limits(Settings(), lag))
        client.send_text(json.dumps({"type": kind, "protocol": 1, **fields}).encode())
        if answers := exchange(socket, client):
            errors[kind] = json.loads(answers[0].data)["code"]
    assert errors == dict.fromkeys(refused, "busy")


@pytest.mark.parametrize("length", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_message_is_framed_as_the_library_would(length):
    message = b"x" * length
    assert text_frame(message) == Frame(Opcode.TEXT, message).serialize(mask=False)


@pytest.mark.parametrize("says_goodbye", [True, False])
async def test_a_closed_socket_is_freed_at_once(without_the_collector, says_goodbye):
    socket, client = connect()
    client.send_text(b'{"type":"create","protocol":1}')
    if says_goodbye:
        client.send_close()
    socket.data_received(b"".join(client.data_to_send()))

    held = [weakref.ref(part) for part in (socket, socket._session, socket._parser)]
    socket.connection_lost(None)
    del socket
    assert [part() for part in held] == [None, None, None]
