"""What the servers cost while nobody plays."""

import asyncio
import time

import uvloop

from minedash_cli.bench.findings import Findings, Verdict
from minedash_cli.bench.rig import CpuMeter, Rig, private_stack, resident_bytes
from minedash_cli.launcher.stack import Stack
from minedash_cli.player import Player
from minedash_cli.player.link import allow_sockets

MAX_IDLE_PERCENT = 3
MAX_CONNECTION_KB = 40
_ROOM_SIZE = 8
_ROOMS_AT_ONCE = 8
_SETTLE_S = 2


def idle(rig: Rig) -> Findings:
    rig.say("Watching an idle stack")
    with private_stack() as stack:
        time.sleep(_SETTLE_S)
        meter = CpuMeter(stack.processes)
        time.sleep(rig.seconds / 2)
        percent = meter.percent()
    total = sum(percent.values())
    verdict = Verdict(
        what="An idle stack",
        target=f"under {MAX_IDLE_PERCENT}% of a core",
        measured=f"{total:.1f}%",
        met=total < MAX_IDLE_PERCENT,
    )
    return Findings(verdicts=[verdict], figures={"cpu_percent": percent})


def memory(rig: Rig) -> Findings:
    counts = (rig.players, 10 * rig.players)
    rig.say(f"Seating {counts[-1]:,} players in lobbies")
    seats = counts[-1] + 2 * _ROOM_SIZE
    allow_sockets(seats)
    with private_stack(max_connections=2 * seats, max_rooms=seats) as stack:
        kilobytes = uvloop.run(_kilobytes_per_connection(stack, counts))
    verdicts = [
        Verdict(
            what=f"Gateway memory per idle connection, at {count:,}",
            target=f"≤ {MAX_CONNECTION_KB} KB",
            measured=f"{each:.1f} KB",
            met=each <= MAX_CONNECTION_KB,
        )
        for count, each in zip(counts, kilobytes, strict=True)
    ]
    return Findings(verdicts=verdicts, figures={"connections": counts, "kb_each": kilobytes})


async def _kilobytes_per_connection(stack: Stack, counts: tuple[int, ...]) -> list[float]:
    (gateway,) = stack.replicas("gateway")
    players: list[Player] = []
    turns = asyncio.Semaphore(_ROOMS_AT_ONCE)

    async def fill_room(size: int) -> None:
        async with turns:
            players.append(host := await Player(stack.url, patient=True))
            for _ in range(size - 1):
                players.append(await Player(stack.url, "join", code=host.code, patient=True))

    try:
        await fill_room(_ROOM_SIZE)  # The first connections pay for things that are made once.
        before, figures = resident_bytes(gateway), []
        for count in counts:
            wanted = count + _ROOM_SIZE - len(players)
            sizes = (min(left, _ROOM_SIZE) for left in range(wanted, 0, -_ROOM_SIZE))
            await asyncio.gather(*map(fill_room, sizes))
            await asyncio.sleep(_SETTLE_S / 2)
            figures.append(round((resident_bytes(gateway) - before) / count / 1000, 1))
        return figures
    finally:
        for player in players:
            player.stop()
