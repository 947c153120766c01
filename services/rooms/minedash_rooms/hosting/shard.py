"""The rooms of one leased shard: their recovery from the store, their timers and their faults.

Invariants:

1. A room is taken up from the store alone. Nothing passes from one owner's memory to the next, so
   a crash, a stall and an orderly handover all recover in the same way.
2. A shard's time never goes back past a commit. It goes on from that of the last commit, plus how
   long the store says that the shard lay idle, plus what this process's clock has counted since.
3. The time that nobody tended a room fires no deadline against a player (`machine.recover`).
4. A room that raises half-way through a step is never written, and nothing of that step is said.

| From       | On                                    | To                                         |
|------------|---------------------------------------|--------------------------------------------|
| stored     | a claim, after 3 s idle or less       | hosted: the race runs on                   |
| stored     | a claim, after longer                 | hosted: all are dropped, the race is held  |
| stored     | a record that cannot be read          | unreadable: refused, and left as it is     |
| hosted     | a step raises                         | faulty: its requests are dropped           |
| faulty     | the end of the turn                   | hosted or unreadable: it is read again     |
| hosted     | its write or its views raise          | unreadable                                 |
| hosted     | it expires                            | deleted                                    |
| any        | the shard is abandoned                | stored                                     |

Why nobody has to enter again after a change of owner: a seat's connection is stored with it, and
the frontends renew their channels when they see the new epoch. Watchers are not stored, and their
renewal is a new entry. Timers need no recovery either, because deadlines are data in the room; nor
does a deal, because the room holds its `BoardRequest`. A hint or a review that was under way is
lost, and its client asks again.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.server import error_view
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.room import Connection, Room
from minedash.runtime.clock import Clock
from minedash_rooms.frontends import Delivery
from minedash_rooms.hosting.hosted import HostedRoom, refusal_delivery
from minedash_rooms.inbox import Inbox
from minedash_rooms.metrics import ROOM_FAULTS
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWrite, read_room
from minedash_rooms.storage.store import Lease, RoomFields

log = logging.getLogger(__name__)

PROGRESS_INTERVAL_S = 0.2

Input = Callable[[Room, int], list[events.Event]]
"""One of `machine`'s inputs, lacking only the room and the time."""


class Messages(NamedTuple):
    answers: list[Delivery]
    progress: list[Delivery]
    """Sent after every shard's answers, because nobody is waiting for it."""


