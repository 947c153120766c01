"""The bulky parts of records, compressed. They stay text, which JSON and Lua can carry."""

import zlib
from binascii import a2b_base64, b2a_base64
from typing import Any

import orjson

from minedash.protocol.errors import RefusalError
from minedash.rules.model.log import ROW, MoveLog

# Higher levels save a few percent, and take several times as long.
_LEVEL = 2


def to_text(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def pack_json(value: object) -> str:
    return to_text(zlib.compress(orjson.dumps(value), _LEVEL))


def unpack_json(packed: str) -> Any:
    return orjson.loads(zlib.decompress(a2b_base64(packed)))


def pack_rows(rows: bytes) -> str:
    """Every row's first byte, then every second byte, and so on: most of those runs never vary."""
    columns = b"".join(rows[offset :: ROW.size] for offset in range(ROW.size))
    return to_text(zlib.compress(columns, _LEVEL)) if rows else ""


def unpack_log(packed: str, recent: str = "") -> MoveLog:
    """The rows from `pack_rows`, followed by those from `to_text`."""
    columns = zlib.decompress(a2b_base64(packed)) if packed else b""
    rows, count = bytearray(len(columns)), len(columns) // ROW.size
    for offset in range(ROW.size):
        rows[offset :: ROW.size] = columns[offset * count : (offset + 1) * count]
    log = MoveLog(bytes(rows) + a2b_base64(recent))
    if log.has_unknown_actions():
        raise RefusalError("newer_format")
    return log
