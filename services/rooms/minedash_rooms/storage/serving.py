"""Answers a call from the store, whose faults the asker hears of as `unavailable`."""

from collections.abc import Awaitable, Callable

from minedash.bus.calls import A, Call, Q
from minedash.bus.interface import Bus
from minedash_rooms.storage.store import unavailable_on_error


async def serve_from_store(
    bus: Bus, call: Call[Q, A], handler: Callable[[Q], Awaitable[A]]
) -> None:
    async def answer(query: Q) -> A:
        with unavailable_on_error():
            return await handler(query)

    await call.serve(bus, answer)
