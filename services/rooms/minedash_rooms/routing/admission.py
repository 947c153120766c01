"""Whether this replica can take another room, or another player."""

from minedash.bus.subjects import SHARD_COUNT
from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_rooms import metrics
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.hosting.sweeper import make_way
from minedash_rooms.inbox import Inbox
from minedash_rooms.settings import Settings
from minedash_rooms.storage.store import FULL, NEARLY_FULL

_EVICTIONS_PER_SWEEP = 32


class Admission:
    def __init__(
        self, settings: Settings, lag: LoopLag, inbox: Inbox, shards: dict[int, Shard]
    ) -> None:
        self._settings, self._lag, self._inbox, self._shards = settings, lag, inbox, shards
        self._room_counts = [0] * SHARD_COUNT
        self._fullness = [0.0] * SHARD_COUNT
        metrics.STORE_FULLNESS.set_function(lambda: max(self._fullness))
        metrics.WAIT.set_function(lambda: inbox.wait_s)

    def note_shard(self, shard: int, rooms: int, fullness: float) -> None:
        self._room_counts[shard], self._fullness[shard] = rooms, fullness

    def admit_room(self, shard: Shard) -> None:
        self._refuse_if_waits_pass(self._settings.overload_lag_ms)
        if self._fullness[shard.number] > FULL or (
            self._count_rooms() >= self._settings.max_rooms
            and not make_way(self._shards.values(), 1)
        ):
            raise RefusalError.of("server_full", retry_after_ms=10_000)

    def admit_player(self) -> None:
        """Later than rooms, so that a party whose host got in is not split up."""
        self._refuse_if_waits_pass(2 * self._settings.overload_lag_ms)

    def free_memory(self) -> None:
        cramped = [s for number, s in self._shards.items() if self._fullness[number] > NEARLY_FULL]
        make_way(cramped, _EVICTIONS_PER_SWEEP)

    def _refuse_if_waits_pass(self, limit_ms: float) -> None:
        self._lag.refuse_if_over(limit_ms)
        if self._inbox.wait_s * 1000 > limit_ms:
            raise RefusalError("busy", retry_after_ms=5_000)

    def _count_rooms(self) -> int:
        """Other replicas' as Redis last counted them."""
        return sum(
            len(self._shards[number].index.listings) if number in self._shards else count
            for number, count in enumerate(self._room_counts)
        )
