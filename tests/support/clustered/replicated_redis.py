"""What a Redis Cluster and a Sentinel group have in common: primaries with one replica each.

With one each, the replica that is promoted is always the one that answered WAIT.
"""

from abc import ABC, abstractmethod
from contextlib import contextmanager, suppress
from urllib.parse import quote, urlencode

from redis import RedisError

from minedash_cli.launcher.network import LOOPBACK
from minedash_cli.launcher.process import ProcessGroup
from tests.support.clustered.credentials import PASSWORD, USER
from tests.support.clustered.redis_node import ADMIN_PASSWORD, RedisNode
from tests.support.deployment.serving import wait_until

NODE_SETTINGS = (
    f"masterauth {ADMIN_PASSWORD}",
    f'user {USER} on ">{PASSWORD}" ~* &* +@all',
    "appendonly yes",
    "appendfsync always",
    "maxmemory-policy noeviction",
    'save ""',
    "repl-diskless-sync-delay 0",
)


def wait_for(condition, what):
    """Nodes that are starting or changing role refuse questions, and hang up."""

    def attempt():
        with suppress(RedisError):
            return condition()

    return wait_until(attempt, what)


class ReplicatedRedis(ABC):
    """`with` starts it and stops it. A primary silent for `timeout_ms` is taken for dead."""

    def __init__(self, directory, nodes, *, tls, timeout_ms):
        self._directory, self._tls, self._timeout_ms = directory, tls, timeout_ms
        self._group = ProcessGroup()
        self._processes = []
        self.nodes = [self._new_node(f"redis-{n}") for n in range(1, nodes + 1)]
        self._spare = self._new_node("redis-spare")

    def __enter__(self):
        try:
            self._form()
            self.mend()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
        self._group.close()

    @abstractmethod
    def primary_of(self, key):
        """The node that serves this key."""

    @abstractmethod
    def wait_for_promotion(self, replica, instead_of):
        """Wait until all but the old primary agree that the replica has taken over."""

    @abstractmethod
    def replace(self, destroyed, primary):
        """Bring a node back, empty, as the replica of the one that took over from it."""

    @abstractmethod
    def fail_over(self, primary):
        """Have its replica take over, as an operator does before maintenance."""

    @abstractmethod
    def _form(self):
        """Start every node, and give each its role."""

    @abstractmethod
    def _is_whole(self):
        """Whether any primary could now fail and be replaced."""

    def mend(self):
        """Start whatever is not running, and wait until every primary has its replica."""
        for node in self.nodes:
            node.start()
        wait_for(self._is_whole, "every primary to have a replica")

    def replica_of(self, primary):
        return wait_for(
            lambda: next((node for node in self.nodes if node.follows(primary)), None),
            f"a replica of {primary}",
        )

    @contextmanager
    def cut_off(self, replica):
        """Nothing is replicated to it meanwhile, though it still answers and can be promoted."""
        replica.ask("CONFIG", "SET", "masterauth", "wrong")
        replica.ask("CLIENT", "KILL", "TYPE", "master")
        yield
        replica.ask("CONFIG", "SET", "masterauth", ADMIN_PASSWORD)

    @contextmanager
    def spare_replica(self, primary):
        """One that answers WAIT while the usual one is away. It is never promoted."""
        following = f"replicaof {LOOPBACK} {primary.port}"
        self._spare.start_empty(*NODE_SETTINGS, following, "replica-priority 0")
        yield
        self._spare.destroy()

    def _new_node(self, name, **options):
        self._processes.append(RedisNode(name, self._directory, self._group, self._tls, **options))
        return self._processes[-1]

    def _url(self, kind, nodes, path="", **query):
        if self._tls:
            query["ssl_ca_certs"] = self._tls.ca_file
        scheme = f"{'rediss' if self._tls else 'redis'}+{kind}"
        addresses = ",".join(f"{LOOPBACK}:{node.port}" for node in nodes)
        url = f"{scheme}://{USER}:{quote(PASSWORD, safe='')}@{addresses}{path}"
        return f"{url}?{urlencode(query)}" if query else url
