"""How soon play resumes after a kill -9 of the rooms service, with a full store."""

import asyncio
from time import monotonic

import uvloop
from redis import Redis
from typing_extensions import TypedDict

from minedash.bus.subjects import SHARD_COUNT
from minedash_cli.bench.background import BackgroundCrowd
from minedash_cli.bench.findings import BenchError, Findings, Verdict
from minedash_cli.bench.polling import until
from minedash_cli.bench.rig import ADMIT_ALL, ARRIVALS_PER_S, Rig, stack_without_rooms
from minedash_cli.bench.stored_rooms import copies, played_room, store_rooms, token
from minedash_cli.launcher.stack import Stack
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.party import Party
from minedash_cli.loadtest.reporting.report import Report
from minedash_cli.player import Player

RESUME_WITHIN_S = 3
_STORED_RACERS, _STORED_MOVES = 8, 100
_ROOMS_CHECKED = 32
_GIVE_UP_S = 30


class Takeover(TypedDict):
    resumed_s: float | None
    """Null if some room never did."""
    report: Report


def takeover(rig: Rig) -> Findings:
    stored = 5 * rig.players
    rig.say(f"Storing {stored:,} rooms, and killing rooms under {rig.players:,} players")
    with stack_without_rooms() as stack:
        two, one = uvloop.run(_kill_twice(stack, stored, rig.players))
    crowd = f"{stored:,} rooms stored and {rig.players:,} players racing"
    verdicts = [
        judge(f"kill -9 of one of two rooms replicas, with {crowd}", two),
        judge("The same with one replica, from its restart", one),
    ]
    return Findings(verdicts=verdicts, figures={"two_replicas": two, "one_replica": one})


def judge(what: str, result: Takeover) -> Verdict:
    resumed_s, report = result["resumed_s"], result["report"]
    time = f"not in {_GIVE_UP_S} s" if resumed_s is None else f"{resumed_s:.2f} s"
    return Verdict(
        what=what,
        target=f"every room plays again within {RESUME_WITHIN_S} s, nothing lost",
        measured=f"{time}, {report['moves_lost']} lost",
        met=resumed_s is not None and resumed_s <= RESUME_WITHIN_S and not report["failures"],
    )


async def time_takeover(stack: Stack, players: int) -> Takeover:
    """Kill the first rooms replica in mid-race. If it is the only one, it is started again."""
    victim, *others = replicas = stack.replicas("rooms")
    share = SHARD_COUNT // len(replicas)
    if not await until(
        lambda: all(replica.metric("minedash_shards") >= share for replica in replicas), _GIVE_UP_S
    ):
        raise BenchError("The rooms replicas did not take their shards.")
    async with BackgroundCrowd(Plan(stack.url, players, ramp_s=players / ARRIVALS_PER_S)) as crowd:
        if not victim.metric("minedash_shards"):
            raise BenchError("The replica lost its shards before it was killed.")
        killed_at = monotonic()
        victim.kill()
        if others:
            stack.remove(victim)
        else:
            killed_at = monotonic()
            victim.start()
        resumed = await until(
            lambda: all(_has_played(p, killed_at) for p in crowd.parties), _GIVE_UP_S
        )
        resumed_s = round(monotonic() - killed_at, 2) if resumed else None
    return Takeover(resumed_s=resumed_s, report=crowd.report)


def _has_played(party: Party, since: float) -> bool:
    return any((move := racer.last_accepted) and move.due_at > since for racer in party.racers)


async def _kill_twice(stack: Stack, stored: int, players: int) -> tuple[Takeover, Takeover]:
    rooms = copies(played_room(_STORED_RACERS, _STORED_MOVES, marks=4, end=False), stored)
    await store_rooms(stack, rooms)
    with Redis.from_url(stack.redis_url) as redis:
        # Storing so much at once sets off a rewrite, which would take one of the cores.
        await until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"], _GIVE_UP_S)
    for _ in range(2):
        stack.add("rooms", max_rooms=2 * (stored + players), **ADMIT_ALL)
    stack.start()
    two, one = await time_takeover(stack, players), await time_takeover(stack, players)
    if one["resumed_s"]:
        await asyncio.gather(*(_check_kept(stack, room.code) for room in rooms[:_ROOMS_CHECKED]))
    return two, one


async def _check_kept(stack: Stack, code: str) -> None:
    async with Player(stack.url, "rejoin", code=code, token=token(0), patient=True) as player:
        board = await player.wait_for(lambda: player.board, "a stored board")
        if board["taps"] != _STORED_MOVES:
            raise BenchError(f"A stored room came back with {board['taps']} moves.")