class Shard:
    def __init__(
        self,
        number: int,
        lease: Lease,
        turn_time: float,
        clock: Clock,
        inbox: Inbox,
        cipher: Cipher,
    ) -> None:
        self.number, self.epoch = number, lease.epoch
        self._clock, self._inbox, self._cipher = clock, inbox, cipher
        self.claimed_at = self.confirmed_at = turn_time
        # Each shard carries its own time on from its last commit, so that its rooms never see
        # a jump when they move between machines whose clocks differ.
        self.now = self._claimed_clock = lease.clock + lease.idle_ms
        self.rooms: dict[str, HostedRoom] = {}
        self.unreadable: dict[str, ErrorCode] = {}
        """Rooms that are left in Redis as they are, for a release that can read them."""
        self.faulty: dict[str, Room] = {}
        """Rooms that raised in mid-step, and must be read again from Redis."""
        self.rooms_with_jobs: list[HostedRoom] = []
        self._touched: dict[str, HostedRoom] = {}
        self._deliveries: list[Delivery] = []
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        """For each room with a deadline: when that is, and the timer that wakes it then."""

    def set_time(self, turn_time: float) -> None:
        self.now = self._claimed_clock + int((turn_time - self.claimed_at) * 1000)

    def load(self, code: str, stored: RoomFields | Exception, since: int) -> None:
        """Take up a room as Redis has it. It was last tended at `since`."""
        before = self.faulty.pop(code, None)
        try:
            if isinstance(stored, Exception):
                raise stored
            if not stored:
                # It never reached Redis, or an operator deleted it.
                self.add(machine.new_room(code)).expired = True
                return
            room, was_upgraded = read_room(stored)
            hosted = HostedRoom(room, self._cipher, write_whole=was_upgraded)
            hosted.room.watchers = before.watchers if before else []
            hosted.note(machine.recover(hosted.room, self.now, since))
        except Exception as error:
            self._mark_unreadable(before or machine.new_room(code), error)
        else:
            self.rooms[code] = self._touched[code] = hosted

    def add(self, room: Room) -> HostedRoom:
        hosted = HostedRoom(room, self._cipher, write_whole=True)
        self.rooms[room.code] = self._touched[room.code] = hosted
        return hosted

    def apply(self, hosted: HostedRoom, step: Input) -> None:
        if self.rooms.get(hosted.room.code) is not hosted or hosted.expired:
            return
        self._touched[hosted.room.code] = hosted
        try:
            hosted.note(step(hosted.room, self.now))
        except Exception:
            _log_fault("room raised; reading it again", hosted.room.code)
            self._remove(hosted)
            self.faulty[hosted.room.code] = hosted.room

    def tell(self, delivery: Delivery) -> None:
        self._deliveries.append(delivery)

    def dismiss(self, connection: Connection, refusal: RefusalError) -> None:
        self.tell(refusal_delivery(connection, error_view(refusal, closing=True)))

    @property
    def has_changes(self) -> bool:
        return bool(self._touched or self._deliveries)

    def take_writes(self) -> list[RoomWrite]:
        writes = []
        for hosted in list(self._touched.values()):
            try:
                if write := hosted.take_write():
                    writes.append(write)
            except Exception as error:
                self._remove(hosted)
                self._mark_unreadable(hosted.room, error)
        return writes

    def take_messages(self) -> Messages:
        """Follows `take_writes`. The messages may be sent once those writes are in Redis."""
        progress: list[Delivery] = []
        touched, self._touched = self._touched, {}
        for hosted in touched.values():
            try:
                self._deliveries += hosted.take_deliveries(self.now)
                progress += self._take_progress(hosted)
            except Exception as error:
                self._remove(hosted)
                self._mark_unreadable(hosted.room, error)
            else:
                self._schedule_next(hosted)
        answers, self._deliveries = self._deliveries, []
        return Messages(answers, progress)

    def abandon(self) -> None:
        """Forget every room. Callbacks still on their way to one will find it gone."""
        for hosted in list(self.rooms.values()):
            self._remove(hosted)

    def _remove(self, hosted: HostedRoom) -> None:
        del self.rooms[hosted.room.code]
        self._touched.pop(hosted.room.code, None)
        self._set_timer(hosted, None)

    def _mark_unreadable(self, room: Room, error: Exception) -> None:
        _log_fault("stored room cannot be read", room.code)
        reason = error.code if isinstance(error, RefusalError) else "room_unreadable"
        self.unreadable[room.code] = reason
        for connection in room.connections():
            self.dismiss(connection, RefusalError(reason))

    def _take_progress(self, hosted: HostedRoom) -> list[Delivery]:
        if progress := hosted.take_progress(self.now):
            hosted.progress_must_wait = True
            self._inbox.post_delayed(partial(self._allow_progress, hosted), PROGRESS_INTERVAL_S)
        return progress

    def _allow_progress(self, hosted: HostedRoom) -> None:
        hosted.progress_must_wait = False
        self.apply(hosted, machine.tick)

    def _schedule_next(self, hosted: HostedRoom) -> None:
        room = hosted.room
        if hosted.expired:
            self._remove(hosted)
            for connection in room.connections():
                self.dismiss(connection, RefusalError("room_closed"))
            return
        self._set_timer(hosted, room.due_at)
        if room.board_request or hosted.job_requests:
            self.rooms_with_jobs.append(hosted)

    def _set_timer(self, hosted: HostedRoom, due_at: int | None) -> None:
        code = hosted.room.code
        if code in self._timers:
            set_for, timer = self._timers[code]
            if set_for == due_at:
                return
            timer.cancel()
            del self._timers[code]
        if due_at is not None:
            timer = self._clock.call_later((due_at - self.now) / 1000, partial(self._wake, hosted))
            self._timers[code] = due_at, timer

    def _wake(self, hosted: HostedRoom) -> None:
        del self._timers[hosted.room.code]
        self._inbox.post(partial(self.apply, hosted, machine.tick))


def _log_fault(message: str, code: str) -> None:
    ROOM_FAULTS.inc()
    log.exception(message, extra={"room": code})
