"""HTTP requests that are too large, too slow or too many, as bytes on a socket."""

import asyncio
import re
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.support.deployment.serving import wait_until

GET = b"GET /healthz HTTP/1.1\r\nHost: game.test\r\n"
HALF = b"GET /ws HTTP/1.1\r\nUpgrade: websocket\r\n"


@pytest.fixture(scope="module")
def gateways(open_stack):
    """One that takes loopback for a proxy, and one that takes it for a visitor."""
    with open_stack(replicas={"gateway": 0, "boardgen": 0, "bots": 0}, start=False) as stack:
        stack.add(
            "gateway", entry_timeout_s=1, send_timeout_s=0.2, requests_per_address_per_second=0.01
        )
        stack.add(
            "gateway",
            trusted_proxies="none",
            exempt_addresses="none",
            max_connections_per_address=2,
            entry_timeout_s=60,
        )
        stack.start()
        yield stack.replicas("gateway")


@pytest.fixture
def send():
    with ExitStack() as connections:

        def open_and_send(gateway, data):
            address = ("127.0.0.1", urlsplit(gateway.url).port)
            connection = connections.enter_context(socket.create_connection(address, timeout=15))
            connection.sendall(data)
            return connection

        yield open_and_send


def statuses(connection):
    """Of all the answers, once the gateway has closed the connection."""
    answers = b""
    with suppress(ConnectionResetError):
        while data := connection.recv(65536):
            answers += data
    return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d{3}) ", answers)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        pytest.param(GET + b"X: " + b"x" * 33_000, [431], id="an endless header"),
        pytest.param(HALF + b"X: x\r\n" * 200 + b"\r\n", [431], id="too many headers"),
        pytest.param(b"\x16\x03\x01\x02\x00", [400], id="TLS"),
        pytest.param(b"PRI * HTTP/2.0\r\n\r\n", [400], id="HTTP/2"),
        pytest.param(GET + b"Content-Length: 999999\r\n\r\n" + GET + b"\r\n", [200], id="a body"),
        pytest.param(
            (GET + b"\r\n") * 3 + GET + b"Connection: close\r\n\r\n", [200] * 4, id="four"
        ),
        pytest.param((GET + b"\r\n") * 1_000, [200], id="an endless pipeline"),
    ],
)
def test_a_request_is_answered_and_its_connection_closed(gateways, send, data, expected):
    assert statuses(send(gateways[1], data)) == expected


def test_each_request_has_a_deadline(gateways, send):
    connections = [send(gateways[0], data) for data in (b"", HALF, GET + b"\r\n" + HALF)]
    assert [statuses(connection) for connection in connections] == [[], [408], [200, 408]]
    assert gateways[0].metric("minedash_refusals_total", code="entry_timeout") == 2


@pytest.mark.parametrize(("data", "allowed"), [(HALF, 2), (b"", 40)], ids=["half", "silent"])
def test_an_address_keeps_only_so_many_requests_open(gateways, send, data, allowed):
    gateway = gateways[1]
    wait_until(lambda: not gateway.metric("minedash_http_connections"), "earlier ones to close")
    held = [send(gateway, data) for _ in range(allowed)]
    wait_until(lambda: gateway.metric("minedash_http_connections") == allowed, "all to be open")
    assert statuses(send(gateway, data)) == [429]
    held[0].sendall((b"" if data else GET) + b"Connection: close\r\n\r\n")
    assert statuses(held[0]) == [404 if data else 200]


def test_a_client_that_reads_no_answer_is_dropped(gateways, send):
    build = httpx.get(f"{gateways[0].url}/api/info").json()["build"].encode()
    request = b"GET /static/%b/locales/en.json HTTP/1.1\r\n\r\n" % build
    send(gateways[0], request * 500)
    wait_until(lambda: gateways[0].metric("minedash_slow_readers_total") == 1, "it to be dropped")


def test_behind_a_proxy_each_visitor_has_their_own_share_of_requests(gateways):
    with httpx.Client(base_url=gateways[0].url) as proxy:
        first, second, another = (
            proxy.get("/", headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in (1, 1, 2)
        )
    assert (first.status_code, second.status_code, another.status_code) == (200, 429, 200)
    assert (second.json()["code"], "retry-after" in second.headers) == ("rate_limited", True)


async def test_a_socket_opens_with_9_kb_of_cookies(gateways):
    url = gateways[0].url.replace("http", "ws", 1) + "/ws"
    async with connect(url, additional_headers={"Cookie": "a=" + "x" * 9_000}, proxy=None) as ws:
        await ws.send('{"type":"ping"}')
        assert await asyncio.wait_for(ws.recv(), 15) == '{"type":"pong"}'
