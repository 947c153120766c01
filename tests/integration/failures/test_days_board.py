"""The day's board across replicas, kills and midnight. `test_clustered` repeats some of this."""

import asyncio
from datetime import UTC, datetime

import pytest
from redis import Redis

from minedash_rooms.storage.redis import keys
from tests.support import tables
from tests.support.deployment.serving import until
from tests.support.tables import Device, clear


async def test_replicas_agree_on_the_board_and_no_kill_loses_it_or_a_clear(make_stack, enter):
    stack = make_stack(local=True, replicas={"rooms": 2, "bots": 0})
    opening = await tables.assert_replicas_agree_on_the_board(stack)
    with Redis.from_url(stack.redis_url, decode_responses=True) as redis:
        await tables.assert_a_clear_survives_kills(
            stack, lambda _, *command: redis.execute_command(*command), "default"
        )
    assert await (await enter(stack, game="daily")).wait_board() == opening


async def test_an_attempt_outlives_midnight_and_then_its_day_is_open_to_all(make_stack, enter):
    """Time cannot be hurried, but the server can move to a zone that is a whole day ahead."""
    zones = ("Etc/GMT+12", "Etc/GMT-12")
    if datetime.now(UTC).hour in (11, 12):
        zones = ("Etc/GMT+10", "Etc/GMT-14")
    stack = make_stack(replicas={"bots": 0}, settings={"daily_timezone": zones[0]})
    ann, bob = Device(stack), Device(stack)
    player = await enter(stack, game="daily", key=ann.key)
    opening, day = await player.wait_board(), player.race["table"]["day"]

    stack.remove(stack.replicas("rooms")[0])
    stack.add("rooms", daily_timezone=zones[1])
    await asyncio.to_thread(stack.wait_ready)
    assert ann.table(day)["attempt"] == "running"
    await clear(player)

    today, yesterday = ann.table(), bob.table(day)
    assert (today["attempt"], today["rows"]) == ("none", [])
    assert yesterday["day"] < yesterday["today"] == today["day"]
    (row,) = yesterday["rows"]
    assert bob.ask(f"daily/{day}/runs/{row['run']}").status_code == 200
    player.send("share_race")
    await player.expect("shared")
    assert await (await enter(stack, game="daily", key=ann.key)).wait_board() != opening


async def test_a_board_that_was_never_shown_costs_no_attempt(make_stack, enter):
    stack = make_stack(local=True, replicas={"bots": 0})
    device, (rooms,) = Device(stack), stack.replicas("rooms")
    with Redis.from_url(stack.redis_url) as redis:
        redis.execute_command("ACL SETUSER default resetkeys ~minedash:[^{]* ~minedash:{[^d]*")
        await (await enter(stack, game="daily", key=device.key)).expect("error", code="no_board")
        assert "a table cannot be reached" in rooms.log()
        redis.execute_command("ACL SETUSER default allkeys")

        async with await enter(stack, game="daily", key=device.key) as unseen:
            await unseen.wait_phase("countdown")
        await until(lambda: not rooms.metric("minedash_loaded_rooms"), "the room to be put away")
        assert device.table()["code"] == unseen.code
        redis.delete(keys.room(unseen.code))
    assert device.table()["attempt"] == "none"

    async with await enter(stack, game="daily", key=device.key) as player:
        await player.wait_board()
    assert (device.table()["code"], device.table()["played"]) == (player.code, 1)


@pytest.mark.parametrize("service", ["gateway", "rooms"])
async def test_the_clock_gives_back_the_time_that_a_killed_service_was_down(
    make_stack, enter, service
):
    stack = make_stack(replicas={"bots": 0})
    player = await enter(stack, game="daily", key=Device(stack).key, timeout_s=45)
    await player.wait_board()
    shown_at = asyncio.get_running_loop().time()
    await player.solve(moves=1)
    (process,) = stack.replicas(service)
    process.kill()
    killed_at = asyncio.get_running_loop().time()
    await asyncio.sleep(4)  # The outage, long enough for the gateway to be given up.
    await asyncio.to_thread(stack.start)
    await clear(player)
    elapsed_s = asyncio.get_running_loop().time() - shown_at
    assert killed_at - shown_at - 1 < player.race["standings"][0]["time_ms"] / 1000 < elapsed_s - 4
