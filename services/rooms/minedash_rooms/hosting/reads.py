"""The rooms that a shard is reading from the store, and what is waiting for each."""

from itertools import islice

from minedash_rooms import metrics
from minedash_rooms.inbox import Callback

# Few enough that Redis, which runs the script in one go, keeps others waiting only briefly.
_READS_PER_COMMIT = 4
_MAX_WAITING_PER_ROOM = 512


class PendingReads:
    def __init__(self) -> None:
        self._waiting: dict[str, list[Callback]] = {}
        self._unsent: dict[str, None] = {}

    def __contains__(self, code: str) -> bool:
        return code in self._waiting

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def add(self, code: str, then: Callback | None = None) -> None:
        if code not in self._waiting:
            self._waiting[code], self._unsent[code] = [], None
        if len(self._waiting[code]) >= _MAX_WAITING_PER_ROOM:
            metrics.DROPPED_BATCHES.inc()
        elif then:
            self._waiting[code].append(then)

    def take_unsent(self) -> list[str]:
        codes = list(islice(self._unsent, _READS_PER_COMMIT))
        for code in codes:
            del self._unsent[code]
        return codes

    def finish(self, code: str) -> list[Callback]:
        return self._waiting.pop(code)
