"""`minedash admin`, against a stack with two rooms replicas and two gateways."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_cli.launcher.network import free_port
from minedash_rooms.storage.redis import keys
from tests.support.admin import (
    Operator,
    attempt,
    balanced,
    finished_race,
    listed_run,
    pair_racing,
    share,
    shared_race,
)
from tests.support.deployment.serving import until
from tests.support.racing import bare_socket
from tests.support.tables import Device, listed


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(local=True, replicas={"rooms": 2, "gateway": 2, "bots": 0}) as stack:
        yield stack


@pytest.fixture
async def operator(stack):
    await balanced(stack)
    return Operator(stack)


def logged(stack, message, **fields):
    lines = (line for rooms in stack.replicas("rooms") for line in rooms.log().splitlines())
    wanted = {"message": message, **fields}.items()
    return [line for line in map(json.loads, lines) if wanted <= line.items()]


def total(stack, metric, **labels):
    return sum(rooms.metric(metric, **labels) for rooms in stack.replicas("rooms"))


async def test_rooms_lists_those_of_every_replica(stack, operator, enter):
    players = await asyncio.gather(*(enter(stack, name=f"P{n}") for n in range(24)))
    assert all(rooms.metric("minedash_rooms") for rooms in stack.replicas("rooms"))
    await enter(stack, "join", code=players[5].code)
    await enter(stack, "watch", code=players[5].code)

    rooms = json.loads(await operator.admin("rooms", "--json"))
    assert {(p.code, f"P{n}") for n, p in enumerate(players)} <= {
        (room["code"], room["host"]) for room in rooms
    }
    heading, fullest, *_, totals = (await operator.admin("rooms")).splitlines()
    assert heading.split() == ["CODE", "MODE", "STATE", "PLAYERS", "BOTS", "WATCHERS", "HOST"]
    assert fullest.split() == [players[5].code, "race", "lobby", "2", "0", "1", "P5"]
    assert totals.endswith(" rooms, 25 players, 0 races.")
    assert total(stack, "minedash_players", kind="human") == 25
    assert total(stack, "minedash_players", kind="watcher") == 1


async def test_show_tells_who_plays_and_nothing_secret(stack, operator, enter):
    name = "[red]Zoë\u200f\u2060語[/]"
    host, guest = await pair_racing(stack, enter, host_name=name)
    await guest.solve(moves=5)
    link = f"https://example.org/r/{host.code.lower()}"
    text, as_json = await asyncio.gather(
        operator.admin("show", link), operator.admin("show", host.code, "--json")
    )
    assert text.startswith(f"{host.code}: race, racing, 0 watchers\nBoard: ")
    assert text.splitlines()[-2].endswith("  [red]Zoë\\u200f\\u2060語[/]")
    seats = json.loads(as_json)["seats"]
    assert [(seat["name"], seat["percent"] > 0) for seat in seats] == [(name, False), ("Bob", True)]
    for secret in (host.token, guest.token, "layout", "digest", guest.cells):
        assert secret not in text + as_json
    assert total(stack, "minedash_races") == 1


async def test_close_tells_everyone_and_the_log_tells_the_rooms_life(stack, operator, enter):
    host, guest = await pair_racing(stack, enter)
    screen, code = await enter(stack, "watch", code=host.code), host.code
    abandoned = total(stack, "minedash_races_ended_total", mode="race", outcome="abandoned")

    assert await operator.admin("close", code) == f"Closed {code}, and told 3 screens.\n"
    for each in (host, guest, screen):
        await each.expect("error", code="room_closed", key="closed_by_operator", closing=True)
    with Redis.from_url(stack.redis_url) as redis:
        assert not redis.exists(keys.room(code))
    assert "no room with that code" in await operator.refusal("admin", "close", code)
    for message, facts in {
        "room opened": {"mode": "race"},
        "race started": {"humans": 2, "size": "easy"},
        "race ended": {"outcome": "abandoned"},
        "room closed": {"why": "operator"},
    }.items():
        assert len(logged(stack, message, room=code, **facts)) == 1, message
    after = total(stack, "minedash_races_ended_total", mode="race", outcome="abandoned")
    assert after == abandoned + 1


async def test_a_room_that_is_only_in_redis_can_be_shown_and_an_unreadable_one_closed(
    stack, operator, enter
):
    whole, spoilt = await enter(stack, name="Ann"), await enter(stack)
    await asyncio.gather(whole.close(), spoilt.close())
    await until(lambda: total(stack, "minedash_loaded_rooms") == 0, "the rooms to leave memory")
    with Redis.from_url(stack.redis_url) as redis:
        redis.hset(keys.room(spoilt.code), "room", "?")
        assert f"{whole.code}  -     deserted " in await operator.admin("rooms")
        assert "Ann" in await operator.admin("show", whole.code)
        assert "cannot read that room" in await operator.refusal("admin", "show", spoilt.code)
        await operator.admin("close", spoilt.code)
        assert not redis.exists(keys.room(spoilt.code))


async def test_an_unshared_race_says_so_and_cannot_be_shared_again(stack, operator, enter):
    sender = await enter(stack, game="solo", name="Ann")
    await finished_race(sender)
    link = await share(sender)
    device, late = await listed_run(stack, "Bob", share=link), Device(stack)
    racer = await enter(stack, "challenge", share=link, key=late.key, show_name=True)

    await operator.admin("unshare", f" https://example.org/game/c/{link.upper()}?from=chat ")
    for _ in range(8):  # Both replicas have it unpacked, and either may answer.
        gone = device.ask(f"shares/{link}")
        assert (gone.status_code, gone.json()["key"]) == (404, "share_taken_down")
    assert device.ask(f"shares/{link}/table").status_code == 404
    with pytest.raises(RefusalError, match="took this race down"):
        await enter(stack, "challenge", share=link)

    sender.send("share_race")
    await sender.expect("error", key="share_taken_down")

    await racer.solve()
    await listed(racer)
    # Each rename makes the room store its race afresh, and the second gives the same id as before.
    sender.send("rename", name="Other")
    assert await share(sender) != link
    sender.send("rename", name="Ann")
    sender.send("share_race")
    await sender.expect("error", key="share_taken_down")
    with Redis.from_url(stack.redis_url) as redis:
        assert redis.get(keys.share(link)) == b""
        assert not redis.exists(*keys.challenge_table(link))
        sizes = redis.hgetall(keys.SHARE_SIZES)
    assert sizes[link.encode()] == b"0"
    assert int(sizes.pop(b"total")) == sum(map(int, sizes.values()))


async def test_an_unlisted_name_stays_out_and_its_player_is_told(stack, operator):
    link, attempts = await shared_race(stack), total(stack, "minedash_daily_attempts_total")
    rude, polite, challenger = await asyncio.gather(
        listed_run(stack, "Rüde\u200b Name"),
        listed_run(stack, "Polite"),
        listed_run(stack, "Rüde Name", share=link),
    )
    assert total(stack, "minedash_daily_attempts_total") == attempts + 2
    before = rude.table()["result"]

    assert (await operator.admin("unlist", "RU\u0308DE", "name")).startswith("Unlisted 1 row")
    table = rude.table()
    assert table["result"] == before | {"name": None, "animal": None, "unlisted": True}
    rows = {(row["name"], row["unlisted"]) for row in polite.table()["rows"]}
    assert rows == {("Polite", False), (None, False)}
    again = rude.ask(f"daily/{table['day']}/name", "PUT", name="Rude again")
    assert (again.status_code, again.json()["key"]) == (403, "name_unlisted")
    assert polite.ask(f"daily/{table['day']}/runs/{before['run']}").json()["standing"]["name"] == ""

    assert challenger.ask(f"shares/{link}/table").json()["rows"][0]["name"] == "Rüde Name"
    await operator.admin("unlist", "rüde name", "--link", link)
    (row,) = challenger.ask(f"shares/{link}/table").json()["rows"]
    assert (row["name"], row["unlisted"]) == (None, True)
    assert "No row" in await operator.refusal("admin", "unlist", "Nobody", "--day", table["day"])


async def test_an_announcement_reaches_every_gateway_and_whoever_comes_later(stack, operator):
    urls = [gateway.url for gateway in stack.replicas("gateway")]
    assert len(set(urls)) == 2
    async with AsyncExitStack() as opened:
        sockets = [await opened.enter_async_context(bare_socket(url)) for url in urls]
        for socket in sockets:
            assert "notice" not in await socket.enter("create")
        await operator.admin("announce", "Restart at 9,\n", " <b>語</b>", "--minutes", "5")
        first, second = [(await socket.next("announcement"))["notice"] for socket in sockets]
        assert first == second == {"id": first["id"], "text": "Restart at 9, <b>語</b>"}
        async with bare_socket(urls[0]) as late:
            assert (await late.enter("create"))["notice"] == first
        with Redis.from_url(stack.redis_url) as redis:
            assert 240 < redis.ttl(keys.NOTICE) <= 300
        await operator.admin("announce", "--clear")
        assert [(await s.next("announcement"))["notice"] for s in sockets] == [None, None]


async def test_a_drain_stops_new_rooms_everywhere_through_a_restart_until_undone(
    stack, operator, enter
):
    host = await enter(stack)
    assert "Still open: " in await operator.admin("drain")
    assert total(stack, "minedash_draining") == 2
    stack.replicas("rooms")[0].kill()
    assert "Draining" in await operator.admin("rooms")  # Asked during the takeover.
    await asyncio.to_thread(stack.start)
    await balanced(stack)

    for kind, fields in [("create", {})] * 24 + [("restore", {"save": "of another server"})]:
        async with bare_socket(stack.url) as socket:
            refusal = await socket.enter(kind, **fields)
        assert (refusal["key"], refusal["retry_after_ms"]) == ("draining", 20_000)
    await enter(stack, "join", code=host.code)

    await operator.admin("drain", "--undo")
    await asyncio.gather(*(enter(stack) for _ in range(24)))


async def test_it_finds_its_server_by_directory_or_by_url_or_says_why_not(stack, tmp_path):
    nobody = f"nats://user:hunter2@127.0.0.1:{free_port()}"
    before, by_variable, by_url, empty, down = await asyncio.gather(
        attempt("admin", "--data-dir", stack.directory, "rooms"),
        attempt("admin", "rooms", environment={"MINEDASH_DATA_DIR": str(stack.directory)}),
        attempt("admin", "rooms", environment={"MINEDASH_NATS_URL": stack.nats_url}),
        attempt("admin", "rooms", "--data-dir", tmp_path),
        attempt("admin", "rooms", environment={"MINEDASH_NATS_URL": nobody}),
    )
    assert [each.returncode for each in (before, by_variable, by_url)] == [0, 0, 0]
    assert empty.stderr.startswith(f"No `minedash serve` is running on {tmp_path}.")
    (line,) = down.stderr.splitlines()
    assert line.startswith("Cannot reach NATS")
    assert "hunter2" not in line
