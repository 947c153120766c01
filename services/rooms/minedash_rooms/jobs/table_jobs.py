"""A room's jobs for the tables. Each is tried until the store has taken it."""

from collections.abc import Awaitable
from functools import partial
from typing import TypeVar

from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.rules import machine
from minedash.rules.model.entry import Posting
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import Clock
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs import boardgen
from minedash_rooms.storage.store import StoreError
from minedash_rooms.tables.attempts import Deal
from minedash_rooms.tables.service import Tables

T = TypeVar("T")

_RETRY_S = 0.5


class TableJobs:
    def __init__(self, bus: Bus, clock: Clock, inbox: Inbox, tables: Tables) -> None:
        self._bus, self._clock, self._inbox, self._tables = bus, clock, inbox, tables

    def deal(
        self, shard: Shard, hosted: HostedRoom, request: BoardRequest, day: str, run: str | None
    ) -> None:
        # The board is everyone's, so it must not wait its turn behind this address's other work.
        draw = partial(boardgen.deal, self._bus, self._clock, request, Asker("", day))
        dealing = self._tables.attempts.deal(day, run, hosted.room.code, _address(hosted), draw)
        self._inbox.run_job(self._unless_store_fails(dealing), partial(_deliver, shard, hosted))

    def post(self, shard: Shard, hosted: HostedRoom, posting: Posting) -> None:
        async def post() -> Posting:
            await self._tables.post(hosted.room, posting, _address(hosted))
            return posting

        self._inbox.run_job(self._unless_store_fails(post()), partial(_confirm, shard, hosted))

    async def _unless_store_fails(self, job: Awaitable[T]) -> T | None:
        try:
            return await job
        except StoreError:
            await self._clock.sleep(_RETRY_S)
            return None


def _address(hosted: HostedRoom) -> str:
    """The room has one player, who may have left by now."""
    return next(iter(hosted.addresses.values()), "")


def _deliver(shard: Shard, hosted: HostedRoom, result: Deal | RefusalError | None) -> None:
    hosted.board_requested = None
    if result is None:
        shard.apply(hosted, machine.tick)
    elif isinstance(result, Deal):
        layout, counts = result
        shard.apply(hosted, partial(machine.deliver_days_board, layout=layout, counts=counts))
    else:
        refusal = result if result.code == "attempt_running" else RefusalError("no_board")
        shard.apply(hosted, partial(machine.refuse_days_board, refusal=refusal))


def _confirm(shard: Shard, hosted: HostedRoom, result: Posting | RefusalError | None) -> None:
    """A fault of the program's has been logged, and would only happen again."""
    hosted.is_posting = False
    shard.apply(hosted, machine.tick if result is None else machine.confirm_posting)
