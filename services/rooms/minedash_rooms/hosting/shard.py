"""The rooms of one leased shard: reading them from the store, outages, and faults.

Invariants:

1. A room is taken up from the store alone. Nothing passes from one owner's memory to the next, so
   a crash and an orderly handover recover in the same way.
2. A claim reads only the index. A room is read when it is wanted, so that those who are playing
   never wait for rooms that are merely stored.
3. A shard's time never goes back past a commit. It goes on from that of the last commit, plus how
   long the store says that the shard lay idle, plus what this process's clock has counted since.
4. The time that nobody tended a room fires no deadline against a player (`machine.recover`). The
   shard adds all such time up in `idle_ms`, and each room notes how much it has allowed for. So a
   room that is read late, or that slept through several outages, still knows what it is owed.
5. A room that raises half-way through a step is never written, and nothing of that step is said.

| From       | On                                    | To                                         |
|------------|---------------------------------------|--------------------------------------------|
| stored     | a request, or a visit by the sweeper  | being read: its requests wait              |
| stored     | it expires, or makes way              | deleted, unread                            |
| being read | it was untended for 3 s or less       | hosted: the race runs on                   |
| being read | it was untended for longer            | hosted: all are dropped, the race is held  |
| being read | a record that cannot be read          | unreadable: refused, and left as it is     |
| hosted     | a step raises                         | being read                                 |
| hosted     | its write or its views raise          | unreadable                                 |
| hosted     | nobody has been connected for a while | stored                                     |
| hosted     | it expires, or makes way              | deleted                                    |
| any        | an operator closes it                 | deleted, once it has been read             |
| any        | the shard is abandoned                | stored                                     |

Why nobody has to enter again after a change of owner: a seat's connection is stored with it, and
the frontends renew their channels when they see the new epoch. Watchers are not stored, and their
renewal is a new entry. Timers need no recovery either, because deadlines are data in the room; nor
does a deal or a result on its way to a table, because the room holds its `BoardRequest` and its
`Posting`. A hint or a review that was under way is lost, and its client asks again.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minedash.protocol.errors import ErrorCode, ErrorKey, RefusalError
from minedash.protocol.server import error_view
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.room import Connection, Room
from minedash.runtime.clock import Clock
from minedash_rooms.frontends import Delivery
from minedash_rooms.hosting.deliveries import refusal_delivery
from minedash_rooms.hosting.hosted import HostedRoom, RoomJobs
from minedash_rooms.hosting.index import RoomIndex
from minedash_rooms.hosting.life import Report, WhyClosed, report_closed
from minedash_rooms.hosting.progress_pace import PROGRESS_INTERVAL_MS
from minedash_rooms.hosting.reads import PendingReads
from minedash_rooms.hosting.timers import RoomTimers
from minedash_rooms.inbox import Inbox
from minedash_rooms.metrics import ROOM_FAULTS
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWrite, read_room
from minedash_rooms.storage.store import Lease, RoomFields

log = logging.getLogger(__name__)

Input = Callable[[Room, int], list[events.Event]]
"""One of `machine`'s inputs, lacking only the room and the time."""


class Messages(NamedTuple):
    answers: list[Delivery]
    progress: list[Delivery]
    """Sent after every shard's answers, because nobody is waiting for it."""
    jobs: list[RoomJobs]
    reports: list[Report]


