"""Each limit refuses quickly and clearly, and is counted. Loopback stands in for a proxy."""

import asyncio
import socket as sockets
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.racing import bare_socket, racing

TIGHT = {
    "max_connections_per_address": 2,
    "rooms_per_address_burst": 2,
    "rooms_per_address_per_minute": 0.01,
    "failed_joins_per_address_burst": 2,
    "failed_joins_per_address_per_minute": 0.01,
    "lookups_per_address_burst": 1,
    "lookups_per_address_per_minute": 0.01,
    "shares_per_address_burst": 1,
    "entry_timeout_s": 1,
}

FLOODABLE = {
    "actions_per_second": 1e6,
    "max_outbox_bytes": 100_000,
    "max_connections": 10,
    "silence_timeout_s": 120,
}


@pytest.fixture(scope="module")
def limited(open_stack):
    """A gateway with tight limits, one that trusts no proxy, and one that lets a socket flood."""
    with open_stack(replicas={"gateway": 0, "bots": 0}, start=False) as stack:
        stack.add("gateway", **TIGHT)
        stack.add("gateway", trusted_proxies="none", exempt_addresses="none", **TIGHT)
        stack.add("gateway", **FLOODABLE)
        stack.start()
        yield stack.replicas("gateway")


async def try_entry(gateway, address, kind, **fields):
    async with bare_socket(gateway.url, address) as socket:
        return await socket.enter(kind, **fields)


def refusals(gateway, code):
    return gateway.metric("minedash_refusals_total", code=code)


async def test_a_flood_of_moves_is_slowed_and_none_is_lost(stack, enter):
    ann = await enter(stack, game="solo")
    await racing(ann)
    cell = (await ann.wait_board()).index(".")
    for _ in range(80):
        ann.move("flag", cell)
    await ann.settle()
    assert (await ann.expect("error", code="rate_limited"))["retry_after_ms"] > 0
    assert ann.board["taps"] == 80


async def test_a_socket_that_never_enters_is_closed(limited):
    async with bare_socket(limited[0].url) as socket:
        assert (await socket.next("error"))["code"] == "entry_timeout"
        await socket.connection.wait_closed()
    assert refusals(limited[0], "entry_timeout")


async def test_one_address_gets_only_so_many_connections(limited):
    gateway, address = limited[0], "203.0.113.1"
    async with bare_socket(gateway.url, address) as one, bare_socket(gateway.url, address) as two:
        code = (await one.enter("create"))["code"]
        await two.enter("watch", code=code)
        async with bare_socket(gateway.url, address) as three:
            assert (await three.next("error"))["code"] == "too_many_connections"
        assert (await try_entry(gateway, "203.0.113.2", "watch", code=code))["type"] == "welcome"
    assert refusals(gateway, "too_many_connections") == 1


async def test_one_address_opens_only_so_many_rooms_and_loopback_is_exempt(limited):
    answers = [await try_entry(limited[0], "203.0.113.3", "create") for _ in range(3)]
    assert [answer["type"] for answer in answers] == ["welcome", "welcome", "error"]
    assert (answers[2]["code"], answers[2]["retry_after_ms"] > 0) == ("too_many_rooms", True)
    assert {(await try_entry(limited[0], None, "create"))["type"] for _ in range(3)} == {"welcome"}


async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(limited):
    answers = [await try_entry(limited[1], f"203.0.113.{n}", "create") for n in (10, 11, 12)]
    assert answers[2]["code"] == "too_many_rooms"


async def test_guessing_codes_is_cut_off_but_those_with_a_seat_still_get_back(limited):
    gateway, address = limited[0], "203.0.113.4"
    seat = await try_entry(gateway, address, "create")
    real = seat["code"]
    guesses = [await try_entry(gateway, address, "join", code="BBBBB") for _ in range(2)]
    guesses.append(await try_entry(gateway, address, "watch", code=real))
    for code in (real, "BBBBB"):
        guesses.append(await try_entry(gateway, address, "rejoin", code=code, token="x" * 32))
    assert [guess["code"] for guess in guesses] == ["room_not_found"] * 2 + [
        "too_many_attempts"
    ] * 3
    back = await try_entry(
        gateway, address, "rejoin", code=real, token=seat["token"], take_over=True
    )
    assert back["type"] == "welcome"


