"""The day's board and the tables, as a device uses them."""

import asyncio
import secrets
from contextlib import AsyncExitStack

import httpx

from minedash.protocol.terms import KEY_HEADER
from minedash_cli.player import Player
from minedash_rooms.storage.redis import keys
from tests.support.deployment.serving import until


class Device:
    def __init__(self, stack):
        self.key, self._stack = secrets.token_urlsafe(16), stack

    def ask(self, path, method="GET", **params):
        url = f"{self._stack.url}/api/{path}"
        headers = {KEY_HEADER: self.key}
        return httpx.request(
            method, url, params=params, headers=headers, trust_env=False, timeout=30
        )

    def table(self, day=None):
        return self.ask(f"daily/{day or self.ask('daily').json()['day']}").json()


async def listed(player):
    """Waits until the race is over, and the table has its result."""
    await player.wait_for(lambda: player.race["standings"] and not player.race["table"]["pending"])


async def clear(player):
    await player.solve()
    await listed(player)


async def assert_replicas_agree_on_the_board(stack):
    """Rooms on two replicas open the day at once."""
    replicas = stack.replicas("rooms")
    await until(lambda: all(r.metric("minedash_shards") == 8 for r in replicas), "a balance")
    before = [rooms.metric("minedash_rooms") for rooms in replicas]
    async with AsyncExitStack() as opened:
        entering = (Player(stack.url, game="daily") for _ in range(24))
        players = await asyncio.gather(*map(opened.enter_async_context, entering))
        (opening,) = set(await asyncio.gather(*(player.wait_board() for player in players)))
    assert all(r.metric("minedash_rooms") > n for r, n in zip(replicas, before, strict=True))
    return opening


async def assert_a_clear_survives_kills(stack, ask_redis, user):
    """One kill -9 before the table has the result, and one before its room has heard that it has.

    `ask_redis(key, *command)` gives a command to the primary that has the key.
    """
    device = Device(stack)
    before = device.table()
    runs = keys.days_table(before["day"]).runs

    def allow(*patterns):
        ask_redis(runs, "ACL", "SETUSER", user, "resetkeys", *patterns)

    async def kill_and_restart(meanwhile):
        for rooms in stack.replicas("rooms"):
            rooms.kill()
        meanwhile()
        await asyncio.to_thread(stack.start)
        await until(lambda: '"posting":null' in stored_room(), "the room to have posted")

    def stored_room():
        return ask_redis(room, "HGET", room, "room")

    async with Player(stack.url, game="daily", key=device.key, timeout_s=45) as player:
        await player.wait_board()
        room = keys.room(player.code)
        ask_redis(runs, "ACL", "LOG", "RESET")
        allow("~minedash:[^{]*", "~minedash:{[^d]*")
        await player.solve()
        await player.wait_phase("standings")
        await until(lambda: ask_redis(runs, "ACL", "LOG"), "Redis to refuse the entry")
        assert player.race["table"]["pending"]
        unposted = stored_room()
        await kill_and_restart(lambda: allow("~*"))
        await listed(player)
        await kill_and_restart(lambda: ask_redis(room, "HSET", room, "room", unposted))
        time_ms = player.race["standings"][0]["time_ms"]
    after = device.table()
    assert [row["time_ms"] for row in after["rows"] if row["own"]] == [time_ms]
    assert (after["played"], after["cleared"]) == (before["played"] + 1, before["cleared"] + 1)
