"""What the server under test says of itself."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from minedash_cli.player.link import socket_url

_TIMEOUT_S = 3
_MOST_BYTES = 65_536


def public_address(url: str) -> str:
    """In full, and without any password, since a report gets passed around."""
    parts = urlsplit(socket_url(url))
    scheme = "https" if parts.scheme == "wss" else "http"
    return f"{scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.removesuffix('/ws')}"


def server_version(url: str) -> str | None:
    """Asked directly, as the players connect: through no proxy, and following no redirect."""
    parts = urlsplit(public_address(url))
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=_TIMEOUT_S)) as connection:
            connection.request("GET", f"{parts.path}/api/info")
            return str(json.loads(connection.getresponse().read(_MOST_BYTES))["version"])
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return None
