"""The envelope that every stored format shares: {"format": N, "data": ...}."""

from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from minedash.protocol.errors import RefusalError

T = TypeVar("T")


def wrap(version: int, data: bytes) -> bytes:
    return b'{"format":%d,"data":%s}' % (version, data)


def unwrap(version: int, stored: bytes) -> Any:
    """The data, unless a newer release wrote it."""
    envelope = orjson.loads(stored)
    if envelope["format"] > version:
        raise RefusalError("newer_format")
    return envelope["data"]


def read(version: int, stored: bytes, shape: TypeAdapter[T]) -> T:
    """For what a server of ours wrote whole: if it does not fit, it has a value added since."""
    try:
        return shape.validate_python(unwrap(version, stored))
    except ValidationError:
        raise RefusalError("newer_format") from None
