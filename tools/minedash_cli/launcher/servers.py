"""Private NATS and Redis servers: on loopback, at a free port, behind a random password."""

import json
import secrets
from pathlib import Path

from minedash_cli.launcher.network import LOOPBACK, answers, free_port
from minedash_cli.launcher.private_file import write_private
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.launcher.programs import find_program


class NatsServer(Process):
    def __init__(self, directory: Path, group: ProcessGroup) -> None:
        self.port, password = free_port(), secrets.token_hex(16)
        self.url = f"nats://minedash:{password}@{LOOPBACK}:{self.port}"
        self.config_path = directory / "nats.conf"
        write_private(
            self.config_path,
            f"listen: {LOOPBACK}:{self.port}",
            f'authorization {{ user: minedash, password: "{password}" }}',
        )
        command = [str(find_program("nats-server")), "--config", str(self.config_path)]
        # With a handful of clients, more threads would only spend their time waking each other.
        environment = {"GOMAXPROCS": "1"} | plain_environment()
        super().__init__("nats", command, environment, directory, group)

    def ready(self) -> bool:
        return answers(self.port, b"", b"INFO")


class RedisServer(Process):
    def __init__(self, directory: Path, group: ProcessGroup) -> None:
        self.port, self._password = free_port(), secrets.token_hex(16)
        self.url = f"redis://:{self._password}@{LOOPBACK}:{self.port}"
        self.config_path = directory / "redis.conf"
        self.data_path = directory / "redis"
        self.data_path.mkdir(mode=0o700, exist_ok=True)
        write_private(
            self.config_path,
            f"bind {LOOPBACK}",
            f"port {self.port}",
            f"requirepass {self._password}",
            f"dir {json.dumps(str(self.data_path), ensure_ascii=False)}",
            "appendonly yes",
            "appendfsync always",
            "maxmemory-policy noeviction",
            'save ""',
        )
        command = [find_program("redis-server"), self.config_path]
        super().__init__("redis", command, plain_environment(), directory, group)

    def ready(self) -> bool:
        return answers(self.port, f"AUTH {self._password}\r\nPING\r\n".encode(), b"+PONG")
