"""The backup file: JSON lines under gzip, whose checksum tells of any damage.

The first line is a `Header`, each that follows is an entry, and the last is an `End`. Without that,
a backup that failed half-way would look whole.
"""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Literal

from pydantic import TypeAdapter, ValidationError

from minedash.bus.backup import Entry

FORMAT = 1

_LONGEST_LINE = 2**20
"""No entry is larger than a NATS message."""
_DAMAGED = "is damaged or cut off"
_NO_BACKUP = "is not a Mine Dash backup"


class BadBackupError(Exception):
    """Its text follows the file's name."""


@dataclass(frozen=True)
class _Versioned:
    minedash_backup: int


@dataclass(frozen=True)
class Header(_Versioned):
    release: str
    made_at: datetime


@dataclass(frozen=True)
class End:
    entries: int
    kind: Literal["end"] = "end"


_VERSIONED, _HEADER = TypeAdapter(_Versioned), TypeAdapter(Header)
_LINE: TypeAdapter[Entry | End] = TypeAdapter(Entry | End)


class BackupWriter:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        # What is stored is packed already, so a higher level would gain nothing.
        self._gzip = gzip.GzipFile("", "wb", compresslevel=1, fileobj=file)
        self._gzip.write(_HEADER.dump_json(header) + b"\n")
        self._entries = 0

    def add(self, entry: Entry) -> None:
        self._gzip.write(_LINE.dump_json(entry) + b"\n")
        self._entries += 1

    def finish(self) -> None:
        self._gzip.write(_LINE.dump_json(End(self._entries)) + b"\n")
        self._gzip.close()


def check(file: IO[bytes]) -> Header:
    """Reads all of it."""
    header = _header(next(_lines(file), b""))
    for _ in entries(file):
        pass
    return header


def entries(file: IO[bytes]) -> Iterator[Entry]:
    lines = _lines(file)
    _header(next(lines, b""))
    for count, line in enumerate(lines):
        try:
            entry = _LINE.validate_json(line)
        except ValidationError:
            break
        if not isinstance(entry, End):
            yield entry
        elif entry.entries == count and next(lines, None) is None:
            return
        else:
            break
    raise BadBackupError(_DAMAGED)


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    is_first = True
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as lines:
            while line := lines.readline(_LONGEST_LINE):
                yield line
                is_first = False
    except gzip.BadGzipFile:
        raise BadBackupError(_NO_BACKUP if is_first else _DAMAGED) from None
    except (EOFError, zlib.error):
        raise BadBackupError(_DAMAGED) from None


def _header(line: bytes) -> Header:
    try:
        if _VERSIONED.validate_json(line).minedash_backup > FORMAT:
            raise BadBackupError("was made by a newer version of Mine Dash than this one")
        return _HEADER.validate_json(line)
    except ValidationError:
        raise BadBackupError(_NO_BACKUP) from None
