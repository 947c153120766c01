import gc
import weakref
from random import Random
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from minedash.bus.link import Link
from minedash.runtime.clock import SystemClock
from minedash.runtime.metrics import LoopLag
from minedash_gateway.frames import text_frame
from minedash_gateway.limits import Limits
from minedash_gateway.session import Gateway, Session
from minedash_gateway.settings import Settings
from minedash_gateway.sockets import Socket


@pytest.fixture
def without_the_collector():
    gc.disable()
    yield
    gc.enable()


def connect():
    settings = Settings()
    link = Link(Mock(), SystemClock(), Random(0))
    socket = Socket(Gateway(settings, link, Limits(settings, LoopLag()), "build"), set())
    transport = Mock(is_closing=lambda: False)
    transport.get_extra_info.return_value = ("127.0.0.1", 1)
    socket.connection_made(transport)

    client = ClientProtocol(parse_uri("ws://game.test/ws"))
    client.send_request(client.connect())
    socket.data_received(b"".join(client.data_to_send()))
    client.receive_data(transport.write.call_args[0][0])
    return socket, client


@pytest.fixture
def received(monkeypatch):
    messages = []
    monkeypatch.setattr(Session, "receive", lambda _, message, now: messages.append(message))
    return messages


@pytest.mark.parametrize("seed", range(20))
def test_messages_come_out_whole_however_they_are_framed_and_cut_up(received, seed):
    rng = Random(seed)
    socket, client = connect()
    sent = [rng.randbytes(rng.choice([0, 1, 60, 60, 125, 126, 300])) for _ in range(40)]
    for message in sent:
        if rng.random() < 0.2:
            client.send_text(message[:5], fin=False)
            client.send_ping(b"")
            client.send_continuation(message[5:], fin=True)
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


def test_the_rest_of_a_frame_is_never_taken_for_a_frame_of_its_own(received):
    socket, client = connect()
    client.send_text(b"inner")
    (inner,) = client.data_to_send()
    header_with_a_blank_mask = bytes([0x81, 0x80 | len(inner), 0, 0, 0, 0])
    for data in (header_with_a_blank_mask, inner, inner):
        socket.data_received(data)
    assert received == [inner, b"inner"]


@pytest.mark.parametrize("length", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_message_is_framed_as_the_library_would(length):
    message = b"x" * length
    assert text_frame(message) == Frame(Opcode.TEXT, message).serialize(mask=False)


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_closed_socket_is_freed_at_once(without_the_collector, says_goodbye):
    socket, client = connect()
    client.send_text(b'{"type":"create","protocol":1}')
    if says_goodbye:
        client.send_close()
    socket.data_received(b"".join(client.data_to_send()))

    held = [weakref.ref(part) for part in (socket, socket._session, socket._wire)]
    socket.connection_lost(None)
    del socket
    assert [part() for part in held] == [None, None, None]
