"""One redis-server on loopback, behind a password and perhaps TLS, and a way to give it orders."""

import shutil
from contextlib import suppress

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import Process, plain_environment
from minedash_cli.launcher.programs import find_program

ADMIN_PASSWORD = "for-tests-and-replicas"


class RedisNode(Process):
    def __init__(self, name, directory, group, tls, *, password=ADMIN_PASSWORD, options=()):
        self.port = free_port()
        self._home, self._tls, self._password = directory / name, tls, password
        command = [find_program("redis-server"), self._home / "redis.conf", *options]
        super().__init__(name, command, plain_environment(), directory, group)
        self._client = Redis(
            LOOPBACK,
            self.port,
            password=password,
            protocol=2,
            decode_responses=True,
            socket_timeout=30,
            retry=Retry(NoBackoff(), 0),
            **({"ssl": True, "ssl_ca_certs": str(tls.ca_file)} if tls else {}),
        )

    def start_empty(self, *settings):
        """Start with these lines of configuration, and nothing else on disk."""
        self.destroy()
        self._home.mkdir(parents=True)
        lines = [f"bind {LOOPBACK}", f'dir "{self._home}"', f'requirepass "{self._password}"']
        if tls := self._tls:
            lines += ["port 0", f"tls-port {self.port}", f'tls-ca-cert-file "{tls.ca_file}"']
            lines += [f'tls-cert-file "{tls.server_file}"', f'tls-key-file "{tls.server_file}"']
            lines += ["tls-auth-clients no", "tls-replication yes", "tls-cluster yes"]
        else:
            lines.append(f"port {self.port}")
        (self._home / "redis.conf").write_text("\n".join([*lines, *settings, ""]))
        self.start()

    def destroy(self):
        """kill -9, and delete the disk."""
        self.kill()
        self._client.close()
        if self._home.exists():
            # A child that it had forked may still be writing here.
            shutil.rmtree(self._home.rename(self._home.with_suffix(f".{self.pid}")), True)

    def ask(self, *command):
        return self._client.execute_command(*command)

    def ready(self):
        with suppress(RedisError):
            return self.ask("PING")
        return False

    def is_primary(self):
        return self.ask("ROLE")[0] == "master"

    def follows(self, primary):
        """Whether it is a replica that has caught up, as both ends see it."""
        state = self.ask("INFO", "replication")
        return (
            (state.get("master_port"), state.get("master_link_status")) == (primary.port, "up")
            and primary.is_primary()
            and any(int(port) == self.port for _, port, _ in primary.ask("ROLE")[2])
        )
