"""Answers the calls for boards, hints and reviews, as one of any number of replicas."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress

import nats.errors
import numpy as np
from prometheus_client import Counter, Gauge

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES
from minedash.bus import calls
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Proof, Review
from minedash.rules.model.log import LoggedMove
from minedash.runtime.service import Service, run_service
from minedash_boardgen.analysis.analyst import find_hint
from minedash_boardgen.analysis.review import Reviewer
from minedash_boardgen.making.deal import classic_board, custom_race_board, guess_free_classic_board
from minedash_boardgen.settings import Settings
from minedash_boardgen.stock import Stock
from minedash_boardgen.worker import Worker, WorkerQueue

STOCK = Gauge("minedash_board_stock", "Race boards ready to deal", ["size"])
DEALT = Counter("minedash_boards_dealt", "Boards handed out", ["game", "size"])
ANALYSES = Counter("minedash_analyses", "Hints and reviews given", ["kind"])

_WIND_DOWN_S = 2
_REVIEW_SLICE_S = 0.02
"""A review gives way after so long. Much less would starve it in a flood of first clicks."""


class Boardgen:
    def __init__(self, settings: Settings, worker: Worker) -> None:
        self.stocks = {size: Stock(size, settings.board_stock, worker) for size in RACE_SHAPES}
        self._worker = worker
        self._first_clicks = WorkerQueue("first_click", timeout_s=2.5)
        self._hints = WorkerQueue("hint", timeout_s=2.5)
        self._reviews = WorkerQueue("review", timeout_s=12)

    async def deal_race(self, query: calls.RaceBoardQuery) -> Layout:
        if query.shape:
            async with self._first_clicks.turn(query.asker):
                rng = np.random.default_rng()
                board = await self._worker.run(custom_race_board, query.shape, rng)
        else:
            board = await self.stocks[query.size].take()
        DEALT.labels("race", query.size).inc()
        return board

    async def deal_classic(self, query: calls.ClassicBoardQuery) -> Layout:
        shape = query.shape or CLASSIC_SHAPES[query.size]
        if not 0 <= query.first_cell < shape.area:
            raise RefusalError("out_of_range")
        arguments = shape, query.first_cell, np.random.default_rng()
        if query.no_guess:
            async with self._first_clicks.turn(query.asker):
                board = await self._worker.run(guess_free_classic_board, *arguments)
        else:
            board = classic_board(*arguments)
        DEALT.labels("classic", query.size).inc()
        return board

    async def hint(self, query: calls.HintQuery) -> Proof:
        async with self._hints.turn(query.asker):
            arguments = query.width, query.height, query.mines, query.cells
            proof = await self._worker.run(find_hint, *arguments)
        ANALYSES.labels("hint").inc()
        return proof

    async def review(self, query: calls.ReviewQuery) -> Review:
        (racer,) = query.record.racers
        async with self._reviews.turn(query.asker) as give_way:
            reviewer = await self._worker.run(Reviewer, query.record, racer)
            moves = iter(racer.moves)
            while not await self._worker.run(_replay_a_slice, reviewer, moves):
                await give_way()
        ANALYSES.labels("review").inc()
        return reviewer.review()

    async def finish(self) -> None:
        """Wait for the work in hand."""
        for queue in (self._first_clicks, self._hints, self._reviews):
            await queue.idle.wait()


def _replay_a_slice(reviewer: Reviewer, moves: Iterator[LoggedMove]) -> bool:
    """True once there are no more."""
    until = time.monotonic() + _REVIEW_SLICE_S
    for move in moves:
        reviewer.replay(move)
        if time.monotonic() > until:
            return False
    return True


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
            with suppress(TimeoutError, nats.errors.Error):
                async with asyncio.timeout(_WIND_DOWN_S if service.bus.is_connected else 0):
                    await service.bus.stop_serving()
                    await boardgen.finish()
            for filler in fillers:
                filler.cancel()


def main() -> None:
    run_service("boardgen", Settings, serve)
