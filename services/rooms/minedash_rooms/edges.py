"""The gateways and bots services, as a replica knows them: who is alive, and what each is owed."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nats.aio.client import Client

from minedash.bus import subjects
from minedash.bus.wire import HEARTBEAT_S, Address, DeliveryKind, Frame, Heartbeat
from minedash.rules.model.room import Connection
from minedash.runtime.nats_client import publish

LAPSE_S = 3.0
_FRAME_BYTES = 256 * 1024


class Delivery(NamedTuple):
    kind: DeliveryKind
    connections: list[Connection]
    payload: bytes


@dataclass(slots=True)
class _Edge:
    heard_at: float
    # An edge that lapsed and came back sees a new stream, and so renews its connections.
    stream: str = field(default_factory=lambda: secrets.token_hex(6))
    seq: int = 0
    called_below: int = 0
    answered_roll: frozenset[int] = frozenset()
    owed: list[tuple[Address, bytes]] = field(default_factory=list)


class Edges:
    def __init__(self, bus: Client, replica: str) -> None:
        self._bus, self._replica = bus, replica
        self._edges: dict[str, _Edge] = {}

    def hear(self, name: str, now: float) -> None:
        if name in self._edges:
            self._edges[name].heard_at = now
        else:
            self._edges[name] = _Edge(now)

    def hear_heartbeat(self, heartbeat: Heartbeat, now: float) -> None:
        self.hear(heartbeat.edge, now)
        if heartbeat.roll_call:
            edge = self._edges[heartbeat.edge]
            edge.called_below = heartbeat.roll_call[0]
            edge.answered_roll = frozenset(heartbeat.roll_call[1])

    def forget_silent(self, now: float) -> None:
        self._edges = {
            name: edge for name, edge in self._edges.items() if now - edge.heard_at <= LAPSE_S
        }

    def in_doubt(self, now: float) -> set[str]:
        """The edges that have missed a heartbeat, and have not lapsed yet."""
        return {name for name, e in self._edges.items() if now - e.heard_at > 2 * HEARTBEAT_S}

    def has_closed(self, connection: Connection) -> bool:
        name, number = connection
        edge = self._edges.get(name)
        return edge is None or (number < edge.called_below and number not in edge.answered_roll)

    def queue(self, epoch: int, deliveries: Iterable[Delivery]) -> None:
        for kind, connections, payload in deliveries:
            by_edge: dict[str, list[int]] = {}
            for name, number in connections:
                by_edge.setdefault(name, []).append(number)
            for name, numbers in by_edge.items():
                if edge := self._edges.get(name):
                    edge.owed.append(((kind, epoch, numbers), payload))

    async def send(self, leases: list[tuple[int, int]] | None) -> None:
        """Send what is queued. With `leases`, every edge gets a frame, even an empty one."""
        for name, edge in list(self._edges.items()):
            if edge.owed or leases is not None:
                owed, edge.owed = edge.owed, []
                for part in _split(owed):
                    edge.seq += 1
                    addresses, payloads = [item[0] for item in part], [item[1] for item in part]
                    frame = Frame(self._replica, edge.stream, edge.seq, leases, addresses, payloads)
                    await publish(self._bus, subjects.edge_frames(name), frame.encode())


def _split(owed: list[tuple[Address, bytes]]) -> list[list[tuple[Address, bytes]]]:
    """Into frames that NATS will take. There is always at least one."""
    parts: list[list[tuple[Address, bytes]]] = [[]]
    size = 0
    for item in owed:
        size += len(item[1])
        if size > _FRAME_BYTES and parts[-1]:
            parts.append([])
            size = len(item[1])
        parts[-1].append(item)
    return parts
