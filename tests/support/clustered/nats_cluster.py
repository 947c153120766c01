"""Three NATS servers on loopback, each with a route to the others."""

import json
from urllib.parse import quote

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get, http_url
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.launcher.programs import find_program
from tests.support.clustered.credentials import PASSWORD, USER
from tests.support.deployment.serving import wait_until

_SERVERS = 3


class NatsNode(Process):
    def __init__(self, name, route, routes, directory, group):
        port, self._monitor_port = free_port(), free_port()
        self.url = f"nats://{USER}:{quote(PASSWORD, safe='')}@{LOOPBACK}:{port}"
        command = [
            *(find_program("nats-server"), "--addr", LOOPBACK, "--port", str(port)),
            *("--user", USER, "--pass", PASSWORD, "--http_port", str(self._monitor_port)),
            *("--cluster_name", "minedash", "--cluster", route, "--routes", ",".join(routes)),
        ]
        super().__init__(name, command, {"GOMAXPROCS": "1"} | plain_environment(), directory, group)

    def ready(self):
        routes = self._report("routez").get("routes") or ()
        return len({route["remote_id"] for route in routes}) == _SERVERS - 1

    def has_clients(self):
        return bool(self._report("connz").get("connections"))

    def _report(self, name):
        return json.loads(http_get(f"{http_url(LOOPBACK, self._monitor_port)}/{name}") or "{}")


class NatsCluster:
    """`with` starts it and stops it."""

    def __init__(self, directory):
        self._group = ProcessGroup()
        routes = [
            f"nats://routes:between-servers@{LOOPBACK}:{free_port()}" for _ in range(_SERVERS)
        ]
        self.nodes = [
            NatsNode(f"nats-{n}", route, routes, directory, self._group)
            for n, route in enumerate(routes, 1)
        ]
        self.url = ",".join(node.url for node in self.nodes)

    def __enter__(self):
        try:
            self.mend()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()
        self._group.close()

    def mend(self):
        """Start whatever is not running, and wait until every server reaches the others."""
        for node in self.nodes:
            node.start()
        wait_until(lambda: all(node.ready() for node in self.nodes), "NATS to form a cluster")
