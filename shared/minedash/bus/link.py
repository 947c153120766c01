"""A frontend's connection to the rooms service, with a channel for each socket or bot.

The bus may lose anything, and a shard may change hands at any time. The link hides both.

Invariants:

1. A peer is admitted at most once, and hears nothing of its room before that.
2. Whenever a message for a channel may have been lost, the channel is renewed: its handshake is
   sent again until the room answers, with whole views. So no peer stays out of date.
3. Each renewal ends by telling the peer that the room is `available`: its cue to send again
   whatever is unanswered. Until then it hears nothing of its room, or a board could answer a move
   whose refusal was lost. The link itself keeps no move or command, and repeats none.
4. Views come in order. A client that saw its board go back would use a move's number twice, and
   the second move would be lost. So a frame that is late or repeated is dropped, and so is whatever
   comes under another epoch or stream than the shard's latest.

| From     | On                                         | To                                   |
|----------|--------------------------------------------|--------------------------------------|
| none     | `open`                                     | entering: the handshake is sent      |
| entering | `code_taken`, for a new room               | entering, under another code         |
| entering | `admit`                                    | open: the peer is admitted           |
| entering | 6 s without an answer                      | closed: the peer may try again       |
| open     | a gap in the frames, a new stream or epoch | renewing: the handshake is sent      |
| renewing | `admit`                                    | open: the peer is told `available`   |
| entering, renewing | 1 s without an answer            | the same: the handshake is sent again|
| any      | `dismiss`, or `close`                      | closed                               |

Why whole views, and not the missing frames: a new owner does not have its predecessor's frames, so
a way to start afresh is needed anyway, and then it can serve for every loss. Why a seated player's
handshake changes from `Enter` to `Renew`: an entry may take the seat from another connection, and
a socket that was replaced while it was out of touch must not take it back. Why heartbeats list the
open channels: a `Detach` can be lost too, and the seat would stay occupied for ever.
"""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Protocol

import orjson

from minedash.bus import subjects
from minedash.bus.batcher import RequestBatcher
from minedash.bus.interface import Bus
from minedash.bus.routes import Route, RoutingTable
from minedash.bus.wire import (
    HEARTBEAT_S,
    DeliveryKind,
    Detach,
    Enter,
    Frame,
    Heartbeat,
    OpenChannels,
    Renew,
    Request,
    TakeBotSeat,
    random_id,
)
from minedash.protocol.client import Command, Move, Preference
from minedash.protocol.codes import CODE_ALPHABET, CODE_LENGTH
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Availability, error_view
from minedash.runtime.clock import Clock

_ENTRY_TIMEOUT_S = 6.0
_HANDSHAKE_RETRY_S = 2 * HEARTBEAT_S
_HEARTBEATS_PER_CHANNEL_LIST = 4
_ORDINARY_MOVE_BYTES = 200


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
    route: Route
    handshake: Enter | Renew | TakeBotSeat
    opened_at: float
    admitted: bool = False
    preferences: dict[str, Preference] = field(default_factory=dict)
    """The latest of each type, said again with each handshake. Were one lost, a solo game could
    stay paused."""


