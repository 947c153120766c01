"""What a replica asks of its store. `storage/redis` is the real one.

The store is one or more nodes, each with some of the shards. A call that takes several shards is
one round trip to the node that they share.
"""

from typing import NamedTuple, Protocol

from redis import RedisError

from minedash_rooms.storage.records.room import RoomWrite

StoreError = RedisError
"""Any trouble that may pass. The call that met it may have taken effect, or may yet."""

RoomFields = dict[bytes, bytes]

SHARE_LIFETIME_S = 30 * 24 * 3600

NEARLY_FULL = 0.8
"""Past this share of a node's memory, races are not shared, and deserted rooms are deleted."""
FULL = 0.9
"""Past this share, no room is opened. The rest is for the races that are running."""


class Listing(NamedTuple):
    """A room's entry in its shard's index: enough to expire it without reading it."""

    idle_ms: int
    """The shard's `idle_ms` that the room has allowed for."""
    deserted_since: int | None
    """In the shard's time less its `idle_ms`. None if someone was there."""
    vacant: bool
    """Everyone has given up their seat, rather than just dropped."""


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
        """False if `most` others are kept already, or there is no space."""

    async def get(self, share: str) -> bytes | None: ...
