"""Neighbours that weigh on the gateway's sockets: unfinished requests, and a slow reader."""

import asyncio
import socket
from contextlib import closing, suppress
from time import monotonic
from urllib.parse import urlsplit

from minedash.board.cells import COVERED
from minedash.protocol.terms import MAX_SEATS
from minedash_cli.bench.background import BackgroundCrowd
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.polling import until
from minedash_cli.launcher.network import LOOPBACK
from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.plan import Plan
from minedash_cli.player import Move

CUT_OFF_WITHIN_MB = 1
CLOSED_WITHIN_S = 15
SLOW_ANSWER_MS = 2000
_LONGEST_HEADER_BYTES = 50_000_000
_UNFINISHED = b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 192.0.2.2\r\nX-Padding: "


async def headers(scene: Scene) -> Outcome:
    await scene.start()
    port, sent = urlsplit(scene.stack.url).port, []

    async def send_endless_header() -> None:
        sent.append(await _endless_header(port))

    async with scene.bystanders():
        halves = asyncio.gather(*(_half_request(port) for _ in range(scene.scaled(200))))
        await scene.keep_doing([send_endless_header], rate=5)
        lasted = await halves
    megabytes, seconds = round(max(sent) / 1e6, 2), round(max(lasted), 1)
    return Outcome(
        f"{len(sent)} headers got {megabytes} MB out at most; "
        f"{len(lasted)} half requests stayed open {seconds} s at most",
        met=megabytes < CUT_OFF_WITHIN_MB and seconds < CLOSED_WITHIN_S,
        figures={"most_mb_sent": megabytes, "longest_open_s": seconds},
    )


async def _endless_header(port: int | None) -> int:
    """How much was sent before the gateway answered or hung up, the kernel's buffers included."""
    loop, sent, chunk = asyncio.get_running_loop(), 0, b"a" * 16384
    with socket.socket() as client:
        client.setblocking(False)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4 * len(chunk))
        await loop.sock_connect(client, (LOOPBACK, port))
        with suppress(ConnectionError):
            async with asyncio.timeout(2 * CLOSED_WITHIN_S):
                await loop.sock_sendall(client, _UNFINISHED)
                while sent < _LONGEST_HEADER_BYTES and not _has_answered(client):
                    await loop.sock_sendall(client, chunk)
                    sent += len(chunk)
    return sent


def _has_answered(client: socket.socket) -> bool:
    try:
        client.recv(1)
    except BlockingIOError:
        return False
    return True


async def _half_request(port: int | None) -> float:
    """How long the gateway kept the socket open, up to the target."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    opened_at = monotonic()
    with closing(writer), suppress(ConnectionError, TimeoutError):
        writer.write(_UNFINISHED)
        await asyncio.wait_for(reader.read(), CLOSED_WITHIN_S)
    return monotonic() - opened_at


async def slow_link(scene: Scene) -> Outcome:
    await scene.start()
    url, moves, waits = await scene.one_address(bytes_per_s=8000), list[Move](), Histogram()
    async with BackgroundCrowd(Plan(scene.stack.url, MAX_SEATS - 1, MAX_SEATS - 1)) as rivals:
        welcome = rivals.clients[0].session.welcome
        assert welcome
        player = await scene.enter(url, "join", code=welcome["code"])
        cell = (await player.wait_board()).index(COVERED)

        async def mark() -> None:
            moves.append(player.move("unmark" if len(moves) % 2 else "flag", cell))

        async with scene.bystanders():
            await scene.keep_doing([mark], rate=3)
            await until(lambda: not player.moves.pending, player.timeout_s)
    for move in moves:
        waits.add((move.answered_at or monotonic()) - move.due_at)
    latency, offered = waits.percentiles(), rivals.report["bytes_per_player_per_second"]
    return Outcome(
        f"its answers took {latency['p50']} ms at p50 and {latency['max']} ms at most, "
        f"while the others received {offered * 8 / 1000:.0f} kbit/s",
        met=latency["max"] is not None and latency["max"] < SLOW_ANSWER_MS and player.welcomes == 1,
        figures={"latency_ms": latency, "others_bytes_per_second": offered},
    )
