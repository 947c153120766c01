"""Turns at something that does one thing at a time, shared out by address, room and player.

The next turn goes to the address that has lately used least, and within it to the room and then
the player that have. So someone who asks now and then waits only for the turn in progress, however
much the others ask for. Nobody is held back while there is time to spare, which is why a school
behind one address needs no larger allowance. A full queue refuses whoever has most in it.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import prometheus_client

from minedash.protocol.errors import RefusalError

OVER_SHARE = prometheus_client.Counter(
    "minedash_over_share_total", "Requests refused as more than their asker's share", ["work"]
)

_HALF_LIFE_S = 5
"""Past use counts for half as much after so much more work."""
_NEGLIGIBLE_S = 0.001


class Asker(NamedTuple):
    """On whose behalf work is done. Those with no address share the empty one."""

    address: str = ""
    room: str = ""
    """Or a shared race."""
    player: str = ""


def over_share(work: str) -> RefusalError:
    OVER_SHARE.labels(work).inc()
    return RefusalError("busy", retry_after_ms=1000)


@dataclass(eq=False, slots=True)
class _Ticket:
    asker: Asker
    called: asyncio.Event = field(default_factory=asyncio.Event)
    """Its turn has come, or it has been refused."""


class FairQueue:
    def __init__(self, work: str, now: Callable[[], float], most: int, most_per_room: int) -> None:
        self._work, self._now = work, now
        self._most, self._most_per_room = most, most_per_room
        self._lines: dict[Asker, deque[_Ticket]] = {}
        # Both are keyed by the start of an asker: nothing, the address, the room too, or all of it.
        self._waiting: Counter[tuple[str, ...]] = Counter()
        self._used_s: dict[tuple[str, ...], float] = {}
        self._unhalved_s = 0.0
        self._holder: _Ticket | None = None
        self._held_since = 0.0
        self.idle = asyncio.Event()
        self.idle.set()

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """May raise `busy`. Long work should give way now and then, by calling what this yields."""
        ticket = _Ticket(asker)
        try:
            self._line_of(asker).append(ticket)
            self._count(asker, 1)
            self._refuse_any_excess(asker)
            await self._wait(ticket)
            yield partial(self._give_way, ticket)
        finally:
            if ticket is self._holder:
                self._release(ticket)
                self._call_next()
            elif not ticket.called.is_set():
                self._call(ticket)

    async def _give_way(self, ticket: _Ticket) -> None:
        self._release(ticket)
        ticket.called.clear()
        self._line_of(ticket.asker).appendleft(ticket)
        self._count(ticket.asker, 1)
        await self._wait(ticket)

    async def _wait(self, ticket: _Ticket) -> None:
        if self._holder is None:
            self._call_next()
        await ticket.called.wait()
        if ticket is not self._holder:
            raise over_share(self._work)

    def _call_next(self) -> None:
        if not self._lines:
            self.idle.set()
            return
        self.idle.clear()
        used = self._used_s.get
        asker = min(self._lines, key=lambda a: (used(a[:1], 0), used(a[:2], 0), used(a, 0)))
        self._holder, self._held_since = self._lines[asker][0], self._now()
        self._call(self._holder)

    def _refuse_any_excess(self, newest: Asker) -> None:
        waiting = self._waiting
        if waiting[newest[:2]] > self._most_per_room:
            rivals = [asker for asker in self._lines if asker[:2] == newest[:2]]
        elif waiting[()] > self._most:
            rivals = list(self._lines)
        else:
            return
        greediest = max(
            rivals, key=lambda a: (waiting[a[:1]], waiting[a[:2]], waiting[a], a == newest)
        )
        self._call(self._lines[greediest][-1])

    def _call(self, ticket: _Ticket) -> None:
        line = self._lines[ticket.asker]
        line.remove(ticket)
        if not line:
            del self._lines[ticket.asker]
        self._count(ticket.asker, -1)
        ticket.called.set()

    def _release(self, ticket: _Ticket) -> None:
        self._holder, spent_s = None, self._now() - self._held_since
        for group in _groups(ticket.asker):
            self._used_s[group] = self._used_s.get(group, 0) + spent_s
        # Even the quickest turns count, so that the table is pruned before it grows large.
        self._unhalved_s += max(spent_s, _NEGLIGIBLE_S)
        if self._unhalved_s > _HALF_LIFE_S:
            self._unhalved_s = 0
            self._used_s = {g: s / 2 for g, s in self._used_s.items() if s > _NEGLIGIBLE_S}

    def _line_of(self, asker: Asker) -> deque[_Ticket]:
        return self._lines.setdefault(asker, deque())

    def _count(self, asker: Asker, change: int) -> None:
        for group in _groups(asker):
            self._waiting[group] += change
            if not self._waiting[group]:
                del self._waiting[group]


def _groups(asker: Asker) -> tuple[tuple[str, ...], ...]:
    return (), asker[:1], asker[:2], asker
