from contextlib import AsyncExitStack

import pytest

from minedash_cli.player import Player


@pytest.fixture
async def enter():
    """`await enter(stack, "join", code=...)`: a recording player that is closed with the test."""
    async with AsyncExitStack() as players:
        yield lambda stack, kind="create", **fields: players.enter_async_context(
            Player(stack.url, kind, record=True, **fields)
        )
