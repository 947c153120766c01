"""Neighbours that weigh on the rooms service: with ghosts, rooms, bots and whole views."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from time import monotonic

import orjson

from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import MAX_SEATS, MAX_WATCHERS, PROTOCOL_VERSION
from minedash.rules import variants
from minedash.rules.model.room import Room
from minedash.rules.race.pacing import RELATIVE_PACES
from minedash_cli.bench.findings import BenchError
from minedash_cli.bench.neighbours.scene import Outcome, Scene
from minedash_cli.bench.neighbours.visitor import Visitor
from minedash_cli.bench.polling import until
from minedash_cli.bench.stored_rooms import played_room
from minedash_cli.player.link import GatewaySocket

BOTS_MOVE_WITHIN_S = 10
RENAMES_PER_S = 28
_AT_ONCE = 4
_GIVE_UP_S = 60


async def ghosts(scene: Scene) -> Outcome:
    return await _visit(scene, played_room(MAX_SEATS), scene.scaled(150))


async def full_logs(scene: Scene) -> Outcome:
    full = variants.DEFAULT.max_logged_moves
    room = played_room(MAX_SEATS, full, marks=50, rate=28)
    assert room.race
    if any(len(racer.board.log) < full for racer in room.race.racers.values()):
        raise BenchError("The board was cleared before the logs were full.")
    return await _visit(scene, room, scene.scaled(20))


async def _visit(scene: Scene, room: Room, visitors: int) -> Outcome:
    await scene.start(room)
    url = await scene.many_addresses()
    shared = await (await scene.rejoin(url, room)).ask("share_race")
    if shared["type"] != "shared":
        raise BenchError(f"The race could not be shared. {shared['message']}")
    inside = []
    async with scene.bystanders():
        for _ in range(visitors):
            if visitor := await scene.try_entering(url, "challenge", share=shared["share"]):
                inside.append(visitor)
        # Ghosts stand still during the countdown, so their time starts after it.
        await until(lambda: all(visitor.phase != "countdown" for visitor in inside), _GIVE_UP_S)
        before = [_percents(visitor) for visitor in inside]
        await asyncio.sleep(0.75 * scene.seconds)
        moving = sum(_percents(v) != then for v, then in zip(inside, before, strict=True))
    return Outcome(
        f"{len(inside)} of {visitors} got in, and {moving} saw the ghosts move",
        met=0 < moving == len(inside),
        figures={"visitors": visitors, "admitted": len(inside), "saw_ghosts_move": moving},
    )


def _percents(visitor: Visitor) -> dict[int, int]:
    racers = visitor.race["racers"] if visitor.race else []
    return {racer["seat"]: racer["percent"] for racer in racers if racer["kind"] != "human"}


async def left_rooms(scene: Scene) -> Outcome:
    """The limit is as many rooms as are opened, and the bystanders hold a few of them."""
    wanted, opened = scene.scaled(5000), 0
    await scene.start(max_rooms=wanted)
    url, deadline = await scene.many_addresses(), monotonic() + _GIVE_UP_S

    async def open_and_leave() -> None:
        nonlocal opened
        while opened < wanted and not scene.refusals["server_full"] and monotonic() < deadline:
            with suppress(RefusalError):
                async with Visitor(url, "create", scene.refusals) as visitor:
                    opened += 1
                    visitor.send("leave")
                    await visitor.expect("error", code="left")

    async with scene.bystanders():
        await asyncio.gather(*(open_and_leave() for _ in range(_AT_ONCE)))
        started_at = monotonic()
        newcomer = await scene.try_entering(url)
        waited_ms = round(1000 * (monotonic() - started_at))
    del scene.refusals["left"]
    return Outcome(
        f"{opened:,} left; one more was {'opened' if newcomer else 'refused'} in {waited_ms} ms",
        met=opened >= wanted and newcomer is not None,
        figures={"opened": opened, "newcomer_ms": waited_ms if newcomer else None},
    )


async def bots(scene: Scene) -> Outcome:
    return await _hog_bots(scene, MAX_SEATS - 1, _race_hard_bots)


async def fast_bots(scene: Scene) -> Outcome:
    return await _hog_bots(scene, len(RELATIVE_PACES), _race_fastest_bots)


async def _hog_bots(
    scene: Scene, wanted: int, race: Callable[[Visitor, int], Awaitable[int]]
) -> Outcome:
    await scene.start()
    url, rooms = await scene.one_address(), scene.scaled(170)
    turns = asyncio.Semaphore(_AT_ONCE)

    async def fill_room() -> int:
        async with turns:
            host = await scene.try_entering(url)
            return await race(host, wanted) if host else 0

    async with scene.bystanders():
        granted = sum(await asyncio.gather(*(fill_room() for _ in range(rooms))))
        other = await scene.enter(await scene.one_address())
        theirs = await _race_hard_bots(other, 3)
        await other.wait_phase("racing")
        started_at, before = monotonic(), _percents(other)
        moved = await until(
            lambda: all(now > before[seat] for seat, now in _percents(other).items()),
            BOTS_MOVE_WITHIN_S,
        )
        waited_s = round(monotonic() - started_at, 1)
        played = int(scene.stack.replicas("bots")[0].metric("minedash_bot_seats")) - theirs
    return Outcome(
        f"{granted:,} of {rooms * wanted:,} bots seated and {played:,} played; another "
        f"room got {theirs} of 3, which {'all' if moved else 'had not all'} moved in {waited_s} s",
        met=played > 0 and theirs == 3 and moved,
        figures={
            "seated": granted,
            "played": played,
            "others_moved_s": waited_s if moved else None,
        },
    )


async def _race_hard_bots(host: Visitor, wanted: int) -> int:
    """Add bots up to the first refusal, and start. Returns how many there are."""
    added = 0
    while added < wanted and (await host.ask("add_bot", level="hard"))["type"] == "done":
        added += 1
    if added:
        await host.start_race("hard")
    return added


async def _race_fastest_bots(host: Visitor, wanted: int) -> int:
    """On Expert, which keeps them busy longest."""
    if (await host.ask("race_bots", size="expert", recent_ms=[0]))["type"] != "done":
        return 0
    await host.wait_for(lambda: host.race, "a race")
    return wanted


class _Watcher:
    """Counts what comes without parsing it, which would cost more than sending it did."""

    def __init__(self, url: str, code: str) -> None:
        entry = orjson.dumps({"type": "watch", "protocol": PROTOCOL_VERSION, "code": code})
        self.socket: GatewaySocket = GatewaySocket(
            url, lambda: self._enter(entry), self._on_text, lambda: None
        )
        self.bytes = self.views = 0
        self.last_view = b""

    def _enter(self, entry: bytes) -> None:
        self.socket.send(entry)

    def _on_text(self, text: bytes) -> None:
        self.bytes += len(text)
        if text.startswith(b'{"type":"room"'):
            self.views, self.last_view = self.views + 1, text


async def renames(scene: Scene) -> Outcome:
    await scene.start(room := played_room(MAX_SEATS))
    player = await scene.rejoin(await scene.one_address(), room)
    watchers = [_Watcher(scene.stack.url, room.code) for _ in range(MAX_WATCHERS)]
    for watcher in watchers:
        watcher.socket.start()
        scene.resources.callback(watcher.socket.stop)
    if not await until(lambda: all(watcher.views for watcher in watchers), _GIVE_UP_S):
        raise BenchError("Not every watcher got in.")
    for watcher in watchers:
        watcher.bytes = watcher.views = 0
    numbers = count()

    async def rename() -> None:
        player.send_raw(orjson.dumps({"type": "rename", "name": f"Name {next(numbers)}"}))

    async with scene.bystanders():
        await scene.keep_doing([rename], RENAMES_PER_S)
        megabytes = round(sum(watcher.bytes for watcher in watchers) / scene.seconds / 1e6, 2)
        views = round(max(watcher.views for watcher in watchers) / scene.seconds, 1)
        player.send("rename", name="At last")
        seen = await until(lambda: all(b"At last" in each.last_view for each in watchers), 5)
    return Outcome(
        f"{megabytes} MB/s, {views} views a second each; the last name "
        f"{'reached all' if seen else 'did not reach all'}",
        met=seen and 0 < views <= RENAMES_PER_S / 2,
        figures={"mb_per_second": megabytes, "views_per_second": views},
    )
