"""The day's table and the challenges' tables, through the gateway."""

import asyncio

import pytest
from pydantic import TypeAdapter
from redis import Redis

from minedash.protocol.tables import ChallengeTable, Daily, RunReplay
from tests.support.deployment.serving import until
from tests.support.racing import bare_socket, find_mine, racing
from tests.support.tables import Device, clear, listed


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(replicas={"bots": 0}) as stack:
        yield stack


def read(kind, response):
    """Fails on any field that the protocol does not list."""
    return TypeAdapter(kind).validate_json(response.raise_for_status().content, extra="forbid")


async def shared_race(stack, enter):
    sender = await enter(stack)
    await racing(sender, await enter(stack, "join", code=sender.code), penalty="out")
    await sender.solve()
    sender.send("end_race")
    await sender.wait_phase("standings")
    sender.send("share_race")
    return (await sender.expect("shared"))["share"]


async def test_a_key_has_one_attempt_and_only_then_sees_the_replays(stack, enter):
    ann, bob = Device(stack), Device(stack)
    first, second, keyless = await asyncio.gather(
        enter(stack, game="daily", key=ann.key, name="Ann", show_name=True),
        enter(stack, game="daily", key=bob.key, name="Bob"),
        enter(stack, game="daily", name="Cat", show_name=True),
    )
    await asyncio.gather(clear(first), clear(keyless))
    day = first.race["table"]["day"]
    first.send("share_race")
    await first.expect("error", key="not_until_tomorrow")

    table = read(Daily, bob.ask(f"daily/{day}"))
    (row,) = table["rows"]
    assert (row["name"], row["place"], row["own"]) == ("Ann", 1, False)
    assert (table["played"], table["attempt"], table["code"]) == (2, "running", second.code)
    replay = f"daily/{day}/runs/{row['run']}"
    for asker in (bob, Device(stack)):
        refused = asker.ask(replay)
        assert (refused.status_code, refused.json()["code"]) == (403, "replay_withheld")

    async with bare_socket(stack.url) as socket:
        await socket.send(type="create", protocol=1, game="daily", key=bob.key)
        assert (await socket.next("error"))["params"] == {"code": second.code}
    second = await enter(stack, "rejoin", code=second.code, token=bob.key, take_over=True)
    await clear(second)
    seen = read(RunReplay, bob.ask(replay))
    assert (seen["standing"]["name"], len(seen["review"]["steps"])) == ("Ann", first.board["taps"])

    table = bob.table()
    assert [(row["name"], row["own"]) for row in table["rows"]] == [("Ann", False), (None, True)]
    practice = await enter(stack, game="daily", key=bob.key)
    await clear(practice)
    assert not practice.race["table"]["counts"]
    assert bob.table()["rows"] == table["rows"]


async def test_a_name_is_stored_only_while_its_player_wants_it_listed(stack, enter):
    device = Device(stack)
    player = await enter(stack, game="daily", key=device.key)
    await player.wait_board()
    name = f"daily/{player.race['table']['day']}/name"
    assert device.ask(name, "PUT", name="Early").status_code == 404
    await clear(player)
    named = device.ask(name, "PUT", name="  Zoë <b>語  ", animal="owl").json()["result"]
    assert (named["name"], named["animal"]) == ("Zoë <b>語", "owl")
    assert named in device.table()["rows"]
    assert device.ask(name, "PUT", name=" ").json()["code"] == "bad_name"
    assert Device(stack).ask(name, "DELETE").status_code == 404
    assert device.ask(name, "DELETE").json()["result"] == named | {"name": None, "animal": None}


async def test_an_attempt_that_is_left_is_used_up(stack, enter):
    device = Device(stack)
    player = await enter(stack, game="daily", key=device.key)
    await player.solve(moves=1)
    player.send("leave")
    await player.expect("error", code="left")
    await until(lambda: device.table()["result"], "the result")
    table = device.table()
    assert (table["attempt"], table["can_watch"]) == ("over", True)
    assert (table["result"]["time_ms"], table["result"]["place"]) == (None, None)


@pytest.mark.parametrize(
    ("path", "key", "status", "error"),
    [
        ("daily/2020-01-01", "k" * 16, 404, "no_such_day"),
        ("daily/%7Bx%7D:*", "k" * 16, 404, "no_such_day"),
        ("daily", "short", 400, "malformed"),
        (f"shares/{'0' * 32}/table", "k" * 16, 404, "share_not_found"),
    ],
)
def test_a_bad_request_gets_a_clear_error(stack, path, key, status, error):
    device = Device(stack)
    device.key = key
    response = device.ask(path)
    assert (response.status_code, response.json()["key"]) == (status, error)


async def test_a_challenge_lists_each_keys_first_run_and_marks_hints(stack, enter):
    share, ann, bob = await shared_race(stack, enter), Device(stack), Device(stack)
    first, hinted, keyless = await asyncio.gather(
        enter(stack, "challenge", share=share, key=ann.key, name="Ann", show_name=True),
        enter(stack, "challenge", share=share, key=bob.key, name="Bob"),
        enter(stack, "challenge", share=share, name="Cat", show_name=True),
    )
    await hinted.wait_board()
    hinted.send("get_hint")
    await hinted.expect("hint")
    await first.play("uncover", await find_mine(first))
    await asyncio.gather(listed(first), clear(hinted), clear(keyless))
    rows = read(ChallengeTable, ann.ask(f"shares/{share}/table"))["rows"]
    shown = [(row["name"], row["place"], row["hinted"], row["own"]) for row in rows]
    assert shown == [(None, 1, True, False), ("Ann", None, False, True)]

    await clear(await enter(stack, "challenge", share=share, key=ann.key, show_name=True))
    assert ann.ask(f"shares/{share}/table").json()["rows"] == rows

    with Redis.from_url(stack.redis_url) as redis:
        lifetimes = [redis.ttl(key) for key in redis.scan_iter(f"*{share}*")]
    assert len(lifetimes) == 3 and min(lifetimes) > max(lifetimes) - 60 > 0


async def test_with_the_tables_off_there_is_still_one_attempt_but_nobody_is_listed(
    make_stack, enter
):
    stack = make_stack(replicas={"bots": 0}, settings={"tables": False, "max_daily_attempts": 1})
    device, named = Device(stack), {"name": "Rumpelstiltskin", "show_name": True}
    share = await shared_race(stack, enter)
    player = await enter(stack, game="daily", key=device.key, **named)
    challenger = await enter(stack, "challenge", share=share, key=device.key, **named)
    await asyncio.gather(clear(player), clear(challenger))
    table = device.table()
    assert (table["has_table"], table["rows"], table["attempt"]) == (False, [], "over")
    assert table["result"]["time_ms"] and not table["result"]["place"]
    assert device.ask(f"shares/{share}/table").json() == {"has_table": False, "rows": []}
    with Redis.from_url(stack.redis_url) as redis:
        (runs,) = redis.scan_iter("*:runs")
        assert b"Rumpel" not in b"".join(redis.hvals(runs))

    one_too_many = await enter(stack, game="daily", key=Device(stack).key)
    await one_too_many.wait_for(lambda: one_too_many.race)
    assert not one_too_many.race["table"]["counts"]
