"""An edge's line to the rooms service, carrying any number of connections.

NATS may lose anything, and a shard may change hands at any time. The link hides both: when it
sees a gap in a replica's frames, or a new lease on a shard, it renews the channels concerned,
and their rooms answer with whole views. Lost moves are the client's to resend.
"""

import asyncio
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

import orjson
from nats.aio.client import Client
from nats.aio.msg import Msg

from minedash.bus import subjects
from minedash.bus.wire import (
    HEARTBEAT,
    HEARTBEAT_S,
    DeliveryKind,
    Detach,
    Enter,
    Frame,
    Heartbeat,
    Renew,
    Request,
    TakeBotSeat,
)
from minedash.protocol.client import Command, Move, SetPageHidden
from minedash.protocol.codes import CODE_ALPHABET, CODE_LENGTH
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Availability, error_view
from minedash.runtime.nats_client import publish

_SILENCE_S = 2.0
_ENTRY_PATIENCE_S = 6.0
_BEATS_PER_ROLL_CALL = 4
# An idle edge sends at once. A busy one gathers for this long, so that one message, one turn of
# the replica and one commit carry many moves. Pausing in the replica as well doubles the latency.
_SEND_PAUSE_S = 0.004
# At 4 KiB each at worst, this many requests fit NATS's 1 MiB.
_BATCH_SIZE = 200


class Peer(Protocol):
    """Whoever is at the near end of a channel. These calls must not block."""

    def admitted(self, code: str, seat: int | None) -> None:
        """The room accepted the entry. Called once."""

    def deliver(self, message: bytes) -> None:
        """A server message, as JSON."""

    def dismissed(self, error: bytes) -> None:
        """A last `error` message. The channel is closed already."""


@dataclass(slots=True, eq=False)
class Channel:
    number: int
    peer: Peer
    code: str
    shard: "_Shard"
    greeting: Enter | Renew | TakeBotSeat
    opened_at: float
    admitted: bool = False
    visibility: SetPageHidden | None = None
    """Said again with each greeting: were it lost, a solo game could stay paused."""


@dataclass(eq=False)
class _Shard:
    replica: str = ""
    stream: str = ""
    epoch: int = 0
    heard_at: float = float("-inf")
    available: bool = False
    channels: set[Channel] = field(default_factory=set)


