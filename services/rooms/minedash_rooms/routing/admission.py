"""Whether this replica can take another room."""

from minedash.protocol.errors import RefusalError
from minedash.runtime.metrics import LoopLag
from minedash_rooms.settings import Settings


class Admission:
    def __init__(self, settings: Settings, lag: LoopLag) -> None:
        self._settings, self._lag = settings, lag
        self.rooms_in_all = 0
        """As Redis last counted them, plus those opened here since."""

    def count_new_room(self) -> None:
        self._lag.refuse_if_over(self._settings.overload_lag_ms)
        if self.rooms_in_all >= self._settings.max_rooms:
            raise RefusalError.of("server_full", retry_after_ms=10_000)
        self.rooms_in_all += 1
