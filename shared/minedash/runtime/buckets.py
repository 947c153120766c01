"""Token buckets: one by itself, and one for each address."""

import math
from collections import OrderedDict

from minedash.protocol.errors import ErrorCode, RefusalError

MAX_TRACKED_ADDRESSES = 50_000


class TokenBucket:
    __slots__ = ("_burst", "_code", "_filled_at", "_per_second", "_tokens")

    def __init__(self, code: ErrorCode, per_second: float, burst: int, now: float) -> None:
        self._code: ErrorCode = code
        self._per_second, self._burst = per_second, burst
        self._tokens, self._filled_at = float(burst), now

    def check(self, now: float) -> None:
        """Refuse, saying how long to wait, unless there is a token."""
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        if self._tokens < 1:
            wait_ms = math.ceil((1 - self._tokens) / self._per_second * 1000)
            raise RefusalError(self._code, retry_after_ms=wait_ms)

    def spend(self, cost: float = 1) -> None:
        """May run into debt, so that tries made all at once are still paid for."""
        self._tokens -= cost

    def take(self, now: float) -> None:
        self.check(now)
        self._tokens -= 1

    def reserve(self, now: float, cost: float, longest_wait_s: float) -> float:
        """Take a place in line, and say how many seconds to wait. Refuse if the line is long."""
        wait_s = 0.0
        try:
            self.check(now)
        except RefusalError:
            wait_s = (1 - self._tokens) / self._per_second
            if wait_s > longest_wait_s:
                raise
        self.spend(cost)
        return wait_s


class AddressBuckets:
    """Past a cap, the address that was seen longest ago is forgotten."""

    def __init__(self, code: ErrorCode, per_second: float, burst: int) -> None:
        self._terms: tuple[ErrorCode, float, int] = code, per_second, burst
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def of(self, address: str, now: float) -> TokenBucket:
        if address not in self._buckets:
            self._buckets[address] = TokenBucket(*self._terms, now)
            if len(self._buckets) > MAX_TRACKED_ADDRESSES:
                self._buckets.popitem(last=False)
        self._buckets.move_to_end(address)
        return self._buckets[address]
