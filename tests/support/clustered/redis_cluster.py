"""A Redis Cluster on loopback: three primaries, each with a replica."""

import time
from itertools import combinations
from typing import NamedTuple

from minedash_cli.launcher.network import LOOPBACK, free_port
from tests.support.clustered.redis_node import ADMIN_PASSWORD
from tests.support.clustered.replicated_redis import NODE_SETTINGS, ReplicatedRedis, wait_for

PRIMARIES = 3
_SLOTS = 16384


class Member(NamedTuple):
    """A line of CLUSTER NODES."""

    id: str
    flags: frozenset[str]
    primary_id: str
    slots: tuple[str, ...]


class RedisCluster(ReplicatedRedis):
    def __init__(self, directory, *, tls=None, timeout_ms=1000):
        super().__init__(directory, 2 * PRIMARIES, tls=tls, timeout_ms=timeout_ms)
        self._bus_ports = {node: free_port() for node in self.nodes}
        self.url = self._url("cluster", self.nodes[:PRIMARIES])

    def primary_of(self, key):
        slot = self._slot_of(key)
        ranges = self.nodes[0].ask("CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def wait_for_promotion(self, replica, instead_of):
        others = [node for node in self.nodes if node is not instead_of]
        wait_for(
            lambda: all(_members(node)[replica.port].slots for node in others),
            f"{replica} to be promoted",
        )

    def replace(self, destroyed, primary):
        others = [node for node in self.nodes if node is not destroyed]
        old_id = _members(primary)[destroyed.port].id
        for node in others:
            node.ask("CLUSTER", "FORGET", old_id)
        self._start_empty([destroyed])
        for node in others:
            self._introduce(destroyed, node)
        self._replicate(destroyed, primary)

    def fail_over(self, primary):
        replica = self.replica_of(primary)
        replica.ask("CLUSTER", "FAILOVER")
        self.wait_for_promotion(replica, primary)

    def move_slot(self, key, target, taking_s):
        """Move the key's slot as redis-cli does, but key by key, so that it is long half moved."""
        slot, source = self._slot_of(key), self.primary_of(key)
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", _id(source))
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", _id(target))
        pause_s = taking_s / source.ask("CLUSTER", "COUNTKEYSINSLOT", slot)
        while names := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
            time.sleep(pause_s)
            source.ask("MIGRATE", LOOPBACK, target.port, *names, 0, 30_000, "AUTH", ADMIN_PASSWORD)
        for node in (target, source):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", _id(target))

    def _form(self):
        self._start_empty(self.nodes)
        primaries, replicas = self.nodes[:PRIMARIES], self.nodes[PRIMARIES:]
        for n, primary in enumerate(primaries):
            first, end = (_SLOTS * part // PRIMARIES for part in (n, n + 1))
            primary.ask("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
        # Replicas get the low ones: Valkey may ignore a node for good once its epoch goes down.
        for epoch, node in enumerate(replicas + primaries, 1):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for node, other in combinations(self.nodes, 2):
            self._introduce(node, other)
        for replica, primary in zip(replicas, primaries, strict=True):
            self._replicate(replica, primary)

    def _is_whole(self):
        view, *other_views = map(_members, self.nodes)
        if any(other != view for other in other_views) or len(view) != len(self.nodes):
            return False
        by_id = {view[node.port].id: node for node in self.nodes}
        replicas = [node for node in self.nodes if view[node.port].flags == {"slave"}]
        return (
            sum(member.flags == {"master"} for member in view.values()) == PRIMARIES
            and len(replicas) == PRIMARIES
            and all(node.follows(by_id[view[node.port].primary_id]) for node in replicas)
            and all("cluster_state:ok" in node.ask("CLUSTER", "INFO") for node in self.nodes)
        )

    def _start_empty(self, nodes):
        for node in nodes:
            node.start_empty(
                *NODE_SETTINGS,
                "cluster-enabled yes",
                f"cluster-port {self._bus_ports[node]}",
                f"cluster-node-timeout {self._timeout_ms}",
                # By default, every primary refuses everything while any one is down.
                "cluster-require-full-coverage no",
            )
        for node in nodes:
            wait_for(node.ready, f"{node} to start")

    def _introduce(self, node, other):
        node.ask("CLUSTER", "MEET", LOOPBACK, other.port, self._bus_ports[other])

    def _replicate(self, replica, primary):
        wait_for(
            lambda: replica.ask("CLUSTER", "REPLICATE", _id(primary)),
            f"{replica} to hear of {primary}",
        )

    def _slot_of(self, key):
        return self.nodes[0].ask("CLUSTER", "KEYSLOT", key)


def _id(node):
    return node.ask("CLUSTER", "MYID")


def _members(node):
    """The cluster as this node sees it, by port."""
    members = {}
    for line in node.ask("CLUSTER", "NODES").splitlines():
        name, address, flags, primary_id, _, _, _, _, *slots = line.split()
        port = int(address.partition("@")[0].rpartition(":")[2])
        members[port] = Member(
            name, frozenset(flags.split(",")) - {"myself"}, primary_id, (*slots,)
        )
    return members
