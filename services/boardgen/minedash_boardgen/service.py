"""Answers the calls for boards, hints and reviews, as one of any number of replicas."""

import asyncio
from contextlib import suppress

import nats.errors
import numpy as np
from prometheus_client import Counter, Gauge

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES
from minedash.bus import calls
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Proof, Review
from minedash.runtime.service import Service, run_service
from minedash_boardgen.analysis.analyst import find_hint
from minedash_boardgen.analysis.review import Reviewer
from minedash_boardgen.making.deal import classic_board, guess_free_classic_board
from minedash_boardgen.settings import Settings
from minedash_boardgen.stock import Stock
from minedash_boardgen.worker import Worker, WorkerLock

STOCK = Gauge("minedash_board_stock", "Race boards ready to deal", ["size"])
DEALT = Counter("minedash_boards_dealt", "Boards handed out", ["game", "size"])
ANALYSES = Counter("minedash_analyses", "Hints and reviews given", ["kind"])

_WIND_DOWN_S = 2


class Boardgen:
    def __init__(self, settings: Settings, worker: Worker) -> None:
        self.stocks = {size: Stock(size, settings.board_stock, worker) for size in RACE_SHAPES}
        self._worker = worker
        self._classic_lock = WorkerLock(timeout_s=2)
        self._review_lock = WorkerLock(timeout_s=10)

    async def deal_race(self, query: calls.RaceBoardQuery) -> Layout:
        board = await self.stocks[query.size].take()
        DEALT.labels("race", query.size).inc()
        return board

    async def deal_classic(self, query: calls.ClassicBoardQuery) -> Layout:
        if not 0 <= query.first_cell < CLASSIC_SHAPES[query.size].area:
            raise RefusalError("out_of_range")
        arguments = query.size, query.first_cell, np.random.default_rng()
        if query.no_guess:
            async with self._classic_lock.take():
                board = await self._worker.run(guess_free_classic_board, *arguments)
        else:
            board = classic_board(*arguments)
        DEALT.labels("classic", query.size).inc()
        return board

    async def hint(self, query: calls.HintQuery) -> Proof:
        proof = find_hint(query.width, query.height, query.mines, query.cells)
        ANALYSES.labels("hint").inc()
        return proof

    async def review(self, query: calls.ReviewQuery) -> Review:
        (racer,) = query.record.racers
        async with self._review_lock.take():
            reviewer = await self._worker.run(Reviewer, query.record, racer)
            for move in racer.moves:
                await self._worker.run(reviewer.replay, move)
        ANALYSES.labels("review").inc()
        return reviewer.review()

    async def finish(self) -> None:
        """Wait for the work in hand, by queuing behind it."""
        async with self._classic_lock.take(), self._review_lock.take():
            pass


async def serve(service: Service, settings: Settings) -> None:
    with Worker() as worker:
        boardgen = Boardgen(settings, worker)
        stocks = boardgen.stocks
        service.ready_when("stock", lambda: all(len(stock) > 0 for stock in stocks.values()))
        for size, stock in stocks.items():
            STOCK.labels(size).set_function(stock.__len__)

        await calls.DEAL_RACE.serve(service.bus, boardgen.deal_race)
        await calls.DEAL_CLASSIC.serve(service.bus, boardgen.deal_classic)
        await calls.FIND_HINT.serve(service.bus, boardgen.hint)
        await calls.REVIEW_RACER.serve(service.bus, boardgen.review)
        async with asyncio.TaskGroup() as group:
            fillers = [group.create_task(stock.keep_filled()) for stock in stocks.values()]
            await service.stopping.wait()
            with suppress(TimeoutError, RefusalError, nats.errors.Error):
                async with asyncio.timeout(_WIND_DOWN_S if service.bus.is_connected else 0):
                    await service.bus.stop_serving()
                    await boardgen.finish()
            for filler in fillers:
                filler.cancel()


def main() -> None:
    run_service("boardgen", Settings, serve)
