import gc
import weakref
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from minedash.bus.link import Link
from minedash.runtime.metrics import LoopLag
from minedash_gateway.limits import Limits
from minedash_gateway.session import Gateway
from minedash_gateway.settings import Settings
from minedash_gateway.sockets import Socket


@pytest.fixture
def without_the_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_closed_socket_is_freed_at_once(without_the_collector, says_goodbye):
    settings = Settings()
    socket = Socket(Gateway(settings, Link(Mock()), Limits(settings, LoopLag()), "build"), set())
    transport = Mock(is_closing=lambda: False, get_write_buffer_size=lambda: 0)
    transport.get_extra_info.return_value = ("127.0.0.1", 1)
    socket.connection_made(transport)

    client = ClientProtocol(parse_uri("ws://game.test/ws"))
    client.send_request(client.connect())
    socket.data_received(b"".join(client.data_to_send()))
    client.receive_data(transport.write.call_args[0][0])
    client.send_text(b'{"type":"create","protocol":1}')
    if says_goodbye:
        client.send_close()
    socket.data_received(b"".join(client.data_to_send()))

    held = [weakref.ref(part) for part in (socket, socket._session, socket._wire)]
    socket.connection_lost(None)
    del socket
    assert [part() for part in held] == [None, None, None]
