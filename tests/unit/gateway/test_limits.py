import asyncio

import pytest

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_gateway import limits
from minedash_gateway.origin import origin_is_allowed
from minedash_gateway.settings import Settings


async def test_an_address_has_one_review_made_at_a_time():
    gateway, order = limits.Limits(Settings(), LoopLag()), []

    async def review(address):
        async with gateway.review_turn(address):
            await asyncio.sleep(0)
            order.append(address)

    await asyncio.gather(*map(review, "aaab"))
    assert "".join(order) == "abaa"


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("127.0.0.1", None),
        ("::ffff:127.0.0.1", None),
        ("203.0.113.9", "203.0.113.9"),
        ("2001:db8::1:2:3:4", "2001:db8::/64"),
        ("not an address", "unknown"),
    ],
)
def test_limits_are_counted_by_address_or_ipv6_network_and_loopback_is_exempt(host, address):
    assert limits.Limits(Settings(), LoopLag()).address_of(host, []) == address


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("127.0.0.1", ["203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1", ["127.0.0.1, 203.0.113.9:5000", "127.0.0.2"], "203.0.113.9"),
        ("127.0.0.1", ["[2001:db8::1]:5000"], "2001:db8::/64"),
        ("127.0.0.1", ["nonsense"], "unknown"),
        ("198.51.100.1", ["127.0.0.1"], "198.51.100.1"),
    ],
)
def test_only_trusted_proxies_are_believed(peer, forwarded_for, address):
    assert limits.Limits(Settings(), LoopLag()).address_of(peer, forwarded_for) == address


def test_an_overloaded_gateway_refuses_new_rooms_but_not_connections():
    lag = LoopLag()
    gateway = limits.Limits(Settings(), lag)
    lag.seconds = 0.5
    with gateway.connection(None), pytest.raises(RefusalError, match="too busy"):
        gateway.open_room(None)


@pytest.mark.parametrize(
    ("headers", "is_allowed"),
    [
        ({"host": "game.test"}, True),
        ({"host": "game.test:8080", "origin": "http://game.test:8080"}, True),
        ({"host": "game.test", "origin": "https://game.test:8443"}, True),
        ({"host": "inner", "x-forwarded-host": "game.test", "origin": "https://game.test"}, True),
        ({"host": "inner", "origin": "https://public.test"}, True),
        ({"host": "inner", "origin": "https://friend.test"}, True),
        ({"host": "game.test:8080", "origin": "http://game.test:9000"}, False),
        ({"host": "game.test", "origin": "https://game.test.other.test"}, False),
        ({"host": "game.test", "origin": "https://public"}, False),
        ({"host": "game.test", "origin": "null"}, False),
        ({"host": "game.test", "origin": "http://["}, False),
    ],
)
def test_a_socket_may_be_opened_from_the_games_own_site_or_a_listed_one(headers, is_allowed):
    settings = Settings(
        public_url="https://public.test/mines", allowed_origins="https://friend.test"
    )
    hosts = [value for name, value in headers.items() if name != "origin"]
    assert origin_is_allowed(headers.get("origin", ""), hosts, settings) == is_allowed
