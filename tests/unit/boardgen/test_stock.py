import asyncio
import threading

import pytest

from minedash.bus.fair_queue import Asker
from minedash.protocol.errors import RefusalError
from minedash_boardgen.stock import Stock
from minedash_boardgen.worker import Worker, WorkerQueue


class CountingWorker(Worker):
    jobs = 0

    async def run_in_slices(self, *arguments):
        self.jobs += 1
        return await super().run_in_slices(*arguments)


@pytest.fixture
def worker():
    with CountingWorker() as running:
        yield running


@pytest.fixture
async def stock(worker):
    filling = Stock("hard", low_mark=50, worker=worker, timeout_s=60)
    task = asyncio.create_task(filling.keep_filled())
    await filling.take()
    yield filling
    task.cancel()


async def test_a_stock_makes_nothing_more_until_it_runs_low(stock, worker):
    while len(stock) > 50:
        await stock.take()
        await asyncio.sleep(0)
    assert worker.jobs == 1
    await stock.take()
    await asyncio.sleep(0)
    assert worker.jobs == 2


async def test_a_stock_deals_while_the_worker_is_busy_and_never_deals_a_board_twice(stock, worker):
    release = threading.Event()
    worker.submit(release.wait)
    try:
        boards = [await stock.take(address=str(each)) for each in range(len(stock))]
    finally:
        release.set()
    boards += [await stock.take() for _ in range(100)]
    assert len(set(boards)) == len(boards) > 150


async def test_an_address_that_drains_a_stock_waits_for_more_and_leaves_some_for_others(
    stock, worker
):
    release = threading.Event()
    worker.submit(release.wait)
    try:
        greedy = [asyncio.create_task(stock.take("greedy")) for _ in range(len(stock))]
        await asyncio.sleep(0)
        assert sum(not each.done() for each in greedy) == len(stock) == 25
        assert await stock.take("another")
    finally:
        release.set()
    assert len(set(await asyncio.gather(*greedy))) == len(greedy)


async def test_an_empty_stock_refuses_once_its_patience_is_over(worker):
    with pytest.raises(RefusalError, match="No board could be dealt"):
        await Stock("hard", low_mark=50, worker=worker, timeout_s=0.01).take()


async def test_a_request_whose_turn_does_not_come_is_refused_and_blocks_nobody():
    queue, asker = WorkerQueue("review", timeout_s=0.01), Asker()

    async def hog():
        async with queue.turn(asker):
            await asyncio.Event().wait()

    refusals = await asyncio.gather(hog(), hog(), return_exceptions=True)
    assert [refusal.code for refusal in refusals] == ["busy", "busy"]
    assert queue.idle.is_set()


async def test_endless_work_lets_another_address_in_and_stops_when_it_is_given_up(worker):
    queue = WorkerQueue("custom_race", timeout_s=60)

    def endless():
        while True:
            yield

    def brief():
        yield
        return "done"

    async def work(address, steps):
        async with queue.turn(Asker(address)) as give_way:
            return await worker.run_in_slices(steps, give_way)

    hog = asyncio.create_task(work("hog", endless()))
    await asyncio.sleep(0)
    assert await work("another", brief()) == "done"
    hog.cancel()
    await queue.idle.wait()
    assert await worker.run(str, "free") == "free"
