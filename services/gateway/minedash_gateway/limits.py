"""How much one socket, one address, and everybody together may ask of a gateway."""

import asyncio
import hashlib
import ipaddress
import math
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from functools import partial
from weakref import WeakValueDictionary

import prometheus_client

from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.runtime.buckets import AddressBuckets, TokenBucket
from minedash.runtime.metrics import LoopLag
from minedash_gateway.settings import Settings

Address = str | None
"""What limits are counted under. None is exempt."""

LONGEST_WAIT_S = 20
"""For a request's turn. A hall of people who open the page together wait, and none is refused."""
# A proxy that speaks HTTP/2 opens a connection for each of a page's hundred files at once.
_HTTP_PER_SOCKET, _HTTP_PER_SOCKET_OF_AN_ADDRESS = 3, 20
_FEWEST_HTTP_CONNECTIONS = 1_000
# An address's sockets together may go beyond ordinary play by this many sockets' allowance.
_EXTRA_RATES, _EXTRA_BURSTS = 64, 32
# In requests for a static file. It slows an address that connects again only to flood again.
_FLOOD_COST = 200

DELAYED_REQUESTS = prometheus_client.Counter(
    "minedash_delayed_requests_total", "HTTP requests that had to wait for their address's turn"
)


def address_digest(address: Address) -> str:
    """For the other services, which only have to tell addresses apart."""
    return hashlib.sha256(address.encode()).hexdigest()[:12] if address else ""


class Allowance:
    """A rate for each address that is not exempt."""

    def __init__(self, code: ErrorCode, per_minute: float, burst: int) -> None:
        self._buckets = AddressBuckets(code, per_minute / 60, burst)

    def check(self, address: Address) -> None:
        if address is not None:
            now = time.monotonic()
            self._buckets.of(address, now).check(now)

    def spend(self, address: Address, cost: float = 1) -> None:
        if address is not None:
            self._buckets.of(address, time.monotonic()).spend(cost)

    def reserve(self, address: Address, cost: float) -> float:
        if address is None:
            return 0
        now = time.monotonic()
        if wait_s := self._buckets.of(address, now).reserve(now, cost, LONGEST_WAIT_S):
            DELAYED_REQUESTS.inc()
        return wait_s

    def take(self, address: Address) -> None:
        self.check(address)
        self.spend(address)


class Places:
    """Counts the connections that are open, in all and for each address."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most, most_per_address
        self._by_address: Counter[Address] = Counter()
        self.count = 0

    @property
    def is_full(self) -> bool:
        return self.count >= self._most

    @contextmanager
    def hold(self, address: Address) -> Iterator[None]:
        if self.is_full:
            raise RefusalError("busy", retry_after_ms=5_000)
        if address and self._by_address[address] >= self._most_per_address:
            raise RefusalError("too_many_connections", retry_after_ms=5_000)
        self._by_address[address] += 1
        self.count += 1
        try:
            yield
        finally:
            self.count -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class Limits:
    def __init__(self, settings: Settings, lag: LoopLag) -> None:
        self._settings, self._lag = settings, lag
        self._sockets = Places(settings.max_connections, settings.max_connections_per_address)
        # Apart from the sockets, so that a full gateway can still say that it is full.
        self.http_connections = Places(
            max(_HTTP_PER_SOCKET * settings.max_connections, _FEWEST_HTTP_CONNECTIONS),
            _HTTP_PER_SOCKET_OF_AN_ADDRESS * settings.max_connections_per_address,
        )
        # The burst is served in one turn of the loop, during which every move waits.
        per_second = settings.requests_per_address_per_second
        self.requests = Allowance("rate_limited", 60 * per_second, math.ceil(per_second / 20))
        self._extra_frames = self._frame_allowance()
        self._reviewing: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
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
        self._lookups = Allowance(
            "rate_limited",
            settings.lookups_per_address_per_minute,
            settings.lookups_per_address_burst,
        )

    def is_proxy(self, peer: str) -> bool:
        ip = _parse_ip(peer)
        return ip is not None and any(ip in network for network in self._settings.trusted_proxies)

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

    def connection(self, address: Address) -> AbstractContextManager[None]:
        return self._sockets.hold(address)

    def open_room(self, address: Address) -> None:
        """New rooms are turned away first, to keep a margin for those who are reconnecting."""
        self._lag.refuse_if_over(self._settings.overload_lag_ms)
        if self._sockets.count > math.ceil(0.9 * self._settings.max_connections):
            raise RefusalError("busy", retry_after_ms=5_000)
        self._rooms.take(address)

    def join_room(self, address: Address) -> None:
        """As a player or a watcher. Those who come back to their seat are never asked."""
        self.refuse_if_overloaded()
        self.failed_joins.check(address)

    def refuse_if_overloaded(self) -> None:
        self._lag.refuse_if_over(2 * self._settings.overload_lag_ms)

    def look_up(self, address: Address) -> None:
        self.refuse_if_overloaded()
        self._lookups.take(address)

    @asynccontextmanager
    async def review_turn(self, address: Address) -> AsyncIterator[None]:
        """One at a time for each address, since each review keeps a worker of boardgen busy."""
        lock = self._reviewing.setdefault(address, asyncio.Lock()) if address else asyncio.Lock()
        try:
            await asyncio.wait_for(lock.acquire(), LONGEST_WAIT_S)
        except TimeoutError:
            raise RefusalError("rate_limited", retry_after_ms=5_000) from None
        try:
            yield
        finally:
            lock.release()

    def extra_frames(self, address: Address) -> Callable[[], None]:
        """Takes one frame that is beyond ordinary play. An exempt socket shares with no other."""
        allowance = self._extra_frames if address else self._frame_allowance()
        return partial(self._take_frame, allowance, address)

    def _take_frame(self, allowance: Allowance, address: Address) -> None:
        try:
            allowance.take(address or "exempt")
        except RefusalError:
            self.requests.spend(address, _FLOOD_COST)
            raise

    def _frame_allowance(self) -> Allowance:
        return Allowance(
            "rate_limited",
            _EXTRA_RATES * self._settings.actions_per_second * 60,
            _EXTRA_BURSTS * self._settings.actions_burst,
        )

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
