"""A whole Mine Dash system as processes on this machine."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

from minedash_cli.launcher import LaunchError
from minedash_cli.launcher.nats_address import remove_nats_address, write_nats_address
from minedash_cli.launcher.network import LOOPBACK, free_port, http_get
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.launcher.servers import NatsServer, RedisServer
from minedash_cli.launcher.service_process import SERVICES, ServiceProcess

READY_TIMEOUT_S = 60


class Stack:
    """`with Stack(directory) as stack:` starts it, waits until it is ready, and stops it.

    `replicas` counts each service's processes; one that is not named gets one. `settings` go to
    every service, `max_rooms` as MINEDASH_MAX_ROOMS. Unless they name `nats_url` or `redis_url`,
    the stack runs a private server. Gateways listen on loopback, at a free port, unless they
    name `host` or `port`. An `ops_port` is the first replica's, and the others count up from it.
    `environment` adds any other variables.
    """

    def __init__(
        self,
        directory: Path,
        *,
        replicas: Mapping[str, int] | None = None,
        settings: Mapping[str, object] | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.directory = directory.resolve()
        self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.group = ProcessGroup()
        self._settings = {"host": LOOPBACK, **(settings or {})}
        self._environment = plain_environment() | dict(environment or {})
        self._numbers: Counter[str] = Counter()
        self._replicas: list[ServiceProcess] = []
        self.nats: NatsServer | None = None
        self.redis: RedisServer | None = None
        if "nats_url" not in self._settings:
            self.nats = NatsServer(self.directory, self.group)
            self._settings["nats_url"] = self.nats.url
        if "redis_url" not in self._settings:
            self.redis = RedisServer(self.directory, self.group)
            self._settings["redis_url"] = self.redis.url
        self.nats_url = str(self._settings["nats_url"])
        self.redis_url = str(self._settings["redis_url"])
        for service, count in (dict.fromkeys(SERVICES, 1) | dict(replicas or {})).items():
            for _ in range(count):
                self._plan(service, {})

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        """The first gateway's address, with no slash at the end."""
        return self.replicas("gateway")[0].url

    @property
    def servers(self) -> list[Process]:
        return [server for server in (self.nats, self.redis) if server]

    @property
    def processes(self) -> list[Process]:
        return [*self.servers, *self._replicas]

    def replicas(self, service: str) -> list[ServiceProcess]:
        return [replica for replica in self._replicas if replica.service == service]

    def add(self, service: str, **settings: object) -> ServiceProcess:
        """Start one more replica, with any settings of its own. It is not ready yet."""
        replica = self._plan(service, settings)
        replica.start()
        return replica

    def remove(self, replica: ServiceProcess) -> None:
        replica.stop()
        self._replicas.remove(replica)

    def start(self) -> None:
        """Start whatever is not running, and wait until a race can be played."""
        ca_file = self._settings.get("nats_ca_file")
        write_nats_address(self.directory, self.nats_url, Path(str(ca_file)) if ca_file else None)
        for process in self.processes:
            process.start()
        self.wait_ready()

    def wait_ready(self, timeout_s: float = READY_TIMEOUT_S) -> None:
        deadline = time.monotonic() + timeout_s
        checks: list[tuple[Process, Callable[[], object]]] = [(p, p.ready) for p in self.processes]
        if self.replicas("rooms"):
            checks += [(gateway, _playable(gateway)) for gateway in self.replicas("gateway")]
        for process, check in checks:
            while not check():
                self._raise_if_any_ended()
                if time.monotonic() > deadline:
                    raise LaunchError(
                        f"{process.name} was not ready after {timeout_s:g} s. "
                        f"See {process.log_path}"
                    )
                time.sleep(0.03)

    def close(self) -> None:
        """Stop everything: the services first, while they can still hand over and commit."""
        remove_nats_address(self.directory)
        for tier in (self._replicas, self.servers):
            for process in tier:
                process.terminate()
            for process in tier:
                process.wait()
        self.group.close()

    def _plan(self, service: str, own_settings: Mapping[str, object]) -> ServiceProcess:
        settings = {"port": free_port(), **self._settings}
        if first_ops_port := int(str(settings.get("ops_port") or 0)):
            settings["ops_port"] = first_ops_port + self._numbers.total()
        settings |= own_settings
        if service != "rooms":
            del settings["redis_url"]
        variables = {f"MINEDASH_{name.upper()}": str(value) for name, value in settings.items()}
        self._numbers[service] += 1
        replica = ServiceProcess(
            service,
            self._numbers[service],
            self._environment | variables,
            self.directory,
            self.group,
        )
        self._replicas.append(replica)
        return replica

    def _raise_if_any_ended(self) -> None:
        for process in self.processes:
            if process.exit_code is not None:
                last_line = process.log().strip().rpartition("\n")[2]
                raise LaunchError(f"{process.name} stopped: {last_line} (see {process.log_path})")


def _playable(gateway: ServiceProcess) -> Callable[[], bool]:
    return lambda: http_get(f"{gateway.url}/readyz") is not None
