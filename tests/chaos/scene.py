"""A stack with rooms racing on it: what a fault acts on, and how recovery is timed."""

import asyncio
import contextlib
import random
import socket
from collections import Counter, defaultdict
from time import monotonic
from urllib.parse import urlsplit

from minedash_cli.launcher.network import LOOPBACK
from tests.chaos.ledger import Ledger
from tests.chaos.person import PATIENCE_S
from tests.chaos.racing_room import MOMENTS, WAYS_TO_PLAY, RacingRoom

REPLICAS = {"gateway": 2, "rooms": 2, "boardgen": 1, "bots": 1}
MOST_CLOCK_LOST_MS = 5000


class Scene:
    def __init__(self, stack, seed, rooms):
        self.stack = stack
        self.rng = random.Random(seed)
        self.ledger = Ledger()
        self.recoveries = defaultdict(list)
        """Seconds, by the name of the fault."""
        self.moments = Counter()
        """How many faults began while some room was in each of MOMENTS."""
        self.bystander_waits = []
        """Seconds: each room's longest wait while a primary other than its own was down."""
        self.rooms = [
            RacingRoom(
                self._gateways, self.ledger, f"{seed}/{n}", WAYS_TO_PLAY[n % len(WAYS_TO_PLAY)]
            )
            for n in range(rooms)
        ]

    @contextlib.asynccontextmanager
    async def racing(self):
        """The rooms race for as long as the block lasts, and then every race is checked."""
        try:
            await asyncio.gather(*(room.open() for room in self.rooms))
            async with asyncio.TaskGroup() as group:
                for room in self.rooms:
                    group.create_task(room.play())
                yield self
                for room in self.rooms:
                    room.closing = True
        finally:
            for room in self.rooms:
                await room.close()

    async def inject(self, fault, moment=None):
        """Inflict a fault on rooms in play, if possible while some room is in `moment`."""
        await self.until(lambda: any(room.in_play for room in self.rooms), "a room in play")
        if moment:
            with contextlib.suppress(TimeoutError):
                await self.until(lambda: self._has_room_in(moment), moment, timeout_s=5)
            await self.until(lambda: any(room.in_play for room in self.rooms), "a room in play")
        for room in self.rooms:
            room.watched = room.in_play
        self.moments.update(m for m in MOMENTS if any(room.is_in(m) for room in self.rooms))
        recovery_s = await fault(self)
        self.recoveries[fault.__name__].append(recovery_s)
        await asyncio.to_thread(self.mend)
        await self.resumed()
        await self.caught_up()
        for room in self.rooms:
            room.watched = False
        return recovery_s

    def mend(self):
        """Start whatever a fault has left down."""
        self.stack.start()

    @property
    def watched(self):
        return [room for room in self.rooms if room.watched]

    @property
    def people(self):
        return [person for room in self.rooms for person in room.people]

    async def resumed(self, since=None):
        """Wait until every watched room accepts moves, and return the longest that one did not."""
        since = since or monotonic()
        return max(await asyncio.gather(*(r.longest_wait_since(since) for r in self.watched)))

    async def caught_up(self):
        """Wait until every room, watched or not, has answered the moves made so far."""
        now = monotonic()
        await self.until(
            lambda: all(m.due_at > now for r in self.rooms for m in r.steady.moves.pending),
            "every room to answer",
        )

    async def until(self, condition, what, timeout_s=PATIENCE_S):
        deadline = monotonic() + timeout_s
        while not condition():
            if monotonic() > deadline:
                raise TimeoutError(f"Waited {timeout_s} s for {what}.")
            await asyncio.sleep(0.02)

    def totals(self):
        """(lost, repeated). The players' running audits and the ledger see the same faults."""
        audits = [person.audit for person in self.people]
        return (
            max(self.ledger.lost, sum(audit.lost for audit in audits)),
            max(self.ledger.repeated, sum(audit.repeated for audit in audits)),
        )

    def findings(self):
        """Every broken promise so far."""
        found = list(self.ledger.findings)
        for person in self.people:
            who = f"room {person.code}, seat {person.seat}"
            found += [f"{who}, {finding}" for finding in person.audit.findings]
            if person.ended_by:
                found.append(f"{who} was put out: {person.ended_by['message']}")
        if (gap := self.ledger.longest_clock_gap_ms) > MOST_CLOCK_LOST_MS:
            found.append(f"an outage cost a race's clock {gap} ms")
        return found

    def _has_room_in(self, moment):
        rooms = self.rooms
        return any(r.is_in(moment) for r in rooms) and any(r.in_play for r in rooms)

    def _gateways(self):
        """Those that take connections, if any do: a proxy would pass over the others."""
        urls = [gateway.url for gateway in self.stack.replicas("gateway")]
        return [url for url in urls if _is_listening(url)] or urls


def _is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, urlsplit(url).port)) == 0
