"""The compose file as Compose reads it, and its containers as plain processes."""

import re
import shlex
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import yaml

from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import Process, plain_environment
from minedash_cli.launcher.programs import find_program
from tests.support.programs import find_compose
from tests.support.stack_servers import ROOT


@cache
def compose_config(dotenv=""):
    """What `docker-compose config` makes of the file, beside a .env with this text.

    Every profile is on, since Compose 1 shows them all whatever is asked.
    """
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(dotenv)
        file.flush()
        options = ["-f", "docker-compose.yml", "--env-file", file.name, "--profile", "monitoring"]
        command = [*find_compose(), *options, "config"]
        text = subprocess.check_output(command, cwd=ROOT, env=plain_environment(), text=True)
    return yaml.safe_load(text)


def published_ports(service):
    """Each as (address, port outside, port inside, protocol). No address means every one."""
    return [_published(port) for port in service.get("ports", [])]


def _published(port):
    # Compose 1 writes a port that has an address as a string.
    if isinstance(port, str):
        address, outside, inside, protocol = re.split("[:/]", port)
        return address, int(outside), int(inside), protocol
    return port.get("host_ip"), int(port["published"]), port["target"], port.get("protocol", "tcp")


def dockerfile_of(service):
    """The instructions that build a service's image, as words: its stage, and those it uses."""
    text = (Path(service["build"]["context"]) / "Dockerfile").read_text()
    stages = {}
    for words in (shlex.split(line, comments=True) for line in text.splitlines()):
        if words[:1] == ["FROM"]:
            stage = stages[words[3] if "AS" in words else None] = []
        if words:
            stage.append(words)
    last = stages[service["build"].get("target")]
    used = [word.removeprefix("--from=") for words in last for word in words if "--from=" in word]
    return [words for name in used for words in stages[name]] + last


class Container(Process):
    """A service's exact command, environment and health check, but for where things are.

    Every address becomes loopback, every port a free one, and /data a scratch directory.
    """

    def __init__(self, name, service, network, directory, group):
        self._network, self._directory = network, directory
        self._own_ports = {"8080": free_port(), "9100": free_port(), "8222": free_port()}
        self.url = f"http://{LOOPBACK}:{self._own_ports['8080']}"
        self.ops_url = f"http://{LOOPBACK}:{self._own_ports['9100']}"
        variables = {
            key: self._move(str(value))
            for key, value in service.get("environment", {}).items()
            if value is not None
        }
        kind, *check = service["healthcheck"]["test"]
        assert kind == "CMD"
        self.health_check = self._command(check)
        command = self._command(service["command"])
        super().__init__(name, command, plain_environment() | variables, directory, group)

    def ready(self):
        check = subprocess.run(self.health_check, env=self.environment, capture_output=True)
        return check.returncode == 0

    def _command(self, words):
        program, *arguments = words
        if program == "minedash":
            path = Path(sys.executable).with_name(program)
        else:
            path = find_program(program, "redis-tools" if program == "redis-cli" else None)
        return [path, *map(self._move, arguments)]

    def _move(self, text):
        ports = self._network | self._own_ports
        text = re.sub(r"//(nats|redis):", f"//{LOOPBACK}:", text)
        text = re.sub(r"\b\d{4}\b", lambda port: str(ports.get(port[0], port[0])), text)
        return {"0.0.0.0": LOOPBACK, "/data": str(self._directory)}.get(text, text)


def new_network():
    """The ports at which containers find each other."""
    return {"4222": free_port(), "6379": free_port()}
