"""A primary, its replica and three sentinels, on loopback."""

from minedash_cli.launcher.network import LOOPBACK
from tests.support.clustered.credentials import SENTINEL_PASSWORD
from tests.support.clustered.redis_node import ADMIN_PASSWORD
from tests.support.clustered.replicated_redis import NODE_SETTINGS, ReplicatedRedis, wait_for

_NAME = "minedash"
# Sentinels take many seconds to learn of a change, and stand still for 30 s if starved of CPU.
_HURRY = ("info-period", 500, "publish-period", 200, "ask-period", 200, "tilt-period", 1000)


class SentinelGroup(ReplicatedRedis):
    def __init__(self, directory, *, tls=None, timeout_ms=1000):
        super().__init__(directory, 2, tls=tls, timeout_ms=timeout_ms)
        self.sentinels = [
            self._new_node(f"sentinel-{n}", password=SENTINEL_PASSWORD, options=["--sentinel"])
            for n in (1, 2, 3)
        ]
        self.url = self._url(
            "sentinel", self.sentinels, f"/{_NAME}", sentinel_password=SENTINEL_PASSWORD
        )

    def primary_of(self, key):
        return wait_for(self._agreed_primary, "the sentinels to agree")

    def wait_for_promotion(self, replica, instead_of):
        wait_for(lambda: self._agreed_primary() is replica, f"{replica} to be promoted")

    def replace(self, destroyed, primary):
        destroyed.start_empty(*NODE_SETTINGS, f"replicaof {LOOPBACK} {primary.port}")

    def fail_over(self, primary):
        replica = self.replica_of(primary)
        wait_for(lambda: self.sentinels[0].ask("SENTINEL", "FAILOVER", _NAME), "a failover")
        self.wait_for_promotion(replica, primary)

    def _form(self):
        primary, replica = self.nodes
        primary.start_empty(*NODE_SETTINGS)
        wait_for(primary.ready, f"{primary} to start")
        self.replace(replica, primary)
        for sentinel in self.sentinels:
            sentinel.start_empty(
                f"sentinel monitor {_NAME} {LOOPBACK} {primary.port} 2",
                f"sentinel auth-pass {_NAME} {ADMIN_PASSWORD}",
                f"sentinel down-after-milliseconds {_NAME} {self._timeout_ms}",
                f"sentinel failover-timeout {_NAME} {3 * self._timeout_ms}",
            )
        for sentinel in self.sentinels:
            wait_for(sentinel.ready, f"{sentinel} to start")
            sentinel.ask("SENTINEL", "DEBUG", *_HURRY)

    def _is_whole(self):
        if not (primary := self._agreed_primary()):
            return False
        (replica,) = (node for node in self.nodes if node is not primary)
        return replica.follows(primary) and all(
            self._could_promote(sentinel, replica) for sentinel in self.sentinels
        )

    def _agreed_primary(self):
        ports = {int(_fields(s.ask("SENTINEL", "MASTER", _NAME))["port"]) for s in self.sentinels}
        return next((node for node in self.nodes if ports == {node.port}), None)

    def _could_promote(self, sentinel, replica):
        primary = _fields(sentinel.ask("SENTINEL", "MASTER", _NAME))
        replicas = map(_fields, sentinel.ask("SENTINEL", "REPLICAS", _NAME))
        wanted = {"port": str(replica.port), "flags": "slave", "master-link-status": "ok"}
        return (
            primary["flags"] == "master"
            and int(primary["num-other-sentinels"]) == len(self.sentinels) - 1
            and any(wanted.items() <= each.items() for each in replicas)
        )


def _fields(reply):
    return dict(zip(reply[::2], reply[1::2], strict=True))
