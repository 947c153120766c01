"""Races on Redis Cluster and on Sentinel, over TLS and behind passwords, with three NATS servers.

`make chaos ARGS="--on cluster"` has the other faults, and times them.
"""

import pytest

from minedash_cli.launcher.service_process import SERVICES
from tests.chaos import clustered_faults as faults
from tests.chaos.clustered_scene import ClusteredScene
from tests.support.clustered.credentials import Certificates
from tests.support.clustered.nats_cluster import NatsCluster
from tests.support.clustered.redis_cluster import RedisCluster
from tests.support.clustered.sentinel_group import SentinelGroup
from tests.support.deployment.serving import wait_until

FAULTS = {
    RedisCluster: (faults.move_a_slot, faults.destroy_a_primary_ahead_of_its_replica),
    SentinelGroup: (faults.kill_one_nats_server, faults.destroy_a_primary_ahead_of_its_replica),
}
# Long enough that a busy machine does not cause failovers of its own.
TIMEOUT_MS = 2000


@pytest.fixture(scope="module", params=FAULTS, ids=["cluster", "sentinel"])
def servers(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("servers")
    with (
        NatsCluster(directory) as nats,
        request.param(directory, tls=Certificates(directory), timeout_ms=TIMEOUT_MS) as redis,
    ):
        yield nats, redis


def assert_no_password_in_logs(stack):
    for process in stack.processes:
        assert "p@ss" not in process.log()
        assert "p%40ss" not in process.log()


async def test_no_acknowledged_move_is_lost_with_a_primary_and_its_disk(make_stack, servers):
    nats, redis = servers
    settings = {"nats_url": nats.url, "redis_url": redis.url, "redis_replicas": 1}
    stack = make_stack(local=True, settings=settings)
    scene = ClusteredScene(stack, seed=1, tables=2, redis=redis, nats=nats)
    async with scene.racing():
        for fault in FAULTS[type(redis)]:
            await scene.strike(fault)
    assert scene.findings() == []
    assert scene.totals() == (0, 0)
    assert scene.ledger.races >= 2
    assert scene.ledger.acknowledged > 0
    assert_no_password_in_logs(stack)


def test_a_wrong_password_or_an_unknown_certificate_is_logged_and_never_ready(make_stack, servers):
    nats, redis = servers
    spoilt = {
        "password": redis.url.replace("%3F@", "@"),
        "certificate": redis.url.partition("ssl_ca_certs")[0].rstrip("?&"),
    }
    stack = make_stack(
        local=True,
        start=False,
        replicas=dict.fromkeys(SERVICES, 0),
        settings={"nats_url": nats.url, "redis_url": redis.url},
    )
    replicas = {reason: stack.add("rooms", redis_url=url) for reason, url in spoilt.items()}
    for reason, rooms in replicas.items():
        wait_until(lambda r=reason: r in replicas[r].log().lower(), f"the log to name the {reason}")
        assert not rooms.ready()
    assert_no_password_in_logs(stack)
