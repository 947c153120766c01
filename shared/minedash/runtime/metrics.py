"""The metrics that more than one service reports."""

import asyncio
import time

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from minedash.protocol.errors import RefusalError

disable_created_metrics()  # type: ignore[no-untyped-call]

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

READY = Gauge("minedash_ready", "Whether a need of the readiness probe is met", ["need"])
REFUSALS = Counter("minedash_refusals_total", "Requests turned down, by error code", ["code"])
BUS_ERRORS = Counter("minedash_bus_errors_total", "NATS faults, dropped messages included")
BUS_DROPS = Counter(
    "minedash_bus_dropped_total", "Messages dropped because a queue was full, by queue", ["queue"]
)
_LOOP_LAG = Histogram(
    "minedash_event_loop_lag_seconds", "How late a timer fires", buckets=LATENCY_BUCKETS
)


class LoopLag:
    """How far the event loop runs behind, smoothed over the last couple of seconds."""

    _INTERVAL_S = 0.25

    def __init__(self) -> None:
        self.seconds = 0.0

    def refuse_if_over(self, limit_ms: float) -> None:
        if self.seconds * 1000 > limit_ms:
            raise RefusalError("busy", retry_after_ms=5_000)

    async def watch(self) -> None:
        while True:
            due = time.monotonic() + self._INTERVAL_S
            await asyncio.sleep(self._INTERVAL_S)
            lag = max(time.monotonic() - due, 0)
            _LOOP_LAG.observe(lag)
            # Capped, so that one long stall does not pass for overload.
            self.seconds += (min(lag, 1) - self.seconds) / 8
