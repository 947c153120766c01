"""`minedash backup`: asks the rooms service for every part, and writes the file."""

import os
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from minedash import __version__
from minedash.bus.backup import READ_PART, DaysRuns, Part, Share, Thing
from minedash_cli.admin.server import Server, run_on_server
from minedash_cli.backup.file import FORMAT, BackupWriter, Header
from minedash_cli.backup.words import things


def back_up(path: Path | None, data_dir: Path | None) -> None:
    """With no path, to standard output."""
    if path is None and sys.stdout.isatty():
        raise SystemExit(
            "A backup is not for a terminal. Redirect it; with compose, use `exec -T`."
        )
    try:
        with _whole_or_not_at_all(path) as file:
            counts = run_on_server(data_dir, lambda server: _write(server, file))
    except OSError as error:
        raise SystemExit(f"Cannot write {path or 'the backup'}: {error.strerror}.") from None
    print(f"Backed up {things(counts) or 'nothing: there was nothing to keep'}.", file=sys.stderr)
    if not counts["save_key"]:
        print("Saved games need MINEDASH_SECRET too, which is not in it.", file=sys.stderr)


async def _write(server: Server, file: IO[bytes]) -> Counter[Thing]:
    # Asked first, so that a server which does not answer leaves no start of a file in a pipe.
    made_at, page = datetime.now(UTC), await server.ask(READ_PART, Part())
    writer = BackupWriter(file, Header(FORMAT, __version__, made_at.replace(microsecond=0)))
    counts: Counter[Thing] = Counter()
    seen: set[Part] = set()
    waiting: deque[Part] = deque()
    while True:
        for entry in page.entries:
            writer.add(entry)
            if not isinstance(entry, DaysRuns):
                counts[entry.kind] += 1
            if isinstance(entry, Share | DaysRuns):
                counts["result"] += len(entry.runs)
        # A scan may name something twice.
        waiting += (part for part in page.further if part not in seen)
        seen.update(page.further)
        if not waiting:
            writer.finish()
            return counts
        page = await server.ask(READ_PART, waiting.popleft())


@contextmanager
def _whole_or_not_at_all(path: Path | None) -> Iterator[IO[bytes]]:
    """A backup that fails must not cost the one before it. The file is its owner's alone."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as pipe_or_device:
            yield pipe_or_device
    else:
        path = path.resolve()
        descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
