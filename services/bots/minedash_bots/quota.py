"""Which rooms may have another of a replica's bots."""

from collections import Counter

# A room needs one part in so many to be free for each bot that it already has. So as seats run
# short the rooms with most go without, and a newcomer still gets a few. While a quarter are free,
# any room may have all 31.
_RESERVE_PARTS = 128
_ONE_BOT = 1000
"""Load is counted in whole numbers, so that it comes back to exactly nothing."""


class Quota:
    """A bot that makes more than one move a second counts as that many bots."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most * _ONE_BOT, most_per_address * _ONE_BOT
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
        load = change * max(_ONE_BOT, _ONE_BOT * 1000 // pace_ms)
        self._in_all += load
        for counter, key, added in (self.by_address, address, load), (self._by_room, code, change):
            counter[key] += added
            if not counter[key]:
                del counter[key]
