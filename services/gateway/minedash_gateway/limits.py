"""How much one socket, one address, and everybody together may ask of a gateway."""

import hashlib
import ipaddress
import math
import re
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_gateway.settings import Settings

Address = str | None
"""What limits are counted under. None is exempt."""

MAX_TRACKED_ADDRESSES = 50_000


def address_digest(address: Address) -> str:
    """For the other services, which only have to tell addresses apart."""
    return hashlib.sha256(address.encode()).hexdigest()[:12] if address else ""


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

    def spend(self) -> None:
        """May run into debt, so that tries made all at once are still paid for."""
        self._tokens -= 1

    def take(self, now: float) -> None:
        self.check(now)
        self.spend()


class Allowance:
    """A bucket for each address. Past a cap, the address that was seen longest ago is forgotten."""

    def __init__(self, code: ErrorCode, per_minute: float, burst: int) -> None:
        self._code: ErrorCode = code
        self._per_second, self._burst = per_minute / 60, burst
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def check(self, address: Address) -> None:
        if address is not None:
            self._bucket(address).check(time.monotonic())

    def spend(self, address: Address) -> None:
        if address is not None:
            self._bucket(address).spend()

    def take(self, address: Address) -> None:
        self.check(address)
        self.spend(address)

    def _bucket(self, address: str) -> TokenBucket:
        if address not in self._buckets:
            now = time.monotonic()
            self._buckets[address] = TokenBucket(self._code, self._per_second, self._burst, now)
            if len(self._buckets) > MAX_TRACKED_ADDRESSES:
                self._buckets.popitem(last=False)
        self._buckets.move_to_end(address)
        return self._buckets[address]


class Limits:
    def __init__(self, settings: Settings, lag: LoopLag) -> None:
        self._settings, self._lag = settings, lag
        self._connections: Counter[Address] = Counter()
        self._connection_count = 0
        self._rooms = Allowance(
            "too_many_rooms",
            settings.rooms_per_address_per_minute,
            settings.rooms_per_address_burst,
        )
        self.failed_joins = Allowance(
            "too_many_attempts",
            settings.failed_joins_per_address_per_minute,
            settings.failed_joins_per_address_burst,
        )
        self.shares = Allowance(
            "rate_limited",
            settings.shares_per_address_per_minute,
            settings.shares_per_address_burst,
        )
        self.lookups = Allowance(
            "rate_limited",
            settings.lookups_per_address_per_minute,
            settings.lookups_per_address_burst,
        )

    def address_of(self, peer: str, forwarded_for: list[str]) -> Address:
        """The nearest hop that is not a trusted proxy. Anything before it could be made up."""
        hops = [hop for header in forwarded_for for hop in header.split(",")]
        ip = _parse_ip(peer)
        while ip and hops and any(ip in network for network in self._settings.trusted_proxies):
            ip = _parse_ip(hops.pop())
        if ip is None:
            return "unknown"
        if any(ip in network for network in self._settings.exempt_addresses):
            return None
        # One IPv6 household has a whole /64 to choose addresses from.
        return str(ip if ip.version == 4 else ipaddress.IPv6Network((int(ip), 64), strict=False))

    @contextmanager
    def connection(self, address: Address) -> Iterator[None]:
        if self._connection_count >= self._settings.max_connections:
            raise RefusalError("busy", retry_after_ms=5_000)
        if address and self._connections[address] >= self._settings.max_connections_per_address:
            raise RefusalError("too_many_connections", retry_after_ms=5_000)
        self._connections[address] += 1
        self._connection_count += 1
        try:
            yield
        finally:
            self._connection_count -= 1
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def open_room(self, address: Address) -> None:
        """New rooms are turned away first, to keep a margin for those who are reconnecting."""
        self._lag.refuse_if_over(self._settings.overload_lag_ms)
        if self._connection_count > math.ceil(0.9 * self._settings.max_connections):
            raise RefusalError("busy", retry_after_ms=5_000)
        self._rooms.take(address)

    def action_bucket(self, now: float) -> TokenBucket:
        per_second, burst = self._settings.actions_per_second, self._settings.actions_burst
        return TokenBucket("rate_limited", per_second, burst, now)


def _parse_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    # Some proxies add the port: 203.0.113.9:5000, or [2001:db8::1]:5000.
    with_port = re.fullmatch(r"([\d.]+):\d+|\[(.+)\](?::\d+)?", text.strip())
    try:
        ip = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, ipaddress.IPv6Address) else ip
