"""The day's board at its busiest: a crowd at midnight, and a table that is full."""

import asyncio
import random
import secrets
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from statistics import quantiles
from time import monotonic

from minedash.protocol.names import MAX_NAME_LENGTH
from minedash.protocol.terms import KEY_HEADER
from minedash.rules.model.entry import RunResult, run_id
from minedash.rules.race import ranking
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.timed_get import timed_get
from minedash_cli.bench.stored_rooms import played_room
from minedash_rooms.storage.records.share import write_share
from minedash_rooms.storage.records.tables import write_days_board, write_result
from minedash_rooms.storage.redis import keys
from minedash_rooms.storage.redis.client import RedisClient
from minedash_rooms.storage.redis.tables import RedisTableStore

ARRIVE_WITHIN_S = 10
ATTEMPTS = 100_000
DAY_MB = 45
TABLE_MS = 20
_READS_PER_S = 25
_GIVE_UP_S = 120


async def midnight(scene: Scene) -> Outcome:
    """The day has no board yet. Whoever is told that the server is busy tries again when told."""
    await scene.start()
    url, crowd = await scene.many_addresses(), scene.scaled(1000)

    async def start(delay_s: float) -> tuple[float, str | None]:
        await asyncio.sleep(delay_s)
        began_at, key = monotonic(), secrets.token_urlsafe(16)
        player = await scene.enter(url, game="daily", key=key, patient=True, timeout_s=_GIVE_UP_S)
        race = await player.wait_for(lambda: player.race, "the day's board")
        waited_s = monotonic() - began_at
        opening = await player.wait_board()
        await player.solve(moves=10, pace_s=1)
        return waited_s, opening if race["table"] and race["table"]["counts"] else None

    async with scene.bystanders():
        starts = await asyncio.gather(*(start(ARRIVE_WITHIN_S * n / crowd) for n in range(crowd)))
    waits_s = sorted(waited_s for waited_s, _ in starts)
    median_s, longest_s = round(waits_s[crowd // 2], 2), round(waits_s[-1], 2)
    openings = [opening for _, opening in starts if opening]
    return Outcome(
        f"{len(openings):,} attempts began, on {len(set(openings))} board; the wait for it was "
        f"{median_s} s at p50 and {longest_s} s at most",
        met=len(openings) == crowd and len(set(openings)) == 1,
        figures={"attempts": len(openings), "median_s": median_s, "longest_s": longest_s},
    )


async def full_day(scene: Scene) -> Outcome:
    await scene.start()
    day, attempts = datetime.now(UTC).date().isoformat(), scene.scaled(ATTEMPTS)
    stored_mb = round(await _fill_day(scene.stack.redis_url, day, attempts) / 1e6, 1)
    url, waits_ms, whole = f"{await scene.many_addresses()}/api/daily/{day}", [], True

    async def read() -> None:
        nonlocal whole
        table, waited_ms = await timed_get(url, {KEY_HEADER: _key(random.randrange(attempts))})
        waits_ms.append(waited_ms)
        whole &= table["cleared"] == attempts and table["result"] is not None

    async with scene.bystanders():
        await scene.keep_doing([read], rate=_READS_PER_S)
    cuts = quantiles(waits_ms, n=100)
    p50, p99 = round(cuts[49], 1), round(cuts[98], 1)
    return Outcome(
        f"{stored_mb} MB; the table took {p50} ms at p50 and {p99} ms at p99",
        met=whole and stored_mb <= DAY_MB and p99 < TABLE_MS,
        figures={"attempts": attempts, "mb": stored_mb, "p50_ms": p50, "p99_ms": p99},
    )


def _key(number: int) -> str:
    return f"bench-key-{number:012}"


async def _fill_day(redis_url: str, day: str, attempts: int) -> int:
    """All clear it, under names of the most bytes. Gives the bytes that Redis needs."""
    record = ranking.record(played_room(2).race)
    record = replace(record, racers=record.racers[:1])
    replay, name = write_share(record), "\N{BOMB}" * MAX_NAME_LENGTH
    async with aclosing(RedisClient(redis_url)) as redis:
        store, call = RedisTableStore(redis, 0), partial(redis.call, "")
        await call(("CONFIG", "SET", "appendfsync", "no"))
        await store.open_day(day, write_days_board(record.layout), 3600)
        for number in range(attempts):
            run, time_ms = run_id(day, _key(number)) or "", random.randrange(30_000, 600_000, 10)
            result = write_result(RunResult(name, "hedgehog", time_ms, 100, 0, hinted=False))
            await store.begin_attempt(day, run, "BCDFG", attempts)
            await store.finish_attempt(day, run, "BCDFG", result, time_ms, replay)
        await call(("CONFIG", "SET", "appendfsync", "always"))
        stored = (keys.days_board(day), *keys.days_table(day))
        return sum([await call(("MEMORY", "USAGE", key, "SAMPLES", 0)) for key in stored])
