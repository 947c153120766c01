"""What a replica asks of its store. `storage/redis` is the real one.

The store is one or more nodes, each with some of the shards. A call that takes several shards is
one round trip to the node that they share.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from redis import RedisError

from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import Mode
from minedash_rooms.storage.records.room import RoomWrite

StoreError = RedisError
"""Any trouble that may pass. The call that met it may have taken effect, or may yet."""

RoomFields = dict[bytes, bytes]

SHARE_LIFETIME_S = 30 * 24 * 3600
TAKEN_DOWN = b""
"""In place of a shared race, so that neither sharing it again nor a restore brings it back."""
REPLAYS_PER_DAY = 1_000
RUNS_PER_CHALLENGE = 1_000
ROW_OVERHEAD_BYTES = 200
"""What Redis needs for a row of a table, beside its result."""

NEARLY_FULL = 0.8
"""Past this share of a node's memory, nothing is shared or listed, and deserted rooms go."""
FULL = 0.9
"""Past this share, no room is opened. The rest is for the races that are running."""


@contextmanager
def unavailable_on_error() -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise RefusalError("unavailable", retry_after_ms=1000) from None


class Listing(NamedTuple):
    """A room's entry in its shard's index: enough to expire it without reading it."""

    idle_ms: int
    """The shard's `idle_ms` that the room has allowed for."""
    deserted_since: int | None
    """In the shard's time less its `idle_ms`. None if someone was there."""
    vacant: bool
    """Everyone has given up their seat, rather than just dropped."""
    mode_under_way: Mode | None = None
    """Of a deserted room's race, which is abandoned if the room goes."""


class ShardState(NamedTuple):
    free_in_ms: int
    """How long another replica's lease has left. 0 if the caller may claim the shard."""
    rooms: int


class NodeState(NamedTuple):
    shards: list[ShardState | StoreError]
    fullness: float
    """The share of its memory limit that is in use. 0 if it has none."""


class Lease(NamedTuple):
    epoch: int
    version: int
    """How many commits have written rooms, under any epoch."""
    clock: int
    """The shard's time at its last commit."""
    idle_ms: int
    """How much of that time nobody tended it."""
    outage_ms: int
    """How long ago that commit was."""
    listings: dict[str, Listing]


class ShardCommit(NamedTuple):
    shard: int
    epoch: int
    version: int
    """What the store must have for the commit to apply. It adds 1 if there are `writes`."""
    clock: int
    idle_ms: int
    lease_ms: int
    """0 gives the shard up."""
    writes: list[RoomWrite]
    listings: dict[str, Listing | None]
    """Those that have changed. None removes one."""
    reads: list[str]
    """The codes of the rooms to read, after the writes."""


class Confirmed(NamedTuple):
    rooms: list[RoomFields | None]
    """For each of the `reads`. A room that is not there has no fields. A spoilt one is None."""


class Rejected(NamedTuple):
    """The store has another epoch or version. Nothing was written."""

    version: int


Outcome = Confirmed | Rejected | StoreError


class ShardStore(Protocol):
    def node_of(self, shard: int) -> str:
        """As far as is known. It changes after a failover."""

    async def register(self, replica: str, lease_ms: int) -> list[str]:
        """Count this replica as alive for so long. Returns those that are, in order."""

    async def deregister(self, replica: str) -> None: ...

    async def inspect(self, node: str, shards: list[int], replica: str) -> NodeState: ...

    async def claim(
        self, node: str, shards: list[int], replica: str, lease_ms: int
    ) -> list[Lease | StoreError | None]:
        """Leases with a higher epoch than any before. None where another replica's is running."""

    async def commit(self, node: str, replica: str, commits: list[ShardCommit]) -> list[Outcome]:
        """Returns once they are on disk, and on as many replicas of the node as they must be."""


class ShareStore(Protocol):
    async def put(self, share: str, race: bytes, most: int) -> bool:
        """False if `most` others are kept, or there is no space. It never undoes `TAKEN_DOWN`."""

    async def get(self, share: str) -> bytes | None: ...


class Attempt(NamedTuple):
    """At the day's board. One whose room has gone without a result is as if it had never been."""

    code: str | None
    """Its room, while it is running."""
    result: bytes | None


class StoredRow(NamedTuple):
    run: str
    result: bytes
    place: int
    """0 if it has none."""
    has_replay: bool


class StoredTable(NamedTuple):
    runs: int
    placed: int
    rows: list[StoredRow]
    own: StoredRow | None


class TableStore(Protocol):
    """Every write can be repeated, and returns once it is on disk. Everything expires."""

    async def days_board(self, day: str) -> bytes | None: ...

    async def open_day(self, day: str, board: bytes, keep_s: int) -> bytes:
        """The day's board: this one, unless it has one already. The day is kept for so long."""

    async def begin_attempt(self, day: str, run: str, code: str, most: int) -> Attempt | None:
        """The run's attempt, which is this room's unless it had one. None if `most` others do."""

    async def attempt(self, day: str, run: str) -> Attempt | None: ...

    async def finish_attempt(
        self, day: str, run: str, code: str, result: bytes, time_ms: int | None, replay: bytes
    ) -> None:
        """Only if it is running in that room. With a time it is placed, and may keep its replay."""

    async def replace_result(self, day: str, run: str, before: bytes, result: bytes) -> None:
        """Unless it has changed from `before`."""

    async def days_table(self, day: str, run: str | None, rows: int) -> StoredTable: ...

    async def replay(self, day: str, run: str) -> tuple[bytes, bytes] | None:
        """With the run's result."""

    async def add_challenger(self, share: str, run: str, result: bytes, order: int) -> None:
        """Unless the run is there already, the link has expired, or there is no space."""

    async def challenge_table(self, share: str, run: str | None, rows: int) -> StoredTable | None:
        """None if there is no such link."""
