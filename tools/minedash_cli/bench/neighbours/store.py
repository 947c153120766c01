"""Trouble in Redis: it is full, filled with shares, slow to sync, or flushed."""

import asyncio
from functools import partial
from itertools import count
from time import monotonic

from redis import Redis

from minedash.protocol.terms import MAX_SEATS
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.visitor import Visitor
from minedash_cli.bench.parts.takeover import time_takeover
from minedash_cli.bench.polling import until
from minedash_cli.bench.relay import Relay
from minedash_cli.bench.stored_rooms import copies, played_room
from minedash_rooms.storage.redis import keys

SHARE_CAP_BYTES = 4_000_000
_BALLAST_BYTES = 16_000_000
_GIVE_UP_S = 15


async def maxmemory(scene: Scene) -> Outcome:
    """A key that is not the game's takes Redis over its limit, so that nothing can make room."""
    await scene.start()
    url, redis = await scene.many_addresses(), _connect(scene)
    host = await scene.enter(url)
    racers = [host, *[await scene.enter(url, "join", code=host.code) for _ in range(7)]]
    await host.start_race("easy")
    async with scene.bystanders():
        await host.wait_board()
        redis.setrange("ballast", _BALLAST_BYTES, "x")
        redis.config_set("maxmemory", redis.info("memory")["used_memory"] - _BALLAST_BYTES // 4)
        refused_s = await _until_new_rooms(scene, url, are_opened=False)
        await asyncio.gather(*(racer.solve(pace_s=0.1) for racer in racers), return_exceptions=True)
        finished = await until(lambda: host.phase == "standings", _GIVE_UP_S)
    redis.delete("ballast")
    accepted_s = await _until_new_rooms(scene, url, are_opened=True)
    return Outcome(
        f"the race {'finished' if finished else 'did not finish'}; new rooms were refused "
        f"{_after(refused_s)}, and accepted {_after(accepted_s)} once there was space",
        met=finished and refused_s is not None and accepted_s is not None,
        figures={"finished": finished, "refused_s": refused_s, "accepted_s": accepted_s},
    )


async def shares(scene: Scene) -> Outcome:
    # Enough addresses to reach the cap before any has used up its own share of it.
    rooms = copies(played_room(MAX_SEATS), 16)
    await scene.start(*rooms, max_share_bytes=SHARE_CAP_BYTES)
    url, redis = await scene.many_addresses(), _connect(scene)
    sharers = [await scene.rejoin(url, room) for room in rooms]
    numbers, kept = count(), set()

    async def share(sharer: Visitor) -> None:
        # A share is named by its contents, so each needs a change.
        await sharer.ask("rename", name=f"Name {next(numbers)}")
        if (answer := await sharer.ask("share_race"))["type"] == "shared":
            kept.add(answer["share"])

    async with scene.bystanders():
        deadline = monotonic() + _GIVE_UP_S
        while not scene.refusals["shares_full"] and monotonic() < deadline:
            await scene.keep_doing((partial(share, sharer) for sharer in sharers), rate=2)
    # The cap counts the records' own bytes. Redis's allocator rounds each up.
    stored = sum(redis.strlen(keys.share(each)) for each in kept)
    total = sum(redis.memory_usage(keys.share(each)) or 0 for each in kept)
    each = total // max(len(kept), 1)
    return Outcome(
        f"{len(kept):,} kept, in {stored / 1e6:.2f} MB; Redis needs {each / 1000:.1f} KB for each, "
        f"{total / 1e6:.2f} MB in all",
        met=scene.refusals["shares_full"] > 0 and 0.9 < stored / SHARE_CAP_BYTES <= 1,
        figures={"shares": len(kept), "bytes": stored, "memory_each": each, "memory": total},
    )


async def slow_fsync(delay_s: float, scene: Scene) -> Outcome:
    """The stand-in for a slow disk is a relay that holds back every answer from Redis."""
    relay = await scene.resources.enter_async_context(Relay(scene.stack.redis_url))
    await scene.start(redis_url=relay.url)
    async with scene.bystanders():
        relay.delay_s = delay_s
    p50 = scene.report["latency_ms"]["p50"] or 0
    scene.stack.add("rooms", redis_url=relay.url)
    await asyncio.to_thread(scene.stack.wait_ready)
    # With sixteen rooms, the chance that the killed replica has none of them is 1 in 65,536.
    takeover = await time_takeover(scene.stack, players=128)
    return Outcome(
        f"p50 {p50} ms; after a kill -9, play resumed {_after(takeover['resumed_s'])}",
        met=p50 >= 1000 * delay_s
        and bool(takeover["resumed_s"])
        and not takeover["report"]["failures"],
        figures={"takeover": takeover},
    )


async def flush(scene: Scene) -> Outcome:
    """The flush ends every game, so the bystanders start theirs after it."""
    await scene.start()
    url, (rooms,) = await scene.many_addresses(), scene.stack.replicas("rooms")
    player, logged = await _solo_game(scene, url), rooms.log()
    _connect(scene).flushall()
    flushed_at = monotonic()
    player.move("flag", 0)
    told = await until(lambda: player.ended_by, _GIVE_UP_S)
    told_s = round(monotonic() - flushed_at, 1) if told else None
    was_logged = rooms.log() != logged
    async with scene.bystanders():
        later = await _solo_game(scene, url)
    # Another process can read the save only if its key went back into Redis.
    assert later.board
    rooms.stop()
    await asyncio.to_thread(scene.stack.start)
    restored = await scene.try_entering(url, "restore", save=later.board["save"]) is not None
    return Outcome(
        f"a player was told {_after(told_s)}; it was {'' if was_logged else 'not '}logged; "
        f"a later save {'opened' if restored else 'was refused'} after a restart",
        met=told and was_logged and restored,
        figures={"told_s": told_s, "logged": was_logged, "restored": restored},
    )


async def _solo_game(scene: Scene, url: str) -> Visitor:
    player = await scene.enter(url, game="solo", patient=True)
    player.send("start_race")
    await player.solve(moves=1)
    return player


async def _until_new_rooms(scene: Scene, url: str, *, are_opened: bool) -> float | None:
    """The seconds until a `create` is answered in that way, or None."""
    started_at = monotonic()
    while monotonic() < started_at + _GIVE_UP_S:
        if bool(await scene.try_entering(url)) == are_opened:
            return round(monotonic() - started_at, 1)
        await asyncio.sleep(0.2)
    return None


def _connect(scene: Scene) -> Redis:
    redis = Redis.from_url(scene.stack.redis_url)
    scene.resources.enter_context(redis)
    return redis


def _after(seconds: float | None) -> str:
    return "never" if seconds is None else f"after {seconds:g} s"
