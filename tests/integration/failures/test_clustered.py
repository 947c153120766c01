"""Races on Redis Cluster and on Sentinel, over TLS and behind passwords, with three NATS servers.

Most of a failover is waiting, so the two runs go side by side. `make chaos` has the other faults.
"""

import asyncio
from contextlib import ExitStack

import pytest
import pytest_asyncio

from minedash_cli.launcher.service_process import SERVICES
from tests.chaos import clustered_faults as faults
from tests.chaos.clustered_scene import ClusteredScene
from tests.support import tables
from tests.support.clustered.credentials import USER, Certificates
from tests.support.clustered.nats_cluster import NatsCluster
from tests.support.clustered.redis_cluster import RedisCluster
from tests.support.clustered.sentinel_group import SentinelGroup

pytestmark = pytest.mark.asyncio(loop_scope="module")

RUNS = {
    "cluster": (RedisCluster, faults.move_a_slot),
    "sentinel": (SentinelGroup, faults.kill_one_nats_server),
}
# Long enough that a busy machine does not cause failovers of its own.
TIMEOUT_MS = 2000


async def race_through(scene, fault):
    await asyncio.to_thread(scene.stack.start)
    async with scene.racing():
        await scene.inject(fault)
        await scene.inject(faults.destroy_a_primary_ahead_of_its_replica)
    return scene


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def runs(open_stack, tmp_path_factory):
    with ExitStack() as running:
        tasks = {}
        for name, (kind, fault) in RUNS.items():
            directory = tmp_path_factory.mktemp(name)
            nats = running.enter_context(NatsCluster(directory))
            tls = Certificates(directory)
            redis = running.enter_context(kind(directory, tls=tls, timeout_ms=TIMEOUT_MS))
            settings = {"nats_url": nats.url, "redis_url": redis.url, "redis_replicas": 1}
            stack = running.enter_context(open_stack(local=True, start=False, settings=settings))
            scene = ClusteredScene(stack, seed=1, rooms=2, redis=redis, nats=nats)
            tasks[name] = asyncio.create_task(race_through(scene, fault))
        yield tasks
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)


def assert_no_password_in_logs(stack):
    for process in stack.processes:
        assert "p@ss" not in process.log()
        assert "p%40ss" not in process.log()


@pytest.mark.parametrize("name", RUNS)
async def test_no_acknowledged_move_is_lost_with_a_primary_and_its_disk(runs, name):
    scene = await runs[name]
    assert scene.findings() == []
    assert scene.totals() == (0, 0)
    assert scene.ledger.races >= 2
    assert scene.ledger.acknowledged > 0
    assert_no_password_in_logs(scene.stack)


async def test_a_cluster_has_one_board_a_day_and_lists_a_clear_once_through_kills(runs):
    scene = await runs["cluster"]
    scene.stack.add("rooms")
    await asyncio.to_thread(scene.stack.wait_ready)
    await tables.assert_replicas_agree_on_the_board(scene.stack)
    await tables.assert_a_clear_survives_kills(
        scene.stack, lambda key, *command: scene.redis.primary_of(key).ask(*command), USER
    )


@pytest.mark.parametrize("name", RUNS)
async def test_a_wrong_password_or_an_unknown_certificate_is_logged_and_never_ready(
    runs, make_stack, name
):
    scene = await runs[name]
    url = scene.redis.url
    spoilt = {
        "invalid username-password": url.replace("%3F@", "@"),
        "certificate verify failed": url.partition("ssl_ca_certs")[0].rstrip("?&"),
    }
    settings = {"nats_url": scene.nats.url, "redis_url": url}
    stack = make_stack(local=True, replicas=dict.fromkeys(SERVICES, 0), settings=settings)
    replicas = {reason: stack.add("rooms", redis_url=each) for reason, each in spoilt.items()}
    await scene.until(
        lambda: all(reason in rooms.log().lower() for reason, rooms in replicas.items()),
        "each log to give its reason",
    )
    assert not any(rooms.ready() for rooms in replicas.values())
    assert_no_password_in_logs(stack)
