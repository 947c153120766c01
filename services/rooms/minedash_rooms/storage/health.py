"""Whether the store takes writes for every shard, for the readiness probe and the log."""

import logging

from minedash.bus.subjects import SHARD_COUNT
from minedash_rooms.metrics import STORE_FAULTS
from minedash_rooms.storage.store import StoreError

log = logging.getLogger(__name__)


class StoreHealth:
    def __init__(self) -> None:
        self._failing = set(range(SHARD_COUNT))
        self._logged: set[str] = set()
        self._last_error: StoreError | None = None

    @property
    def is_healthy(self) -> bool:
        return not self._failing

    def note_fault(self, shard: int, error: StoreError) -> None:
        self._failing.add(shard)
        if error is not self._last_error:  # One call fails many shards.
            self._last_error = error
            STORE_FAULTS.inc()
        if (text := f"{type(error).__name__}: {error}") not in self._logged:
            self._logged.add(text)
            log.error(
                "Redis failed; nothing is acknowledged", extra={"error": text, "shard": shard}
            )

    def note_success(self, shard: int) -> None:
        if self._failing == {shard}:
            self._logged.clear()
            log.info("Redis is answering")
        self._failing.discard(shard)
