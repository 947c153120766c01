"""Starts the jobs that rooms ask for, and brings each result back to its room."""

from functools import partial

from minedash.board.layout import Layout
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Answer, error_view
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.room import BoardRequest, Connection
from minedash.runtime.clock import Clock
from minedash_rooms.hosting.hosted import (
    HostedRoom,
    JobRequest,
    answer_deliveries,
    refusal_delivery,
)
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs import boardgen
from minedash_rooms.jobs.shares import Shares

_MAX_JOBS_PER_ROOM = 40


class JobDispatcher:
    def __init__(self, bus: Bus, clock: Clock, inbox: Inbox, shares: Shares) -> None:
        self._bus, self._clock, self._inbox, self._shares = bus, clock, inbox, shares

    def start_jobs(self, shard: Shard) -> None:
        """Called after a commit, so that a job never acts on what the store lacks."""
        while shard.rooms_with_jobs:
            hosted = shard.rooms_with_jobs.pop()
            wanted = hosted.room.board_request
            if wanted and wanted != hosted.board_requested:
                hosted.board_requested = wanted
                dealing = boardgen.deal(self._bus, self._clock, wanted)
                self._inbox.run_job(dealing, partial(_deliver_board, shard, hosted, wanted))
            while hosted.job_requests:
                self._start_query(shard, hosted, hosted.job_requests.pop(0))

    def _start_query(self, shard: Shard, hosted: HostedRoom, request: JobRequest) -> None:
        command = request.connection, request.id
        # A command that was sent again while its job ran needs no second one.
        if request.id is None or command not in hosted.jobs_running:
            hosted.jobs_running.append(command)
            job = self._find_answer(request, len(hosted.jobs_running))
            self._inbox.run_job(job, partial(_deliver_answer, shard, hosted, *command))

    async def _find_answer(self, request: JobRequest, jobs_running: int) -> Answer:
        if jobs_running > _MAX_JOBS_PER_ROOM:
            raise RefusalError("busy", retry_after_ms=1000)
        match request:
            case events.HintRequested():
                return await boardgen.hint(self._bus, request)
            case events.ReviewRequested():
                return await boardgen.review(self._bus, request.record, request.seat)
            case events.ShareRequested():
                return await self._shares.write(request.record)


def _deliver_board(
    shard: Shard, hosted: HostedRoom, request: BoardRequest, result: Layout | RefusalError
) -> None:
    if hosted.board_requested == request:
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
