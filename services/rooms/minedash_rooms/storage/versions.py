"""The envelope that every stored format shares: {"format": N, "data": ...}."""

from typing import Any

import orjson

from minedash.protocol.errors import RefusalError


def wrap(version: int, data: bytes) -> bytes:
    return b'{"format":%d,"data":%s}' % (version, data)


def unwrap(version: int, stored: bytes) -> Any:
    """The data, unless a newer release wrote it."""
    envelope = orjson.loads(stored)
    if envelope["format"] > version:
        raise RefusalError("newer_format")
    return envelope["data"]
