"""Mends the append-only file of the private Redis, whose end a power cut can leave torn.

Redis copes with a file that is cut short, but not with one that ends in zeros or rubbish. Its own
redis-check-aof is not among the programs that the launcher fetches, and cuts off whatever follows
a fault, however much that is.
"""

import os
import re
import shlex
import shutil
import time
from pathlib import Path

from minedash_cli.launcher import LaunchError

_ARRAY = re.compile(rb"\*(\d{1,9})\r\n")
_STRING = re.compile(rb"\$(\d{1,10})\r\n")
_MULTI, _EXEC = b"*1\r\n$5\r\nmulti\r\n", b"*1\r\n$4\r\nexec\r\n"


def mend_torn_end(data_path: Path) -> str | None:
    """Cut off a last write that was never finished, and so never acknowledged. Says what it did."""
    file = _latest_file(data_path)
    if file is None or _ends_cleanly(file):
        return None
    data = file.read_bytes()
    whole, readable = _measure(data)
    if any(_command_end(data, start.start()) for start in _ARRAY.finditer(data, readable + 1)):
        return None  # Writes follow the damage. Whether to give those up is for a person to say.
    copy = _unused_name(data_path)
    try:
        shutil.copyfile(file, copy)
        with copy.open("rb") as written:
            os.fsync(written.fileno())
        os.truncate(file, whole)
    except OSError as error:
        raise LaunchError(f"Cannot mend {file}: {error.strerror}.") from error
    return (
        f"Redis's file had a torn end, as after a power cut. Its last {len(data) - whole:,} bytes "
        f"were cut off. The file as it was is kept in {copy}"
    )


def advice_on_damage(data_path: Path) -> str:
    """For a Redis that could not read its files. It ends in a command that a shell can run."""
    spare = shlex.quote(str(_unused_name(data_path)))
    if file := _latest_file(data_path):
        data = file.read_bytes()
        whole, readable = _measure(data)
        if readable < len(data):
            path = shlex.quote(str(file))
            return (
                f"To keep a copy of the damaged file, and give up the last "
                f"{len(data) - whole:,} of its {len(data):,} bytes, run: "
                f"cp {path} {spare} && dd if=/dev/null of={path} bs=1 seek={whole}"
            )
    return (
        "Mend that, or restore a backup. Or, to set the data aside and start with no "
        f"rooms, shared races or key to saved games, run: mv {shlex.quote(str(data_path))} {spare}"
    )


def _latest_file(data_path: Path) -> Path | None:
    """The one that Redis appends to. The others were whole and on disk before it was begun."""
    files = data_path.glob("appendonlydir/appendonly.aof.[0-9]*.incr.aof")
    return max(files, key=lambda file: int(file.name.split(".")[2]), default=None)


def _ends_cleanly(file: Path) -> bool:
    with file.open("rb") as opened:
        opened.seek(max(file.stat().st_size - 2, 0))
        return opened.read() in (b"", b"\r\n")


def _unused_name(data_path: Path) -> Path:
    return data_path.with_name(f"redis-damaged-{time.time_ns() // 1_000_000}")


def _measure(data: bytes) -> tuple[int, int]:
    """Where the last whole transaction ends, and where the last readable command does."""
    whole = position = 0
    in_transaction = False
    while end := _command_end(data, position):
        if end - position <= len(_MULTI):
            command = data[position:end].lower()
            in_transaction = command == _MULTI or (in_transaction and command != _EXEC)
        position = end
        if not in_transaction:
            whole = end
    return whole, position


def _command_end(data: bytes, start: int) -> int | None:
    if not (array := _ARRAY.match(data, start)):
        return None
    position = array.end()
    for _ in range(int(array[1])):
        if not (string := _STRING.match(data, position)):
            return None
        position = string.end() + int(string[1]) + 2
        if data[position - 2 : position] != b"\r\n":
            return None
    return position
