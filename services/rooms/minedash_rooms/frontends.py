"""The gateways and bots services, as a replica knows them: who is alive, and what to send each."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from minedash.bus import subjects
from minedash.bus.interface import Bus
from minedash.bus.wire import HEARTBEAT_S, Address, DeliveryKind, Frame, Heartbeat, random_id
from minedash.rules.model.room import Connection

SILENCE_S = 3.0
_FRAME_BYTES = 256 * 1024


class Delivery(NamedTuple):
    kind: DeliveryKind
    connections: list[Connection]
    payload: bytes


@dataclass(slots=True)
class _Frontend:
    heard_at: float
    stream: str
    """A frontend that was forgotten and came back sees a new one, and so renews its channels."""
    seq: int = 0
    next_channel: int = 0
    open_channels: frozenset[int] = frozenset()
    queued: list[tuple[Address, bytes]] = field(default_factory=list)


class Frontends:
    def __init__(self, bus: Bus, rng: Random, replica: str) -> None:
        self._bus, self._rng, self._replica = bus, rng, replica
        self._frontends: dict[str, _Frontend] = {}
        self._outbox: deque[tuple[str, bytes]] = deque()
        """Keeps the frames in order while several commits are sending."""

    def note_alive(self, name: str, now: float) -> None:
        if name in self._frontends:
            self._frontends[name].heard_at = now
        else:
            self._frontends[name] = _Frontend(now, random_id(self._rng))

    def note_heartbeat(self, heartbeat: Heartbeat, now: float) -> None:
        self.note_alive(heartbeat.frontend, now)
        if heartbeat.channels:
            frontend = self._frontends[heartbeat.frontend]
            frontend.next_channel = heartbeat.channels.next_number
            frontend.open_channels = frozenset(heartbeat.channels.numbers)

    def forget_silent(self, now: float) -> None:
        self._frontends = {
            name: each for name, each in self._frontends.items() if now - each.heard_at <= SILENCE_S
        }

    def forget_all(self) -> None:
        """Each comes back with its next heartbeat, and then renews its channels."""
        self._frontends.clear()

    def suspects(self, now: float) -> dict[str, float]:
        """For how long those have been silent that missed a heartbeat, and are not forgotten."""
        silences = ((name, now - each.heard_at) for name, each in self._frontends.items())
        return {name: silent_s for name, silent_s in silences if silent_s > 2 * HEARTBEAT_S}

    def is_forgotten(self, name: str) -> bool:
        return name not in self._frontends

    def closed_among(self, connections: list[Connection]) -> list[Connection]:
        return [
            (name, number)
            for name, number in connections
            if (frontend := self._frontends.get(name)) is None
            or (number not in frontend.open_channels and number < frontend.next_channel)
        ]

    def queue(self, epoch: int, deliveries: Iterable[Delivery]) -> None:
        for kind, connections, payload in deliveries:
            if len(connections) == 1:
                name, number = connections[0]
                if frontend := self._frontends.get(name):
                    frontend.queued.append(((kind, epoch, [number]), payload))
                continue
            by_frontend: dict[str, list[int]] = {}
            for name, number in connections:
                by_frontend.setdefault(name, []).append(number)
            for name, numbers in by_frontend.items():
                if frontend := self._frontends.get(name):
                    frontend.queued.append(((kind, epoch, numbers), payload))

    async def send(self, leases: list[tuple[int, int]] | None) -> None:
        """Send what is queued. With `leases`, every frontend gets a frame, even an empty one."""
        for name, frontend in self._frontends.items():
            if frontend.queued or leases is not None:
                queued, frontend.queued = frontend.queued, []
                for part in _split(queued):
                    frontend.seq += 1
                    addresses, payloads = [item[0] for item in part], [item[1] for item in part]
                    frame = Frame(
                        self._replica, frontend.stream, frontend.seq, leases, addresses, payloads
                    )
                    self._outbox.append((subjects.frontend_frames(name), frame.encode()))
        while self._outbox:
            await self._bus.publish(*self._outbox.popleft())


def _split(queued: list[tuple[Address, bytes]]) -> list[list[tuple[Address, bytes]]]:
    """Into frames that NATS will take. There is always at least one."""
    parts: list[list[tuple[Address, bytes]]] = [[]]
    size = 0
    for item in queued:
        size += len(item[1])
        if size > _FRAME_BYTES and parts[-1]:
            parts.append([])
            size = len(item[1])
        parts[-1].append(item)
    return parts