class Link:
    def __init__(self, bus: Bus, clock: Clock, rng: Random) -> None:
        """`rng` draws the room codes, so in a service it must be a `SystemRandom`."""
        self._bus, self._clock, self._rng = bus, clock, rng
        self._frontend = random_id(rng)
        self._batcher = RequestBatcher(bus, clock, self._frontend)
        self._routes = RoutingTable(self._renew_channels, self._tell_availability)
        self._channels: dict[int, Channel] = {}
        self._unanswered: dict[Channel, float] = {}
        """Channels whose handshake is on its way, with when it was sent."""
        self._next_number = 1
        self._was_ready = False

    async def run(self, stopping: asyncio.Event) -> None:
        """Carry traffic until `stopping` is set.

        Channels that are still open lapse a few seconds later. That leaves their players time to
        come back through another gateway before a race is held for want of them.
        """
        await self._bus.subscribe(subjects.frontend_frames(self._frontend), self._on_frame)
        async with asyncio.TaskGroup() as group:
            sending = group.create_task(self._batcher.keep_sending())
            beating = group.create_task(self._keep_beating())
            await stopping.wait()
            sending.cancel()
            beating.cancel()
        await self._batcher.flush()

    async def give_up_channels(self) -> None:
        """After `run`: free their seats at once, for another frontend to take."""
        for channel in list(self._channels.values()):
            self.close(channel)
        await self._batcher.flush()

    def is_ready(self) -> bool:
        """Once it has reached every shard, any will do: one Redis node must not unready all."""
        available = self._routes.count_available()
        self._was_ready |= available == subjects.SHARD_COUNT
        return self._was_ready and available > 0

    def open(self, peer: Peer, code: str | None, handshake: Enter | TakeBotSeat) -> Channel:
        """Enter the room `code`, or a new room if there is none."""
        code = code or self._random_code()
        route = self._routes.route_to(code)
        channel = Channel(self._next_number, peer, code, route, handshake, self._clock.now())
        self._next_number += 1
        self._channels[channel.number] = channel
        self._send_handshake(channel)
        return channel

    def send(self, channel: Channel, command: Command) -> None:
        """Raises `unavailable` for a command that is sure to be lost. Moves have their own cure."""
        in_touch = channel.route.available and channel not in self._unanswered
        if isinstance(command, Preference):
            channel.preferences[command.type] = command.model_copy(update={"id": None})
        if not in_touch and command.id is not None:
            raise RefusalError("unavailable", retry_after_ms=500)
        if not in_touch and not isinstance(command, Move | Preference):
            raise RefusalError("unavailable")
        self._post(channel, command)

    def forward_move(self, channel: Channel, move: Move, text: bytes) -> None:
        """As `send`, but an ordinary move goes on as the `text` that it was parsed from."""
        if move.id is not None or len(text) > _ORDINARY_MOVE_BYTES:
            self.send(channel, move)
        elif replica := channel.route.replica:
            self._batcher.add(replica, channel.number, channel.code, text)

    def close(self, channel: Channel) -> None:
        if channel.number in self._channels:
            self._post(channel, Detach())
            self._forget(channel)

    def _forget(self, channel: Channel) -> None:
        del self._channels[channel.number]
        self._unanswered.pop(channel, None)

    def _send_handshake(self, channel: Channel) -> None:
        self._unanswered[channel] = self._clock.now()
        self._post(channel, channel.handshake)
        for preference in channel.preferences.values():
            self._post(channel, preference)

    def _post(self, channel: Channel, request: Request) -> None:
        # A shard's channels are renewed as soon as it has an owner.
        if replica := channel.route.replica:
            text = request.__pydantic_serializer__.to_json(request)
            self._batcher.add(replica, channel.number, channel.code, text)

    async def _keep_beating(self) -> None:
        for beat in count():
            listed = None
            if beat % _HEARTBEATS_PER_CHANNEL_LIST == 0:
                listed = OpenChannels(self._next_number, list(self._channels))
            heartbeat = Heartbeat(self._frontend, listed)
            await self._bus.publish(subjects.FRONTEND_HEARTBEATS, heartbeat.encode())
            await self._clock.sleep(HEARTBEAT_S)
            self._check_timeouts(self._clock.now())

    def _check_timeouts(self, now: float) -> None:
        self._routes.expire_silent(now)
        for channel, sent_at in list(self._unanswered.items()):
            if not channel.admitted and now - channel.opened_at > _ENTRY_TIMEOUT_S:
                self.close(channel)
                refusal = RefusalError("unavailable", retry_after_ms=1000)
                channel.peer.dismissed(orjson.dumps(error_view(refusal, closing=True)))
            elif channel.route.available and now - sent_at > _HANDSHAKE_RETRY_S:
                self._send_handshake(channel)

    def _channels_on(self, route: Route) -> list[Channel]:
        return [channel for channel in self._channels.values() if channel.route is route]

    def _renew_channels(self, route: Route) -> None:
        for channel in self._channels_on(route):
            self._send_handshake(channel)

    def _tell_availability(self, route: Route) -> None:
        message = orjson.dumps(Availability(type="availability", available=route.available))
        for channel in self._channels_on(route):
            if channel.admitted:
                channel.peer.deliver(message)

    def _on_frame(self, data: bytes) -> None:
        frame = Frame.decode(data)
        if not self._routes.note_frame(frame, self._clock.now()):
            return
        channels, stream = self._channels, frame.stream
        for (kind, epoch, numbers), payload in zip(frame.addresses, frame.payloads, strict=True):
            for number in numbers:
                channel = channels.get(number)
                if channel and epoch == channel.route.epoch and stream == channel.route.stream:
                    if kind != "message":
                        self._change(channel, kind, payload)
                    elif channel not in self._unanswered:
                        channel.peer.deliver(payload)

    def _change(self, channel: Channel, kind: DeliveryKind, payload: bytes) -> None:
        if kind == "admit":
            self._admit(channel, orjson.loads(payload))
        elif kind == "dismiss":
            self._forget(channel)
            channel.peer.dismissed(payload)
        elif not channel.admitted and payload.decode() == channel.code:
            self._try_another_code(channel)

    def _admit(self, channel: Channel, seat: int | None) -> None:
        self._unanswered.pop(channel, None)
        if channel.admitted:
            channel.peer.deliver(orjson.dumps(Availability(type="availability", available=True)))
        else:
            channel.admitted = True
            if isinstance(first := channel.handshake, Enter) and seat is not None:
                channel.handshake = Renew(token=first.token, address=first.address)
            channel.peer.admitted(channel.code, seat)

    def _try_another_code(self, channel: Channel) -> None:
        channel.code = self._random_code()
        channel.route = self._routes.route_to(channel.code)
        self._send_handshake(channel)

    def _random_code(self) -> str:
        """In a shard that is within reach, if any is."""
        while True:
            code = "".join(self._rng.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if self._routes.route_to(code).available or not self._routes.count_available():
                return code
