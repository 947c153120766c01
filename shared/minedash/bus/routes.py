"""Which replica owns each shard, as far as a frontend can tell from the frames that reach it."""

from collections.abc import Callable
from dataclasses import dataclass

from minedash.bus import subjects
from minedash.bus.wire import Frame

_SILENCE_S = 2.0


@dataclass(slots=True, eq=False)
class Route:
    """The way to one shard."""

    replica: str = ""
    stream: str = ""
    epoch: int = 0
    heard_at: float = float("-inf")
    available: bool = False


class RoutingTable:
    def __init__(
        self, on_gap: Callable[[Route], None], on_availability: Callable[[Route], None]
    ) -> None:
        """`on_gap` is called whenever something to or from a shard may have been lost."""
        self._on_gap, self._on_availability = on_gap, on_availability
        self._routes = [Route() for _ in range(subjects.SHARD_COUNT)]
        self._last_seqs: dict[str, int] = {}
        """By stream."""

    def route_to(self, code: str) -> Route:
        return self._routes[subjects.shard_of(code)]

    def count_available(self) -> int:
        return sum(route.available for route in self._routes)

    def note_frame(self, frame: Frame, now: float) -> bool:
        """False if the frame may be older than one already seen. It then counts as lost."""
        last_seq = self._last_seqs.get(frame.stream, frame.seq - 1)
        if frame.seq <= last_seq:
            return False
        self._last_seqs[frame.stream] = frame.seq
        is_news = True
        for shard, epoch in frame.leases or ():
            is_news &= self._note_lease(self._routes[shard], frame, epoch, now)
        if frame.seq > last_seq + 1 or not is_news:
            for route in self._routes:
                if route.stream == frame.stream:
                    self._on_gap(route)
        return is_news

    def expire_silent(self, now: float) -> None:
        for route in self._routes:
            if now - route.heard_at > _SILENCE_S:
                self._set_available(route, False)
        in_use = {route.stream for route in self._routes}
        self._last_seqs = {s: seq for s, seq in self._last_seqs.items() if s in in_use}

    def _note_lease(self, route: Route, frame: Frame, epoch: int, now: float) -> bool:
        """False if the route changed without a higher epoch, as a late frame could make it."""
        # A lower epoch is believed after a silence: Redis may have been replaced.
        if epoch < route.epoch and route.available:
            return True
        route.heard_at, is_news = now, True
        if (frame.stream, epoch) != (route.stream, route.epoch):
            is_news = epoch > route.epoch
            route.replica, route.stream, route.epoch = frame.replica, frame.stream, epoch
            self._on_gap(route)
        self._set_available(route, True)
        return is_news

    def _set_available(self, route: Route, available: bool) -> None:
        if route.available != available:
            route.available = available
            self._on_availability(route)
