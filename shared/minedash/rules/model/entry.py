"""A run's place in a table of results: the day's, or a shared race's."""

from dataclasses import dataclass
from hashlib import sha256

from minedash.protocol.terms import Animal


def run_id(table: str, key: str | None) -> str | None:
    """All that is kept of a key. It differs from table to table, so it cannot follow a player."""
    return sha256(f"{table} {key}".encode()).hexdigest()[:16] if key else None


@dataclass(frozen=True, slots=True)
class TableEntry:
    """It has either a `day` or a `share`."""

    day: str | None
    share: str | None
    run: str | None
    """None if the run does not count."""
    show_name: bool


@dataclass(frozen=True, slots=True)
class RunResult:
    name: str | None
    animal: Animal | None
    time_ms: int | None
    percent: int
    hits: int
    hinted: bool
    unlisted: bool = False
    """An operator has taken its name away, and it can have no other."""


@dataclass(frozen=True, slots=True)
class Posting:
    """A result on its way to its table. The room stores it with the move that ended the race."""

    entry: TableEntry
    result: RunResult
