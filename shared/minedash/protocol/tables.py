"""The day's board and the tables of results, as the HTTP routes give them."""

from typing import Literal

from typing_extensions import TypedDict

from minedash.board.sizes import Size
from minedash.protocol.review import Review
from minedash.protocol.server import Standing
from minedash.protocol.terms import Animal, Penalty

AttemptState = Literal["none", "running", "over"]


class TableRow(TypedDict):
    run: str
    """Names the run in this table, and says nothing of its key."""
    place: int | None
    """Null unless it was cleared, and on a server that keeps no tables."""
    name: str | None
    """Null, as `animal` is, unless the player has agreed to be named."""
    animal: Animal | None
    unlisted: bool
    """An operator has taken the name away. Only the run's own key is told."""
    time_ms: int | None
    percent: int
    hits: int
    hinted: bool
    has_replay: bool
    own: bool
    """It belongs to the key that asked."""


class Daily(TypedDict):
    """`GET api/daily`, and with its rows `GET api/daily/DAY`."""

    day: str
    """As in 2027-03-28, in the server's time zone."""
    today: str
    next_in_ms: int
    """Until today ends."""
    size: Size
    width: int
    height: int
    mines: int
    penalty: Penalty
    time_limit_s: int | None
    has_table: bool
    played: int
    """How many attempts have begun."""
    cleared: int
    attempt: AttemptState
    """Of the key that asked."""
    code: str | None
    """The room of an attempt that is running."""
    result: TableRow | None
    """Of an attempt that is over."""
    can_watch: bool
    """Whether this key is given the replays."""
    rows: list[TableRow]
    """The best clears."""


class RunReplay(TypedDict):
    """`GET api/daily/DAY/runs/RUN`."""

    standing: Standing
    review: Review


class ChallengeTable(TypedDict):
    """`GET api/shares/SHARE/table`."""

    has_table: bool
    rows: list[TableRow]
    """Each device's first run, best first."""
