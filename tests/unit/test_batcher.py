"""What a frontend keeps for a bus that is not taking it."""

from unittest.mock import AsyncMock

from prometheus_client import REGISTRY

from minedash.bus import batcher
from minedash.bus.wire import Detach
from minedash.runtime.clock import SystemClock


async def test_requests_past_the_bound_are_dropped_and_counted_until_the_next_flush(monkeypatch):
    monkeypatch.setattr(batcher, "MAX_WAITING_BYTES", 1_000)
    bus = AsyncMock()
    requests = batcher.RequestBatcher(bus, SystemClock(), "frontend")
    for channel in range(1_000):
        requests.add("replica", channel, "ABCD", Detach())
    await requests.flush()
    requests.add("replica", 1_000, "ABCD", Detach())
    await requests.flush()

    full, following = (call.args[1] for call in bus.publish.await_args_list)
    assert 1_000 <= len(full) < 1_200
    assert b'[1000,"ABCD"' in following
    assert REGISTRY.get_sample_value("minedash_bus_dropped_total", {"queue": "requests"}) > 900