class Link:
    def __init__(self, bus: Client) -> None:
        self._bus = bus
        self._edge = secrets.token_hex(6)
        self._shards = [_Shard() for _ in range(subjects.SHARD_COUNT)]
        self._channels: dict[int, Channel] = {}
        self._unanswered: dict[Channel, float] = {}
        """Channels whose greeting is on its way, with when it was sent."""
        self._next_number = 1
        self._stream_seqs: dict[str, int] = {}
        self._outgoing: defaultdict[str, list[bytes]] = defaultdict(list)
        """By replica, so that one NATS message carries the moves of many rooms."""
        self._has_outgoing = asyncio.Event()

    async def run(self, stopping: asyncio.Event) -> None:
        """Carry traffic until `stopping` is set.

        Channels that are still open lapse a few seconds later. That leaves their players time to
        come back through another gateway before a race is held for want of them.
        """
        await self._bus.subscribe(subjects.edge_frames(self._edge), cb=self._on_frame)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._keep_sending()), group.create_task(self._keep_watch())]
            await stopping.wait()
            for task in tasks:
                task.cancel()
        await self._send_outgoing()

    async def give_up_channels(self) -> None:
        """After `run`: free their seats at once, for another edge to take."""
        for channel in list(self._channels.values()):
            self.close(channel)
        await self._send_outgoing()

    def reaches_every_shard(self) -> bool:
        return all(shard.available for shard in self._shards)

    def open(self, peer: Peer, code: str | None, greeting: Enter | TakeBotSeat) -> Channel:
        """Enter the room `code`, or a new room if there is none."""
        code = code or _random_code()
        shard = self._shards[subjects.shard_of(code)]
        channel = Channel(self._next_number, peer, code, shard, greeting, time.monotonic())
        self._next_number += 1
        self._channels[channel.number] = channel
        shard.channels.add(channel)
        self._greet(channel)
        return channel

    def send(self, channel: Channel, command: Command) -> None:
        """Raises `unavailable` for a command that is sure to be lost. Moves have their own cure."""
        in_touch = channel.shard.available and channel not in self._unanswered
        if isinstance(command, SetPageHidden):
            channel.visibility = SetPageHidden(hidden=command.hidden)
        if not in_touch and command.id is not None:
            raise RefusalError("unavailable", retry_after_ms=500)
        if not in_touch and not isinstance(command, Move | SetPageHidden):
            raise RefusalError("unavailable")
        self._post(channel, command)

    def close(self, channel: Channel) -> None:
        if channel.number in self._channels:
            self._post(channel, Detach())
            self._forget(channel)

    def _forget(self, channel: Channel) -> None:
        del self._channels[channel.number]
        channel.shard.channels.remove(channel)
        self._unanswered.pop(channel, None)

    def _greet(self, channel: Channel) -> None:
        self._unanswered[channel] = time.monotonic()
        self._post(channel, channel.greeting)
        if channel.visibility:
            self._post(channel, channel.visibility)

    def _post(self, channel: Channel, request: Request) -> None:
        if not channel.shard.replica:
            return  # Its channels are greeted again as soon as it has an owner.
        body = request.__pydantic_serializer__.to_json(request)
        item = b'[%d,"%s",%s]' % (channel.number, channel.code.encode(), body)
        self._outgoing[channel.shard.replica].append(item)
        self._has_outgoing.set()

    async def _keep_sending(self) -> None:
        while True:
            await self._has_outgoing.wait()
            await self._send_outgoing()
            await asyncio.sleep(_SEND_PAUSE_S)

    async def _send_outgoing(self) -> None:
        self._has_outgoing.clear()
        outgoing, self._outgoing = self._outgoing, defaultdict(list)
        for replica, items in outgoing.items():
            for start in range(0, len(items), _BATCH_SIZE):
                batch = b",".join(items[start : start + _BATCH_SIZE])
                payload = b'["%s",[%s]]' % (self._edge.encode(), batch)
                await publish(self._bus, subjects.replica_requests(replica), payload)

    async def _keep_watch(self) -> None:
        for beat in count():
            calls_roll = beat % _BEATS_PER_ROLL_CALL == 0
            roll_call = (self._next_number, list(self._channels)) if calls_roll else None
            heartbeat = HEARTBEAT.dump_json(Heartbeat(self._edge, roll_call))
            await publish(self._bus, subjects.EDGE_HEARTBEATS, heartbeat)
            await asyncio.sleep(HEARTBEAT_S)
            self._chase_silence(time.monotonic())

    def _chase_silence(self, now: float) -> None:
        for shard in self._shards:
            if now - shard.heard_at > _SILENCE_S:
                self._set_available(shard, False)
        for channel, sent_at in list(self._unanswered.items()):
            if not channel.admitted and now - channel.opened_at > _ENTRY_PATIENCE_S:
                self.close(channel)
                refusal = RefusalError("unavailable", retry_after_ms=1000)
                channel.peer.dismissed(orjson.dumps(error_view(refusal, closing=True)))
            elif channel.shard.available and now - sent_at > 2 * HEARTBEAT_S:
                self._greet(channel)
        in_use = {shard.stream for shard in self._shards}
        self._stream_seqs = {s: seq for s, seq in self._stream_seqs.items() if s in in_use}

    def _set_available(self, shard: _Shard, available: bool) -> None:
        if shard.available != available:
            shard.available = available
            message = orjson.dumps(Availability(type="availability", available=available))
            for channel in list(shard.channels):
                if channel.admitted:
                    channel.peer.deliver(message)

    async def _on_frame(self, message: Msg) -> None:
        frame = Frame.decode(message.data)
        if self._stream_seqs.get(frame.stream, frame.seq - 1) != frame.seq - 1:
            for shard in self._shards:
                if shard.stream == frame.stream:
                    self._renew(shard)
        self._stream_seqs[frame.stream] = frame.seq
        for number, epoch in frame.leases or ():
            self._note_lease(self._shards[number], frame, epoch)

        for (kind, epoch, numbers), payload in zip(frame.addresses, frame.payloads, strict=True):
            for number in numbers:
                channel = self._channels.get(number)
                # An owner that stalled may speak after its successor has.
                if channel and epoch >= channel.shard.epoch:
                    self._hand_over(channel, kind, payload)

    def _note_lease(self, shard: _Shard, frame: Frame, epoch: int) -> None:
        # A lower epoch is believed after a silence: Redis may have been replaced.
        if epoch < shard.epoch and shard.available:
            return
        shard.heard_at = time.monotonic()
        if (frame.stream, epoch) != (shard.stream, shard.epoch):
            shard.replica, shard.stream, shard.epoch = frame.replica, frame.stream, epoch
            self._renew(shard)
        self._set_available(shard, True)

    def _renew(self, shard: _Shard) -> None:
        for channel in shard.channels:
            self._greet(channel)

    def _hand_over(self, channel: Channel, kind: DeliveryKind, payload: bytes) -> None:
        if kind == "message":
            if channel.admitted:
                channel.peer.deliver(payload)
        elif kind == "admit":
            self._admit(channel, orjson.loads(payload))
        elif kind == "dismiss":
            self._forget(channel)
            channel.peer.dismissed(payload)
        elif not channel.admitted and payload.decode() == channel.code:
            self._try_another_code(channel)

    def _admit(self, channel: Channel, seat: int | None) -> None:
        self._unanswered.pop(channel, None)
        if channel.admitted:
            # Moves may have been lost, however brief the gap. This is the cue to resend them.
            channel.peer.deliver(orjson.dumps(Availability(type="availability", available=True)))
        else:
            channel.admitted = True
            if isinstance(channel.greeting, Enter) and seat is not None:
                channel.greeting = Renew(token=channel.greeting.token)
            channel.peer.admitted(channel.code, seat)

    def _try_another_code(self, channel: Channel) -> None:
        channel.shard.channels.remove(channel)
        channel.code = _random_code()
        channel.shard = self._shards[subjects.shard_of(channel.code)]
        channel.shard.channels.add(channel)
        self._greet(channel)


def _random_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
