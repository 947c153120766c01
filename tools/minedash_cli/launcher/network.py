"""Ports and addresses on this machine."""

import atexit
import http.client
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from itertools import cycle, islice
from urllib.parse import urlsplit

from minedash_cli.launcher import LaunchError

LOOPBACK = "127.0.0.1"

# Below the range that outgoing connections use, so none takes a port while its owner restarts.
_PRIVATE_PORTS = range(15_000, 32_000)
_BLOCK_SIZE = 200
_LOOPBACKS_OF_WILDCARD = {"0.0.0.0": [LOOPBACK], "::": ["::1", LOOPBACK]}


def check_can_listen(host: str, port: int) -> None:
    """Raises OSError if a server could not, or if this machine would then reach another instead."""
    # macOS lets a server have a port on every address while another has it on loopback.
    for address in (host, *_LOOPBACKS_OF_WILDCARD.get(host, [])):
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
            probe.listen()


def free_port() -> int:
    """A port that is free on loopback, and that no launcher has lately handed out."""
    for port in islice(_own_block(), _BLOCK_SIZE):
        with suppress(OSError):
            check_can_listen(LOOPBACK, port)
            return port
    raise LaunchError("No port is free on loopback.")


@cache
def _own_block() -> Iterator[int]:
    """Ports for this process alone. Listening on the block's first tells other launchers so."""
    for first in _PRIVATE_PORTS[::_BLOCK_SIZE]:
        with suppress(OSError):
            atexit.register(socket.create_server((LOOPBACK, first)).close)
            return cycle(range(first + 1, first + _BLOCK_SIZE))
    raise LaunchError("No port is free on loopback.")


def http_url(host: str, port: int) -> str:
    """Where this machine reaches a server that listens on `host`."""
    host = _LOOPBACKS_OF_WILDCARD.get(host, [host])[0]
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
