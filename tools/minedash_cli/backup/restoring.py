"""`minedash restore`: checks the whole file, and only then hands its entries to the server."""

import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from minedash.bus.backup import RESTORE_ENTRY, Fate, Restoring, Thing
from minedash.protocol.errors import RefusalError
from minedash_cli.admin.server import Server, run_on_server
from minedash_cli.backup.file import BadBackupError, check, entries
from minedash_cli.backup.words import things

_REPORTS: dict[Fate, str] = {
    "added": "Restored {}.",
    "replaced": "Overwrote {}.",
    "same": "Already there: {}.",
    "expired": "Expired since: {}.",
    "not_used": "Left out, since MINEDASH_SECRET is set: {}.",
    "kept": "Not restored, since the server has newer: {}. With --overwrite the backup's win.",
    "no_space": "Not restored, for lack of space: {}. Give Redis more memory, or raise "
    "MINEDASH_MAX_SHARES or MINEDASH_MAX_SHARE_BYTES, and run this again.",
}


def restore_from(path: Path | None, data_dir: Path | None, *, overwrite: bool) -> None:
    """With no path, from standard input."""
    if path is None and sys.stdin.isatty():
        raise SystemExit("Redirect the backup into this command. With compose, use `exec -T`.")
    name = path or "The input"
    try:
        with _rereadable(path) as file:
            header = check(file)
            print(f"A backup of {header.made_at:%Y-%m-%d %H:%M %Z}.", flush=True)
            fates = run_on_server(data_dir, lambda server: _restore(server, file, overwrite))
    except BadBackupError as error:
        raise SystemExit(f"{name} {error}. Nothing was changed.") from None
    except OSError as error:
        raise SystemExit(f"Cannot read {path or 'the input'}: {error.strerror}.") from None
    for fate, report in _REPORTS.items():
        if fate in fates:
            print(report.format(things(fates[fate])))
    if "no_space" in fates:
        raise SystemExit(1)


async def _restore(server: Server, file: IO[bytes], overwrite: bool) -> dict[Fate, Counter[Thing]]:
    fates: defaultdict[Fate, Counter[Thing]] = defaultdict(Counter)
    try:
        for entry in entries(file):
            for thing, fate, count in await server.ask(RESTORE_ENTRY, Restoring(entry, overwrite)):
                fates[fate][thing] += count
    except RefusalError:
        if fates:
            print("It stopped part of the way. Run it again to finish.", file=sys.stderr)
        raise
    return fates


@contextmanager
def _rereadable(path: Path | None) -> Iterator[IO[bytes]]:
    with path.open("rb") if path else sys.stdin.buffer as source:
        if source.seekable():
            yield source
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(source, copy)
                yield copy