async def test_costly_lookups_are_limited_too_but_the_home_pages_do_not_use_them_up(limited):
    url = f"{limited[0].url}/api/qr.svg?url=http://game.test/r/KWPTR"
    async with httpx.AsyncClient(headers={"X-Forwarded-For": "203.0.113.5"}) as http:
        assert (await http.get(f"{limited[0].url}/api/daily")).status_code == 200
        assert [(await http.get(url)).status_code for _ in range(2)] == [200, 429]


async def test_one_address_shares_only_so_many_races(limited):
    async with bare_socket(limited[0].url, "203.0.113.7") as socket:
        await socket.enter("create")
        for code in ("out_of_turn", "rate_limited"):
            await socket.send(type="share_race")
            assert (await socket.next("error"))["code"] == code


async def test_a_solo_player_whose_wifi_goes_silent_is_paused_within_seconds(stack, enter):
    async with bare_socket(stack.url, close_timeout=0) as socket:
        tv = await enter(stack, "watch", code=(await socket.enter("create", game="solo"))["code"])
        await socket.send(type="start_race")
        await socket.next("board")
        socket.connection.transport.pause_reading()
        await tv.wait_for(lambda: tv.race and tv.race["held"])
        socket.connection.transport.abort()
    assert tv.race["clock_ms"] < 8000


async def test_a_full_room_and_a_tv_behind_one_address_all_reconnect_at_once(stack):
    school = "203.0.113.6"
    host = await try_entry(stack, school, "create")
    code = host["code"]
    seats = await asyncio.gather(*(try_entry(stack, school, "join", code=code) for _ in range(31)))
    async with AsyncExitStack() as held:

        async def come_back(kind, **fields):
            socket = await held.enter_async_context(bare_socket(stack.url, school, max_queue=None))
            return await socket.enter(kind, code=code, **fields)

        rejoins = (come_back("rejoin", token=s["token"], take_over=True) for s in [host, *seats])
        answers = await asyncio.gather(come_back("watch"), *rejoins)
    assert [answer["type"] for answer in answers] == ["welcome"] * 33


async def test_a_gateway_that_is_nearly_full_refuses_new_rooms_first(limited):
    gateway = limited[2]
    async with AsyncExitStack() as held:
        sockets = [await held.enter_async_context(bare_socket(gateway.url)) for _ in range(9)]
        code = (await sockets[0].enter("create"))["code"]
        async with bare_socket(gateway.url) as tenth:
            assert (await tenth.enter("watch", code=code))["type"] == "welcome"
            async with bare_socket(gateway.url) as eleventh:
                assert (await eleventh.next("error"))["code"] == "busy"
            assert (await sockets[1].enter("create"))["code"] == "busy"


async def test_a_reader_that_stops_is_dropped_while_its_room_goes_on(limited, enter):
    gateway = limited[2]
    ann = await enter(gateway)
    for _ in range(30):
        ann.send("add_bot", level="easy")
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", urlsplit(gateway.url).port))
    async with bare_socket(gateway.url, sock=narrow, close_timeout=0) as stuck:
        await stuck.enter("join", code=ann.code)
        stuck.connection.transport.pause_reading()
        await ann.wait_for(lambda: len(ann.room["seats"]) == 32)
        for number in range(5000):
            ann.send("rename", name=str(number))
            await ann.wait_for(lambda n=number: ann.room["seats"][0]["name"] == str(n))
            if any(seat["away"] for seat in ann.room["seats"]):
                break
        stuck.connection.transport.abort()
    assert gateway.metric("minedash_slow_readers_total") == 1


async def test_views_begin_with_their_type_which_is_how_the_pacer_tells_them_apart(stack, enter):
    ann = await enter(stack, game="solo")
    await racing(ann)
    await ann.solve(moves=1)
    for start in (b'{"type":"room"', b'{"type":"board"', b'{"type":"progress"'):
        await ann.wait_for(lambda s=start: any(text.startswith(s) for text in ann.received))


async def test_the_server_holds_only_so_many_rooms(make_stack):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0}, settings={"max_rooms": 2})
    answers = [await try_entry(stack, None, "create") for _ in range(3)]
    assert answers[2]["code"] == "busy"
    assert (await try_entry(stack, None, "join", code=answers[0]["code"]))["type"] == "welcome"
    assert stack.replicas("rooms")[0].metric("minedash_refusals_total", code="busy") == 1


async def test_a_socket_from_another_site_is_refused(stack):
    with pytest.raises(InvalidStatus, match="403"):
        async with bare_socket(stack.url, origin="https://elsewhere.test"):
            pass
