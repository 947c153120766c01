"""Opens a room for an entry that asks for a new one: a fresh game, a save or a challenge."""

from functools import partial

from minedash.bus import wire
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules import machine, variants
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Connection
from minedash_rooms.frontends import Delivery
from minedash_rooms.hosting.shard import Input, Shard
from minedash_rooms.inbox import Inbox
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.routing.admission import Admission
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.tables.calendar import Calendar


class RoomOpener:
    def __init__(
        self, inbox: Inbox, shares: Shares, cipher: Cipher, calendar: Calendar, admission: Admission
    ) -> None:
        self._inbox, self._shares, self._calendar = inbox, shares, calendar
        self._cipher, self._admission = cipher, admission

    def open(
        self,
        shard: Shard,
        connection: Connection,
        code: str,
        entry: client.NewRoomEntry,
        handshake: wire.Enter,
    ) -> None:
        token = handshake.token

        def open_with(first: Input) -> None:
            hosted = shard.rooms.get(code)
            if hosted and hosted.room.has_admitted(connection):
                shard.apply(hosted, partial(machine.renew, connection=connection, token=token))
            elif shard.has(code) or code in shard.unreadable:
                shard.tell(Delivery("code_taken", [connection], code.encode()))
            else:
                self._admission.admit_room(shard, handshake.address, for_one=_is_for_one(entry))
                hosted = shard.add(machine.new_room(code))
                hosted.note_address(connection, handshake.address)
                shard.apply(hosted, first)

        def open_challenge(entry: client.Challenge, record: RaceRecord | RefusalError) -> None:
            try:
                if isinstance(record, RefusalError):
                    raise record
                open_with(
                    lambda r, now: machine.challenge(r, now, connection, entry, token, record)
                )
            except RefusalError as refusal:
                shard.dismiss(connection, refusal)

        # Before a save is opened: during a move to a new server, its key may not be there yet.
        if not shard.has(code):
            self._admission.refuse_if_draining()
        match entry:
            case client.Create():
                today = self._calendar.today()
                open_with(lambda r, now: machine.create(r, now, connection, entry, token, today))
            case client.Restore():
                save = self._cipher.decrypt(entry.save)
                open_with(lambda r, now: machine.restore(r, now, connection, entry, token, save))
            case client.Challenge():
                reading = self._shares.read(entry.share, handshake.address)
                self._inbox.run_job(reading, partial(open_challenge, entry))


def _is_for_one(entry: client.NewRoomEntry) -> bool:
    return not isinstance(entry, client.Create) or variants.BY_NAME[entry.game].opens_in != "lobby"
