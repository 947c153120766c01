"""Ports and addresses on this machine."""

import http.client
import random
import socket
from contextlib import closing
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"

# Below the range that outgoing connections use, so none takes a port while its owner restarts.
_PRIVATE_PORTS = range(15_000, 32_000)
_unused_ports: list[int] = []


def check_can_listen(host: str, port: int) -> None:
    """Raises OSError if a server could not."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        probe.listen()


def free_port() -> int:
    """A port that is free on loopback, and that this process has not lately handed out."""
    while True:
        if not _unused_ports:
            _unused_ports.extend(random.SystemRandom().sample(_PRIVATE_PORTS, 2000))
        port = _unused_ports.pop()
        try:
            check_can_listen(LOOPBACK, port)
        except OSError:
            continue
        return port


def http_url(host: str, port: int) -> str:
    """Where this machine reaches a server that listens on `host`."""
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def http_get(url: str) -> str | None:
    """The body, if the answer is a 200. Unlike urllib, this never goes through a proxy."""
    parts = urlsplit(url)
    try:
        with closing(http.client.HTTPConnection(parts.netloc, timeout=2)) as connection:
            connection.request("GET", parts.path)
            response = connection.getresponse()
            return response.read().decode() if response.status == 200 else None
    except (OSError, http.client.HTTPException):
        return None


def answers(port: int, question: bytes, expected: bytes) -> bool:
    try:
        with socket.create_connection((LOOPBACK, port), timeout=2) as connection:
            connection.sendall(question)
            return expected in connection.recv(4096)
    except OSError:
        return False
