"""The entries of a backup, and how they are read from and given back to the rooms service.

The entries are the backup file's format too: to change one is to make a new version of it. What
they carry as text is a stored record, in an envelope with a version of its own.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from minedash.bus import subjects
from minedash.bus.calls import Call

# These go into the names of keys.
_ShareId = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
_Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
_Record = Annotated[str, Field(pattern=r"^\{")]


@dataclass(frozen=True)
class SaveKey:
    """It opens the games that players' devices have saved."""

    key: str
    kind: Literal["save_key"] = "save_key"


@dataclass(frozen=True)
class Run:
    run: str
    result: _Record
    order: int | None
    """Its score in the table's order. None if it has no place."""
    replay: _Record | None = None


@dataclass(frozen=True)
class Share:
    share: _ShareId
    expires_at: int
    """Unix time, in seconds."""
    race: _Record | None
    """None if an operator has taken it down."""
    runs: list[Run]
    kind: Literal["share"] = "share"


@dataclass(frozen=True)
class DaysBoard:
    day: _Day
    expires_at: int
    board: _Record
    kind: Literal["days_board"] = "days_board"


@dataclass(frozen=True)
class DaysRuns:
    """They follow their `DaysBoard`."""

    day: _Day
    board: _Record
    """A time counts only on the board that it was set on."""
    runs: list[Run]
    kind: Literal["days_runs"] = "days_runs"


Entry = Annotated[SaveKey | Share | DaysBoard | DaysRuns, Field(discriminator="kind")]


@dataclass(frozen=True)
class Part:
    """As much of the data as fits in one answer. A backup begins with `Part()`."""

    kind: Literal["start", "shares", "share", "day", "days_runs", "replay"] = "start"
    name: str = ""
    """A share's id, or a day."""
    at: str = "0"
    """A scan's cursor, or a run."""


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    further: list[Part]
    """What is to be read as well."""


@dataclass(frozen=True)
class Restoring:
    entry: Entry
    overwrite: bool


Thing = Literal["save_key", "share", "days_board", "result"]
Fate = Literal["added", "same", "replaced", "kept", "expired", "no_space", "not_used"]
"""`kept`: the server has something else there, which stays."""
Tally = list[tuple[Thing, Fate, int]]

READ_PART = Call(subjects.ADMIN_BACKUP, Part, Page, timeout_s=10)
RESTORE_ENTRY = Call(subjects.ADMIN_RESTORE, Restoring, Tally, timeout_s=20)
"""It can be repeated."""
