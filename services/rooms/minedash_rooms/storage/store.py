"""What a replica asks of its store. `storage/redis` is the real one."""

from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from redis import RedisError

from minedash_rooms.storage.records.room import RoomWrite

StoreError = RedisError
"""Any trouble that may pass. The call that raised it may have taken effect, or may yet."""

RoomFields = dict[bytes, bytes]


class Membership(NamedTuple):
    replicas: list[str]
    """Those that are alive, in order."""
    claimable: list[int]
    """The shards that are free, or the caller's already."""
    rooms: int


class Lease(NamedTuple):
    epoch: int
    clock: int
    """The shard's time at its last commit."""
    idle_ms: int
    """How long ago that was."""


class ShardCommit(NamedTuple):
    shard: int
    epoch: int
    clock: int
    writes: list[RoomWrite]


class ShardStore(Protocol):
    async def register(self, replica: str, lease_ms: int) -> Membership:
        """Count this replica as alive for so long."""

    async def deregister(self, replica: str) -> None: ...

    async def claim(self, shard: int, replica: str, lease_ms: int) -> Lease | None:
        """A lease with a higher epoch than any before, unless another replica's is running."""

    def committing(
        self, replica: str, commits: list[ShardCommit], lease_ms: int
    ) -> AbstractAsyncContextManager[list[int]]:
        """Sends a commit, lets the caller work meanwhile, and then waits until it is on disk.

        After that, the list holds the shards that have been claimed under another epoch. Nothing
        of theirs was written. The other leases last for `lease_ms`, so 0 gives them up.
        """

    async def codes(self, shard: int) -> list[str]: ...

    async def read_rooms(self, codes: list[str]) -> dict[str, RoomFields | Exception]:
        """A room that is not there has no fields. One that is spoilt is an exception."""


class ShareStore(Protocol):
    async def put(self, share: str, race: bytes, most: int) -> bool:
        """False if `most` others are kept already."""

    async def get(self, share: str) -> bytes | None: ...
