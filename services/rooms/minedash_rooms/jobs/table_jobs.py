"""A room's jobs for the tables. A result is tried until the store has taken it."""

import logging
import math
from functools import partial

from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.rules import machine
from minedash.rules.model.entry import Posting
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import Clock
from minedash_rooms import boardgen
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.storage.store import StoreError
from minedash_rooms.tables.attempts import Deal
from minedash_rooms.tables.service import Tables

log = logging.getLogger(__name__)

_RETRY_S = 0.5
_LOG_EVERY_S = 10


class TableJobs:
    def __init__(self, bus: Bus, clock: Clock, inbox: Inbox, tables: Tables) -> None:
        self._bus, self._clock, self._inbox, self._tables = bus, clock, inbox, tables
        self._quiet_until = -math.inf

    def deal(
        self, shard: Shard, hosted: HostedRoom, request: BoardRequest, day: str, run: str | None
    ) -> None:
        # The board is everyone's, so it must not wait its turn behind this address's other work.
        draw = partial(boardgen.deal, self._bus, self._clock, request, Asker("", day))
        code = hosted.room.code

        async def deal() -> Deal:
            try:
                return await self._tables.attempts.deal(day, run, code, _address(hosted), draw)
            except StoreError as error:
                self._note_fault(error)
                raise RefusalError("no_board") from None

        self._inbox.run_job(deal(), partial(_deliver, shard, hosted))

    def post(self, shard: Shard, hosted: HostedRoom, posting: Posting) -> None:
        async def post() -> bool:
            try:
                await self._tables.post(hosted.room, posting, _address(hosted))
            except StoreError as error:
                self._note_fault(error)
                await self._clock.sleep(_RETRY_S)
                return False
            return True

        self._inbox.run_job(post(), partial(_confirm, shard, hosted))

    def _note_fault(self, error: StoreError) -> None:
        if self._clock.now() >= self._quiet_until:
            self._quiet_until = self._clock.now() + _LOG_EVERY_S
            log.warning("a table cannot be reached", extra={"error": str(error)})


def _address(hosted: HostedRoom) -> str:
    """The room has one player, who may have left by now."""
    return next(iter(hosted.addresses.values()), "")


def _deliver(shard: Shard, hosted: HostedRoom, result: Deal | RefusalError) -> None:
    hosted.board_requested = None
    if isinstance(result, Deal):
        layout, counts = result
        shard.apply(hosted, partial(machine.deliver_days_board, layout=layout, counts=counts))
    else:
        refusal = result if result.code == "attempt_running" else RefusalError("no_board")
        shard.apply(hosted, partial(machine.refuse_days_board, refusal=refusal))


def _confirm(shard: Shard, hosted: HostedRoom, result: bool | RefusalError) -> None:
    """False is tried again. A bug, which arrives as a refusal, would only fail again."""
    hosted.is_posting = False
    shard.apply(hosted, machine.tick if result is False else machine.confirm_posting)
