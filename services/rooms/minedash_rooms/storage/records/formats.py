"""What every stored format shares: an envelope, `{"format": N, "data": ...}`, and its upgrades."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from minedash.protocol.errors import RefusalError

T = TypeVar("T")

Upgrade = Callable[[Any], Any]
"""Takes parsed JSON to the next version. It must pass on any field that it does not know."""

_SIGNS_OF_A_NEWER_RELEASE = ("extra_forbidden", "literal_error", "too_long")


class StoredFormat(Generic[T]):
    def __init__(self, record: type[T], upgrades: Sequence[Upgrade]) -> None:
        """The first upgrade starts from version 1, and the last one gives `record`."""
        self.version = len(upgrades) + 1
        self._record = TypeAdapter(record)
        self._upgrades = upgrades

    def wrap(self, data: object) -> bytes:
        return orjson.dumps({"format": self.version, "data": data})

    def read(self, stored: bytes) -> T:
        return self.upgrade(*unwrap(stored))

    def upgrade(self, version: int, data: Any) -> T:
        """Raises `newer_format` if using the data would mean losing some of it."""
        if version > self.version:
            raise RefusalError("newer_format")
        for upgrade in self._upgrades[version - 1 :]:
            data = upgrade(data)
        return validate(self._record, data)


def validate(record: TypeAdapter[T], data: Any) -> T:
    try:
        return record.validate_python(data, extra="forbid")
    except ValidationError as error:
        if any(each["type"] in _SIGNS_OF_A_NEWER_RELEASE for each in error.errors()):
            raise RefusalError("newer_format") from None
        raise


def unwrap(stored: bytes) -> tuple[int, Any]:
    envelope = orjson.loads(stored)
    if envelope.keys() > {"format", "data"}:
        raise RefusalError("newer_format")
    return envelope["format"], envelope["data"]
