"""Gathers a frontend's requests, so that one message on the bus carries the moves of many rooms."""

import asyncio
from collections import defaultdict

from minedash.bus import subjects
from minedash.bus.interface import Bus
from minedash.runtime.clock import Clock
from minedash.runtime.metrics import BUS_DROPS

# An idle frontend sends at once. A busy one gathers, so that one message, one turn of the replica
# and one commit carry many moves. The busier it is, the more CPU matters and the longer it gathers.
# Pausing in the replica as well doubles the latency.
_SHORTEST_PAUSE_S, _LONGEST_PAUSE_S = 0.004, 0.012
_PAUSE_S_PER_REQUEST = 0.0001
# At 4 KiB each at worst, this many requests fit NATS's 1 MiB.
_BATCH_SIZE = 200
# Only a bus that has stalled lets this much gather. What is dropped is sent again, like any loss.
MAX_WAITING_BYTES = 8 * 2**20


class RequestBatcher:
    """Writes what `wire.read_requests` reads."""

    def __init__(self, bus: Bus, clock: Clock, frontend: str) -> None:
        self._bus, self._clock, self._frontend = bus, clock, frontend.encode()
        self._by_replica: defaultdict[str, list[bytes]] = defaultdict(list)
        self._waiting_bytes = 0
        self._has_requests = asyncio.Event()

    def add(self, replica: str, channel: int, code: str, request: bytes) -> None:
        """`request` is the JSON of a `wire.Request`."""
        if self._waiting_bytes >= MAX_WAITING_BYTES:
            BUS_DROPS.labels("requests").inc()
            return
        item = b'[%d,"%s",%s]' % (channel, code.encode(), request)
        self._by_replica[replica].append(item)
        self._waiting_bytes += len(item)
        self._has_requests.set()

    async def keep_sending(self) -> None:
        while True:
            await self._has_requests.wait()
            count = sum(map(len, self._by_replica.values()))
            await self.flush()
            pause_s = _SHORTEST_PAUSE_S + count * _PAUSE_S_PER_REQUEST
            await self._clock.sleep(min(pause_s, _LONGEST_PAUSE_S))

    async def flush(self) -> None:
        self._has_requests.clear()
        self._waiting_bytes = 0
        by_replica, self._by_replica = self._by_replica, defaultdict(list)
        for replica, items in by_replica.items():
            for start in range(0, len(items), _BATCH_SIZE):
                batch = b",".join(items[start : start + _BATCH_SIZE])
                payload = b'["%s",[%s]]' % (self._frontend, batch)
                await self._bus.publish(subjects.replica_requests(replica), payload)
