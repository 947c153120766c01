"""Waiting for something that sends no word when it happens."""

import asyncio
from collections.abc import Callable
from time import monotonic

_POLL_S = 0.02


async def until(condition: Callable[[], object], timeout_s: float) -> bool:
    """Whether it came true in time."""
    deadline = monotonic() + timeout_s
    while not condition():
        if monotonic() > deadline:
            return False
        await asyncio.sleep(_POLL_S)
    return True
