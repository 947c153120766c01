"""Answers the calls for boards, hints, reviews and puzzles, as one of any number of replicas."""

import asyncio
from contextlib import suppress

import nats.errors
import numpy as np
from prometheus_client import Counter, Gauge

from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_SHAPES, Shape, can_be_dealt
from minedash.bus import calls
from minedash.bus.fair_queue import Asker
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Puzzle, Review
from minedash.runtime.service import Service, run_service
from minedash_boardgen.analysis.analyst import find_hint
from minedash_boardgen.analysis.proof_steps import StepFinder
from minedash_boardgen.analysis.review import review_of
from minedash_boardgen.course.stock import PuzzleStock
from minedash_boardgen.making.deal import scatter_mines, seek_classic_board, seek_race_board
from minedash_boardgen.settings import Settings
from minedash_boardgen.steps import Result, Steps
from minedash_boardgen.stock import Stock
from minedash_boardgen.worker import Worker, WorkerQueue

STOCK = Gauge("minedash_board_stock", "Race boards ready to deal", ["size"])
DEALT = Counter("minedash_boards_dealt", "Boards handed out", ["game", "size"])
ANALYSES = Counter("minedash_analyses", "Hints, reviews and puzzles given", ["kind"])

_WIND_DOWN_S = 2


class Boardgen:
    def __init__(self, settings: Settings, worker: Worker) -> None:
        self.stocks = {size: Stock(size, settings.board_stock, worker) for size in RACE_SHAPES}
        self.puzzles = PuzzleStock(worker)
        self._worker = worker
        self._custom_races = WorkerQueue("custom_race", timeout_s=calls.DEAL_BUDGET_S)
        self._first_clicks = WorkerQueue("first_click", timeout_s=calls.DEAL_BUDGET_S)
        self._hints = WorkerQueue("hint", timeout_s=2.5)
        self._reviews = WorkerQueue("review", timeout_s=12)

    async def deal_race(self, query: calls.RaceBoardQuery) -> Layout:
        if query.shape:
            _check(query.shape, no_guess=True)
            steps = seek_race_board(query.shape, np.random.default_rng())
            board = await self._in_turns(self._custom_races, query.asker, steps)
        elif query.size in self.stocks:
            board = await self.stocks[query.size].take(query.asker.address)
        else:
            raise RefusalError.of("no_such_size")
        DEALT.labels("race", query.size).inc()
        return board

    async def deal_classic(self, query: calls.ClassicBoardQuery) -> Layout:
        shape = query.shape or CLASSIC_SHAPES.get(query.size)
        if shape is None:
            raise RefusalError.of("no_such_size")
        _check(shape, no_guess=query.no_guess)
        if not 0 <= query.first_cell < shape.area:
            raise RefusalError("out_of_range")
        arguments = shape, query.first_cell, np.random.default_rng()
        if query.no_guess:
            steps = seek_classic_board(*arguments)
            board = await self._in_turns(self._first_clicks, query.asker, steps)
        else:
            board = scatter_mines(*arguments)
        DEALT.labels("classic", query.size).inc()
        return board

    async def hint(self, query: calls.HintQuery) -> calls.FoundHint:
        async with self._hints.turn(query.asker):
            hint = await self._worker.run(_hint, query)
        ANALYSES.labels("hint").inc()
        return hint

    async def review(self, query: calls.ReviewQuery) -> Review:
        (racer,) = query.record.racers
        review = await self._in_turns(self._reviews, query.asker, review_of(query.record, racer))
        ANALYSES.labels("review").inc()
        return review

    async def puzzle(self, query: calls.PuzzleQuery) -> Puzzle:
        ANALYSES.labels("puzzle").inc()
        return await self.puzzles.take(query.lesson)

    async def finish(self) -> None:
        """Wait for the work in hand."""
        for queue in (self._custom_races, self._first_clicks, self._hints, self._reviews):
            await queue.idle.wait()

    async def _in_turns(self, queue: WorkerQueue, asker: Asker, steps: Steps[Result]) -> Result:
        async with queue.turn(asker) as give_way:
            return await self._worker.run_in_slices(steps, give_way)


def _check(shape: Shape, *, no_guess: bool) -> None:
    """Mines that do not fit would be thrown for ever."""
    if not can_be_dealt(shape, no_guess=no_guess):
        raise RefusalError("no_board")


def _hint(query: calls.HintQuery) -> calls.FoundHint:
    proof = find_hint(query.width, query.height, query.mines, query.cells)
    steps = StepFinder(Shape(query.width, query.height, query.mines)).steps_of(query.cells, proof)
    return {**proof, "steps": steps}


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
        await calls.FIND_PUZZLE.serve(service.bus, boardgen.puzzle)
        async with asyncio.TaskGroup() as group:
            fillers = [group.create_task(stock.keep_filled()) for stock in stocks.values()]
            fillers.append(group.create_task(boardgen.puzzles.keep_filled()))
            await service.stopping.wait()
            with suppress(TimeoutError, nats.errors.Error):
                async with asyncio.timeout(_WIND_DOWN_S if service.bus.is_connected else 0):
                    await service.bus.stop_serving()
                    await boardgen.finish()
            for filler in fillers:
                filler.cancel()


def main() -> None:
    run_service("boardgen", Settings, serve)
