"""How long a frontend gathers, and what it keeps for a bus that is not taking it."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest
from prometheus_client import REGISTRY

from minedash.bus import batcher
from minedash.runtime.clock import SystemClock

DETACH = b'{"type":"detach"}'


async def test_requests_past_the_bound_are_dropped_and_counted_until_the_next_flush(monkeypatch):
    monkeypatch.setattr(batcher, "MAX_WAITING_BYTES", 1_000)
    bus = AsyncMock()
    requests = batcher.RequestBatcher(bus, SystemClock(), "frontend")
    for channel in range(1_000):
        requests.add("replica", channel, "ABCD", DETACH)
    await requests.flush()
    requests.add("replica", 1_000, "ABCD", DETACH)
    await requests.flush()

    full, following = (call.args[1] for call in bus.publish.await_args_list)
    assert 1_000 <= len(full) < 1_200
    assert b'[1000,"ABCD"' in following
    assert REGISTRY.get_sample_value("minedash_bus_dropped_total", {"queue": "requests"}) > 900


@pytest.mark.parametrize(("count", "pause_ms"), [(1, 4.1), (20, 6), (1_000, 12)])
async def test_a_busier_frontend_gathers_for_longer_up_to_a_limit(count, pause_ms):
    bus, clock = AsyncMock(), Mock(sleep=AsyncMock(side_effect=asyncio.CancelledError))
    requests = batcher.RequestBatcher(bus, clock, "frontend")
    for channel in range(count):
        requests.add("replica", channel, "ABCD", DETACH)
    with pytest.raises(asyncio.CancelledError):
        await requests.keep_sending()
    assert sum(call.args[1].count(DETACH) for call in bus.publish.await_args_list) == count
    clock.sleep.assert_awaited_once_with(pytest.approx(pause_ms / 1000))