class Shard:
    def __init__(
        self, number: int, lease: Lease, clock: Clock, inbox: Inbox, cipher: Cipher
    ) -> None:
        self.number, self.epoch, self.version = number, lease.epoch, lease.version
        self._inbox, self._cipher = inbox, cipher
        self._claimed_at = clock.now()
        # Each shard carries its own time on from its last commit, so that its rooms never see
        # a jump when they move between machines whose clocks differ.
        self.now = self._claimed_clock = lease.clock + lease.outage_ms
        self.idle_ms = lease.idle_ms + lease.outage_ms
        self.tended_since = self.now
        self.index = RoomIndex(lease.listings)
        self.reads = PendingReads()
        self.rooms: dict[str, HostedRoom] = {}
        """Those in memory."""
        self.unreadable: dict[str, ErrorCode] = {}
        """Rooms that are left in Redis as they are, for a release that can read them."""
        self.due_jobs: list[RoomJobs] = []
        """Those whose commit has been confirmed."""
        self.arrivals: list[float] = []
        """When each request came that no commit has taken up yet."""
        self._abandoned = False
        self._faulty: dict[str, HostedRoom] = {}
        self._touched: dict[str, HostedRoom] = {}
        self._deleted: list[str] = []
        self._deliveries: list[Delivery] = []
        self._reports: list[Report] = []
        self._timers = RoomTimers(clock, lambda code: inbox.post(partial(self._tick, code)))

    def set_time(self, turn_time: float, *, after_stall: bool) -> None:
        before = self.now
        self.now = self._claimed_clock + int((turn_time - self._claimed_at) * 1000)
        if after_stall:
            self.idle_ms += self.now - before
            self.tended_since = self.now

    def has(self, code: str) -> bool:
        return code in self.rooms or code in self.index.listings or code in self.reads

    def must_read(self, code: str) -> bool:
        return code not in self.rooms and code not in self.unreadable and self.has(code)

    def load(self, code: str, stored: RoomFields | None) -> None:
        """Take up a room as Redis has it, and then the requests that were waiting for it."""
        if self._abandoned:
            return
        faulty = self._faulty.pop(code, None)
        before = faulty.room if faulty else machine.new_room(code)
        try:
            if stored is None:
                raise TypeError("its key is not a hash")
            if stored:
                hosted = self._recovered(stored, before.watchers)
                hosted.addresses = faulty.addresses if faulty else {}
                self.rooms[code] = self._touched[code] = hosted
            else:
                # It never reached Redis, or an operator deleted it.
                self._delete(before)
        except Exception as error:
            self._mark_unreadable(before, error)
        for callback in self.reads.finish(code):
            callback()

    def add(self, room: Room) -> HostedRoom:
        hosted = HostedRoom(room, self._cipher, write_whole=True, idle_ms=self.idle_ms)
        hosted.life.note_opening()
        self.rooms[room.code] = self._touched[room.code] = hosted
        return hosted

    def apply(self, hosted: HostedRoom, step: Input) -> None:
        code = hosted.room.code
        if self.rooms.get(code) is not hosted or hosted.expired:
            return
        self._touched[code] = hosted
        try:
            if owed_ms := self.idle_ms - hosted.idle_ms:
                hosted.idle_ms = self.idle_ms
                stall = self.tended_since, self.tended_since - owed_ms
                hosted.note(machine.recover(hosted.room, *stall))
            hosted.note(step(hosted.room, self.now))
        except Exception:
            _log_fault("room raised; reading it again", code)
            self._remove(hosted)
            self._faulty[code] = hosted
            self.reads.add(code)

    def unload(self, hosted: HostedRoom) -> None:
        if hosted.room.code not in self._touched:
            self._remove(hosted)

    def evict(self, code: str, why: WhyClosed = "expired") -> bool:
        """Delete a room that the index has as deserted, unless someone has just come back."""
        hosted = self.rooms.get(code)
        if code in self.reads or (hosted and hosted.room.deserted_since is None):
            return False
        self.close(code, why, "room_closed")
        return True

    def close(self, code: str, why: WhyClosed, told_as: ErrorKey) -> None:
        """Any room that is not being read."""
        if hosted := self.rooms.get(code):
            self._remove(hosted)
            self._note_closing(hosted, why)
        else:
            listing = self.index.listings.get(code)
            mode = listing.mode_under_way if listing else None
            self._reports.append(partial(report_closed, code, why, mode))
        self.unreadable.pop(code, None)
        self._delete(hosted.room if hosted else machine.new_room(code), told_as)

    def after_commit(self, report: Report) -> None:
        """Once all that has happened so far is in the store. Never, if the shard is lost first."""
        self._reports.append(report)

    def tell(self, delivery: Delivery) -> None:
        self._deliveries.append(delivery)

    def dismiss(self, connection: Connection, refusal: RefusalError) -> None:
        self.tell(refusal_delivery(connection, error_view(refusal, closing=True)))

    @property
    def has_changes(self) -> bool:
        has_news = self._deliveries or self._reports
        return bool(self._touched or has_news or self._deleted or self.reads.has_unsent)

    def take_writes(self) -> list[RoomWrite]:
        writes = [RoomWrite(code, replace=True) for code in self._deleted]
        self._deleted.clear()
        for hosted in list(self._touched.values()):
            try:
                write = hosted.take_write()
            except Exception as error:
                self._remove(hosted)
                self._mark_unreadable(hosted.room, error)
                continue
            if write:
                writes.append(write)
                if hosted.expired:
                    self.index.remove(write.code)
                elif write.has_envelope:
                    self.index.note(hosted.room, hosted.idle_ms)
        return writes

    def take_messages(self) -> Messages:
        """Follows `take_writes`. The messages may be sent once those writes are in Redis."""
        progress: list[Delivery] = []
        jobs: list[RoomJobs] = []
        touched, self._touched = self._touched, {}
        for hosted in touched.values():
            try:
                self._deliveries += hosted.take_deliveries(self.now)
                if not hosted.progress_must_wait:
                    progress += self._take_progress(hosted)
            except Exception as error:
                self._remove(hosted)
                self._mark_unreadable(hosted.room, error)
            else:
                self._reports += hosted.life.take_reports()
                self._schedule_next(hosted)
                if not hosted.expired and (wanted := hosted.take_jobs()):
                    jobs.append(wanted)
        answers, self._deliveries = self._deliveries, []
        reports, self._reports = self._reports, []
        return Messages(answers, progress, jobs, reports)

    def abandon(self) -> None:
        """Forget every room. Callbacks still on their way to one will find it gone."""
        self._abandoned = True
        for hosted in list(self.rooms.values()):
            self._remove(hosted)

    def _recovered(self, stored: RoomFields, watchers: list[Connection]) -> HostedRoom:
        room, was_upgraded = read_room(stored)
        room.watchers = watchers
        hosted = HostedRoom(room, self._cipher, write_whole=was_upgraded, idle_ms=self.idle_ms)
        owed_ms = self.idle_ms - self.index.listings[room.code].idle_ms
        # For those who were in it, the outage has lasted until now.
        was_cut_off = owed_ms and room.deserted_since is None
        since = (self.tended_since if was_cut_off else self.now) - owed_ms
        hosted.note(machine.recover(room, self.now, since))
        return hosted

    def _remove(self, hosted: HostedRoom) -> None:
        code = hosted.room.code
        del self.rooms[code]
        self._touched.pop(code, None)
        self._timers.set(code, None, self.now)

    def _delete(self, room: Room, told_as: ErrorKey = "room_closed") -> None:
        self._deleted.append(room.code)
        self.index.remove(room.code)
        self._dismiss_all(room, told_as)

    def _note_closing(self, hosted: HostedRoom, why: WhyClosed) -> None:
        self._reports += hosted.life.take_reports()
        mode = hosted.life.mode_under_way
        self._reports.append(partial(report_closed, hosted.room.code, why, mode))

    def _dismiss_all(self, room: Room, why: ErrorKey) -> None:
        for connection in room.connections():
            self.dismiss(connection, RefusalError.of(why))

    def _mark_unreadable(self, room: Room, error: Exception) -> None:
        _log_fault("stored room cannot be read", room.code)
        reason = error.code if isinstance(error, RefusalError) else "room_unreadable"
        self.unreadable[room.code] = reason
        self._dismiss_all(room, reason)

    def _take_progress(self, hosted: HostedRoom) -> list[Delivery]:
        progress = hosted.take_progress(self.now)
        if progress or hosted.holds_news:
            hosted.progress_must_wait = True
            allow = partial(self._allow_progress, hosted)
            self._inbox.post_delayed(allow, PROGRESS_INTERVAL_MS / 1000)
        return progress

    def _allow_progress(self, hosted: HostedRoom) -> None:
        hosted.progress_must_wait = False
        self.apply(hosted, machine.tick)

    def _schedule_next(self, hosted: HostedRoom) -> None:
        room = hosted.room
        if hosted.expired:
            self._remove(hosted)
            self._note_closing(hosted, "left" if room.is_out_of_reach else "expired")
            self._dismiss_all(room, "room_closed")
            return
        self._timers.set(room.code, room.due_at, self.now)

    def _tick(self, code: str) -> None:
        if hosted := self.rooms.get(code):
            self.apply(hosted, machine.tick)


def _log_fault(message: str, code: str) -> None:
    ROOM_FAULTS.inc()
    log.exception(message, extra={"room": code})
