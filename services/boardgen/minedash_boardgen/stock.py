"""Race boards made ahead of need. Each is handed out once."""

import asyncio
from collections import Counter, deque

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import RACE_SHAPES, Size
from minedash.bus.calls import DEAL_BUDGET_S
from minedash.protocol.errors import RefusalError
from minedash_boardgen.making.deal import QUICK_BATCH, scaled, sift_race_batch
from minedash_boardgen.steps import Steps
from minedash_boardgen.worker import Worker


class Stock:
    def __init__(
        self, size: Size, low_mark: int, worker: Worker, timeout_s: float = DEAL_BUDGET_S
    ) -> None:
        self._size = size
        self._low_mark = low_mark
        self._worker = worker
        self._timeout_s = timeout_s
        self._boards: deque[Layout] = deque()
        self._low = asyncio.Event()
        self._refilled = asyncio.Event()
        self._taken_while_low: Counter[str] = Counter()
        """By address, since the last batch came."""

    def __len__(self) -> int:
        return len(self._boards)

    async def take(self, address: str = "") -> Layout:
        """While it is low, an address must leave more than it has taken, or wait for a batch."""
        try:
            async with asyncio.timeout(self._timeout_s):
                while len(self) <= self._taken_while_low[address]:
                    await self._refilled.wait()
        except TimeoutError:
            raise RefusalError("no_board") from None
        board = self._boards.popleft()
        if len(self) < self._low_mark:
            self._taken_while_low[address] += 1
            self._low.set()
        return board

    async def keep_filled(self) -> None:
        """Runs until cancelled, and sleeps while there is enough."""
        while True:
            while len(self) < self._low_mark:
                self._boards += await self._worker.run_in_slices(self._make())
                self._taken_while_low.clear()
                self._refilled.set()
                self._refilled.clear()
            self._low.clear()
            await self._low.wait()

    def _make(self) -> Steps[list[Layout]]:
        draws = scaled(QUICK_BATCH, RACE_SHAPES[self._size])
        return list((yield from sift_race_batch(self._size, draws, np.random.default_rng())))
