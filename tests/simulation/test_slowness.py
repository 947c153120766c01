"""What is merely slow must not be taken for dead, and one node's trouble must stay its own."""

from collections import Counter
from random import Random

import pytest

from minedash.bus.subjects import SHARD_COUNT
from tests.simulation.fakes.store import NODES
from tests.simulation.fakes.virtual_time import Process, Scheduler
from tests.simulation.party import Party
from tests.simulation.servers import RoomsServer, Servers


@pytest.fixture
def servers():
    servers = Servers(Scheduler(), Random(1))
    clients = Process(servers.scheduler)
    party = servers.party = Party(servers, Counter())
    clients.create_task(party.keep_hosting())
    clients.create_task(party.keep_moving())
    servers.scheduler.run_for(5)
    yield servers
    for process in (clients, *(server.process for server in servers.running)):
        process.crash()
    servers.scheduler.run_for(0)


def plays_on(servers):
    since = servers.scheduler.now
    for _ in range(60):
        servers.scheduler.run_for(1)
        if servers.party.has_played_since(since):
            return True
    return False


def test_a_slow_disk_makes_play_slow_and_moves_no_shard(servers):
    servers.database.slowness_s = 0.7
    servers.scheduler.run_for(15)
    epochs = servers.database.epochs()
    servers.scheduler.run_for(30)
    assert plays_on(servers)
    assert servers.database.epochs() == epochs


def test_the_only_replica_keeps_its_shards_through_a_stall(servers):
    only, *others = servers.of(RoomsServer)
    for other in others:
        other.crash()
    servers.scheduler.run_for(5)
    epochs = servers.database.epochs()
    only.process.stall(2.5)
    servers.scheduler.run_for(2.5)
    assert plays_on(servers)
    assert servers.database.epochs() == epochs


def test_a_node_that_hangs_costs_the_other_nodes_shards_nothing(servers):
    before = servers.database.epochs()
    servers.database.hung_node = "node 0"
    servers.scheduler.run_for(10)
    servers.database.hung_node = None
    servers.scheduler.run_for(10)
    after = servers.database.epochs()
    kept = [shard for shard in range(SHARD_COUNT) if after[shard] == before[shard]]
    assert kept == [shard for shard in range(SHARD_COUNT) if shard % NODES]
    assert plays_on(servers)
