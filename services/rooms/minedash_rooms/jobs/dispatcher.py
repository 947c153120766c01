"""Starts the jobs that rooms ask for, and brings each result back to its room."""

import asyncio
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from minedash.board.layout import Layout
from minedash.bus.fair_queue import Asker, over_share
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Answer, Shared, error_view
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest, Connection
from minedash.runtime.clock import Clock
from minedash_rooms import boardgen
from minedash_rooms.hosting.deliveries import answer_deliveries, refusal_delivery
from minedash_rooms.hosting.hosted import HostedRoom, JobRequest
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.jobs.table_jobs import TableJobs
from minedash_rooms.tables.service import Tables

# Past either of these, a connection may have only one query running.
_MANY_IN_A_ROOM = 40
_MANY_IN_ALL = 512
_MOST_IN_ALL = 4096
"""Reached only if boardgen or Redis has stopped answering."""
_LINK_KEPT_S = 60


class _Link(NamedTuple):
    """A room's latest share. Until a minute is up, asking again writes nothing."""

    race_and_names: tuple[int, list[str]]
    made_at: float
    writing: asyncio.Task[Shared]


class JobDispatcher:
    def __init__(
        self, bus: Bus, clock: Clock, inbox: Inbox, shares: Shares, tables: Tables
    ) -> None:
        self._bus, self._clock, self._inbox, self._shares = bus, clock, inbox, shares
        self._calendar, self._table_jobs = tables.calendar, TableJobs(bus, clock, inbox, tables)
        self._queries_running = 0
        self._links: WeakKeyDictionary[HostedRoom, _Link] = WeakKeyDictionary()

    def start_jobs(self, shard: Shard) -> None:
        """Called after a commit, so that a job never acts on what the store lacks."""
        due, shard.due_jobs = shard.due_jobs, []
        for hosted, wanted, posting, queries in due:
            # One deal at a time: a room that has changed its mind comes back here after this one.
            if wanted and wanted is hosted.room.board_request and not hosted.board_requested:
                self._start_deal(shard, hosted, wanted)
            if posting and posting is hosted.room.posting and not hosted.is_posting:
                hosted.is_posting = True
                self._table_jobs.post(shard, hosted, posting)
            for query in queries:
                self._start_query(shard, hosted, query)

    def _start_deal(self, shard: Shard, hosted: HostedRoom, wanted: BoardRequest) -> None:
        hosted.board_requested = wanted
        if wanted.entry and wanted.entry.day:
            self._table_jobs.deal(shard, hosted, wanted, wanted.entry.day, wanted.entry.run)
        else:
            asker = Asker(hosted.host_address, hosted.room.code)
            dealing = boardgen.deal(self._bus, self._clock, wanted, asker)
            self._inbox.run_job(dealing, partial(_deliver_board, shard, hosted, wanted))

    def _start_query(self, shard: Shard, hosted: HostedRoom, request: JobRequest) -> None:
        command, running = (request.connection, request.id), hosted.jobs_running
        # A command that was sent again while its job ran needs no second one.
        if request.id is None or command not in running:
            crowded = len(running) >= _MANY_IN_A_ROOM or self._queries_running >= _MANY_IN_ALL
            too_many = crowded and any(other == request.connection for other, _ in running)
            running.append(command)
            job = _refuse() if too_many else self._run_query(hosted, request)
            self._inbox.run_job(job, partial(_deliver_answer, shard, hosted, *command))

    async def _run_query(self, hosted: HostedRoom, request: JobRequest) -> Answer:
        if self._queries_running >= _MOST_IN_ALL:
            raise RefusalError("busy", retry_after_ms=1000)
        address = hosted.addresses.get(request.connection, "")
        asker = Asker(address, hosted.room.code, str(request.connection))
        self._queries_running += 1
        try:
            match request:
                case events.HintRequested():
                    return await boardgen.hint(self._bus, request, asker)
                case events.ReviewRequested():
                    return await boardgen.review(self._bus, request.record, request.seat, asker)
                case events.ShareRequested():
                    return await self._share(hosted, request.record, asker)
        finally:
            self._queries_running -= 1

    async def _share(self, hosted: HostedRoom, record: RaceRecord, asker: Asker) -> Shared:
        entry = hosted.room.race.entry if hosted.room.race else None
        if entry and entry.day and not self._calendar.has_ended(entry.day):
            raise RefusalError.of("not_until_tomorrow")
        # Only a rename changes a finished race.
        version = record.race, [racer.standing["name"] for racer in record.racers]
        link, now = self._links.get(hosted), self._clock.now()
        if link is None or link.race_and_names != version or now > link.made_at + _LINK_KEPT_S:
            writing = asyncio.create_task(self._shares.write(record, asker))
            link = self._links[hosted] = _Link(version, now, writing)
        elif link.writing.done() and not link.writing.exception():
            await self._shares.refuse_if_taken_down(link.writing.result()["share"])
        try:
            return await asyncio.shield(link.writing)
        except Exception:
            self._links.pop(hosted, None)
            raise


async def _refuse() -> Answer:
    raise over_share("query")


def _deliver_board(
    shard: Shard, hosted: HostedRoom, request: BoardRequest, result: Layout | RefusalError
) -> None:
    hosted.board_requested = None
    layout = result if isinstance(result, Layout) else None
    shard.apply(hosted, partial(machine.deliver_board, request=request, layout=layout))


def _deliver_answer(
    shard: Shard,
    hosted: HostedRoom,
    connection: Connection,
    command_id: int | None,
    result: Answer | RefusalError,
) -> None:
    hosted.jobs_running.remove((connection, command_id))
    if isinstance(result, RefusalError):
        shard.tell(refusal_delivery(connection, error_view(result, command_id=command_id)))
    elif result["type"] == "hint":
        hint = result
        shard.apply(
            hosted, lambda r, now: machine.deliver_hint(r, now, connection, command_id, hint)
        )
    else:
        for delivery in answer_deliveries(connection, command_id, result):
            shard.tell(delivery)
