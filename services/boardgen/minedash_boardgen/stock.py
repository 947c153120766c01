"""Race boards made ahead of need. Each is handed out once."""

import asyncio

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import Size
from minedash.protocol.errors import RefusalError
from minedash_boardgen.making.deal import FULL_BATCH, QUICK_BATCH, race_batch
from minedash_boardgen.worker import Worker


class Stock:
    def __init__(self, size: Size, low_mark: int, worker: Worker, timeout_s: float = 1) -> None:
        self._size = size
        self._low_mark = low_mark
        self._worker = worker
        self._timeout_s = timeout_s
        self._boards: asyncio.Queue[Layout] = asyncio.Queue()
        self._taken = asyncio.Event()

    def __len__(self) -> int:
        return self._boards.qsize()

    async def take(self) -> Layout:
        try:
            async with asyncio.timeout(self._timeout_s):
                board = await self._boards.get()
        except TimeoutError:
            raise RefusalError("no_board") from None
        self._taken.set()
        return board

    async def keep_filled(self) -> None:
        """Runs until cancelled, and sleeps while there is enough."""
        draws = QUICK_BATCH  # so that a new replica is ready at once
        while True:
            while len(self) < self._low_mark:
                for board in await self._worker.run(self._make, draws):
                    self._boards.put_nowait(board)
                draws = FULL_BATCH
            self._taken.clear()
            await self._taken.wait()

    def _make(self, draws: int) -> list[Layout]:
        return list(race_batch(self._size, draws, np.random.default_rng()))
