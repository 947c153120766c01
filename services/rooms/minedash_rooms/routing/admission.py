"""Whether this replica can take another room, or another player.

A room's load comes some seconds after it is opened, when its countdown ends. By the time that waits
are too long, a crowd would be in already. So new rooms are paced, ever more slowly as waits grow.
A room for one brings a small part of a party's load, so those have a quicker pace of their own.
"""

import math
from collections import Counter, deque

from minedash.bus.subjects import SHARD_COUNT
from minedash.protocol.errors import RefusalError
from minedash.runtime.clock import Clock
from minedash.runtime.metrics import LoopLag
from minedash_rooms import metrics
from minedash_rooms.hosting.shard import Shard
from minedash_rooms.settings import Settings
from minedash_rooms.storage.store import FULL, NEARLY_FULL
from minedash_rooms.upkeep.sweeper import make_way
from minedash_rooms.waits import WaitMeter

_EVICTIONS_PER_SWEEP = 32
# From finger to answer, the slowest moves take about so many times the average wait here.
_WAITS_PER_MOVE = 12
_SLOWEST_PACE_S = 6
_PLAYERS_IN_A_PARTY = 8
_BURST_S = 0.5
_PEAK_FADES_S = 20
_HIGHEST_PEAK = 1.5
_OPENERS_KEPT = 32
_RETRY_IN_A_DRAIN_MS = 20_000


class Admission:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        lag: LoopLag,
        waits: WaitMeter,
        shards: dict[int, Shard],
    ) -> None:
        self._settings, self._clock, self._shards = settings, clock, shards
        self._lag, self._waits = lag, waits
        self._peak_at = clock.now()
        self._next_room_at = dict.fromkeys((True, False), clock.now())
        """By whether it is for one."""
        self._peak = 0.0
        self.is_draining = False
        self._openers: deque[str] = deque(maxlen=_OPENERS_KEPT)
        self._room_counts = [0] * SHARD_COUNT
        self._fullness = [0.0] * SHARD_COUNT
        metrics.STORE_FULLNESS.set_function(lambda: max(self._fullness))
        metrics.DRAINING.set_function(lambda: self.is_draining)
        metrics.WAIT.set_function(lambda: waits.seconds)

    def note_shard(self, shard: int, rooms: int, fullness: float) -> None:
        self._room_counts[shard], self._fullness[shard] = rooms, fullness

    def refuse_if_draining(self) -> None:
        if self.is_draining:
            raise RefusalError.of("draining", retry_after_ms=_RETRY_IN_A_DRAIN_MS)

    def admit_room(self, shard: Shard, address: str, *, for_one: bool) -> None:
        self._lag.refuse_if_over(self._settings.overload_lag_ms)
        now, strain = self._clock.now(), self._recent_strain()
        if self._is_crowded_by_another(address):
            self.admit_player()
        elif strain > 1 or self._next_room_at[for_one] > now + _BURST_S:
            raise _busy(strain)
        if self._fullness[shard.number] > FULL or (
            self._count_rooms() >= self._settings.max_rooms
            and not make_way(self._shards.values(), 1)
        ):
            raise RefusalError.of("server_full", retry_after_ms=10_000)
        pace_s = _SLOWEST_PACE_S * strain**2 / (_PLAYERS_IN_A_PARTY if for_one else 1)
        self._next_room_at[for_one] = max(self._next_room_at[for_one], now) + pace_s
        self._openers.append(address)

    def admit_player(self) -> None:
        """Later than rooms, so that a party whose host got in is not split up."""
        self._lag.refuse_if_over(2 * self._settings.overload_lag_ms)
        if (strain := self._strain()) > 2:
            raise _busy(strain)

    def free_memory(self) -> None:
        cramped = [s for number, s in self._shards.items() if self._fullness[number] > NEARLY_FULL]
        make_way(cramped, _EVICTIONS_PER_SWEEP)

    def _is_crowded_by_another(self, address: str) -> bool:
        """If one address opened most of the latest rooms, only that one is paced."""
        return any(
            opener != address and count > _OPENERS_KEPT / 2
            for opener, count in Counter(self._openers).most_common(1)
        )

    def _strain(self) -> float:
        """1 at the limit."""
        return _WAITS_PER_MOVE * self._waits.seconds * 1000 / self._settings.overload_lag_ms

    def _recent_strain(self) -> float:
        """Its fading peak, because the load dips between races, and comes back."""
        now = self._clock.now()
        faded = self._peak * math.exp((self._peak_at - now) / _PEAK_FADES_S)
        self._peak, self._peak_at = max(faded, min(self._strain(), _HIGHEST_PEAK)), now
        return self._peak

    def _count_rooms(self) -> int:
        """Other replicas' as Redis last counted them."""
        return sum(
            len(self._shards[number].index.listings) if number in self._shards else count
            for number, count in enumerate(self._room_counts)
        )


def _busy(strain: float) -> RefusalError:
    """Even being turned away costs a handshake, so a larger crowd is told to wait longer."""
    return RefusalError("busy", retry_after_ms=5_000 + int(15_000 * min(strain, 1)))
