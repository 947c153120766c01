"""Copying between a record and the object that it stands for, by the record's field names."""

from collections.abc import Mapping
from typing import Any, TypeVar

from minedash.protocol.server import Standing
from minedash_rooms.storage.records.schema import StoredStanding

T = TypeVar("T")


def dump(source: object, record: type, **given: object) -> Any:
    """None for None. Fields that are not plain values have to be `given`."""
    if source is None:
        return None
    return {
        name: given[name] if name in given else getattr(source, name)
        for name in record.__annotations__
    }


def load(kind: type[T], record: Mapping[str, object], **given: object) -> T:
    return kind(**{**record, **given})


def dump_standing(standing: Standing) -> dict[str, object]:
    values: Mapping[str, object] = standing
    return {name: values[name] for name in StoredStanding.__annotations__}
