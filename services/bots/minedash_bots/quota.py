"""Which rooms may have another of a replica's bots."""

from collections import Counter
from math import ceil

# A room needs one part in so many to be free for each bot that it already has. So as seats run
# short the rooms with most go without, and a newcomer still gets a few. While a quarter are free,
# any room may have all 31.
_RESERVE_PARTS = 128


class Quota:
    """A bot counts against the limits once for each move that it makes in a second, rounded up."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most, most_per_address
        self._in_all = 0
        self._by_room: Counter[str] = Counter()
        self.by_address: Counter[str] = Counter()

    def allows(self, address: str, code: str) -> bool:
        """An empty address is exempt from the limit for one."""
        limits = [(self._in_all, self._most)]
        if address:
            limits.append((self.by_address[address], self._most_per_address))
        had = self._by_room[code]
        return all(most - used > had * most / _RESERVE_PARTS for used, most in limits)

    def count(self, address: str, code: str, change: int, pace_ms: int) -> None:
        load = change * ceil(1000 / pace_ms)
        self._in_all += load
        for counter, key, added in (self.by_address, address, load), (self._by_room, code, change):
            counter[key] += added
            if not counter[key]:
                del counter[key]
