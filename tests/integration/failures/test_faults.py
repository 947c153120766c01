"""The short, seeded set of faults. `make chaos` runs many more, in any order.

Most of a fault is waiting for leases and countdowns, so the runs go side by side, each on a stack
of its own, and each test waits for its run.
"""

import asyncio
from contextlib import ExitStack

import pytest
import pytest_asyncio

from tests.chaos import faults
from tests.chaos.moments import check_each_moment_is_taken_up_where_it_was_left
from tests.chaos.scene import REPLICAS, Scene

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(400)]

SETS = {
    "one replica of two": (
        faults.kill_a_gateway,
        faults.kill_the_owning_rooms_replica,
        faults.stop_the_owning_rooms_replica,
        faults.stall_a_rooms_replica_past_its_lease,
        faults.delay_a_commit_past_its_lease,
    ),
    "what has no stand-in": (
        faults.kill_bots,
        faults.kill_boardgen,
        faults.kill_nats,
        faults.kill_redis_with_writes_in_flight,
        faults.make_redis_refuse_writes,
    ),
    "scaling and restarting": (
        faults.add_and_remove_replicas,
        faults.restart_every_replica_in_turn,
        faults.start_the_services_before_nats_and_redis,
    ),
}


async def race_through(stack, chosen):
    await asyncio.to_thread(stack.start)
    scene = Scene(stack, seed=1, rooms=3)
    async with scene.racing():
        for fault in chosen:
            await scene.inject(fault)
    return scene


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def runs(open_stack):
    with ExitStack() as stacks:

        def new_stack(**options):
            return stacks.enter_context(open_stack(local=True, start=False, **options))

        work = {name: race_through(new_stack(replicas=REPLICAS), SETS[name]) for name in SETS}
        work["moments"] = check_each_moment_is_taken_up_where_it_was_left(new_stack())
        tasks = {name: asyncio.create_task(each) for name, each in work.items()}
        yield tasks
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)


@pytest.mark.parametrize("name", SETS)
async def test_races_go_on_with_every_acknowledged_move_through_faults_of(runs, name):
    scene = await runs[name]
    assert scene.findings() == []
    assert scene.totals() == (0, 0)
    assert scene.ledger.races >= 3
    assert scene.ledger.acknowledged > 200


async def test_a_countdown_a_freeze_a_pause_and_a_grace_outlast_the_loss_of_everything(runs):
    await runs["moments"]
