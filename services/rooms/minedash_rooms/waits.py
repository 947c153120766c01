"""How long requests wait for their answers, apart from the time that the store's disk takes."""

import math

from minedash.runtime.clock import Clock

_SMOOTHING_S = 0.5
_REQUESTS_PER_SMOOTHING = 150
_LONGEST_SAMPLE_S = 0.1
# A sample counts for at most so many times the average. Waits that stay long still raise it
# twentyfold in about a second, but one pause of the machine hardly does.
_MOST_TIMES_THE_AVERAGE = 4
_LEAST_AVERAGE_S = 0.001


class WaitMeter:
    """A moving average that takes many requests to raise, so a hiccup is not taken for overload."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seconds, self._noted_at = 0.0, clock.now()

    @property
    def seconds(self) -> float:
        return self._seconds * self._decay()

    def note(self, wait_s: float, requests: int) -> None:
        decay = self._decay()
        weight = min(1 - decay, requests / _REQUESTS_PER_SMOOTHING)
        most_s = _MOST_TIMES_THE_AVERAGE * max(self._seconds, _LEAST_AVERAGE_S)
        sample_s = min(max(wait_s, 0), most_s, _LONGEST_SAMPLE_S)
        self._seconds = self._seconds * decay + sample_s * weight
        self._noted_at = self._clock.now()

    def _decay(self) -> float:
        return math.exp((self._noted_at - self._clock.now()) / _SMOOTHING_S)
