"""The load to apply, and what is expected of the server."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from minedash.board.sizes import RaceSize
from minedash_cli.loadtest.mix import RACES, Mix, RoomPlan

RAMP_CONNECTIONS_PER_S = 200


@dataclass(frozen=True)
class Plan:
    url: str
    players: int
    """The most at any time."""
    room_size: int = 8
    size: RaceSize = "hard"
    rate: float = 3
    seconds: float = 30
    ramp_s: float | None = None
    ramp_connections_per_s: float = RAMP_CONNECTIONS_PER_S
    """Unless there is a `ramp_s`."""
    watchers: int = 0
    """In each room that admits them, as `bots` are."""
    bots: int = 0
    churn: float = 0
    """Connections cut each second, over the whole crowd."""
    patience_s: float = 15
    """How long to wait for the first races to start, and for the last answers."""
    mix: Mix = RACES

    def rooms(self, players: int) -> list[RoomPlan]:
        return list(self.mix.rooms(players, self.room_size))

    def watchers_in(self, room: RoomPlan) -> int:
        return 0 if room.traits.is_private else self.watchers

    def ramp_for(self, connections: int) -> float:
        return connections / self.ramp_connections_per_s if self.ramp_s is None else self.ramp_s

    @property
    def connections(self) -> int:
        """At most."""
        return self.players + self.watchers * -(-self.players // self.room_size)


class Thresholds(NamedTuple):
    max_p99_ms: float | None = None
    max_errors: int | None = None
    min_throughput: float | None = None


class Stage(NamedTuple):
    players: int
    seconds: float


def parse_stages(text: str) -> list[Stage]:
    stages = [_parse_stage(part.strip()) for part in text.split(",")]
    if not any(stage.players for stage in stages):
        raise ValueError("At least one stage needs players.")
    return stages


def _parse_stage(text: str) -> Stage:
    players, _, seconds = text.partition(":")
    try:
        stage = Stage(int(players), float(seconds))
    except ValueError:
        raise ValueError(f"{text!r} is not PLAYERS:SECONDS, as in 200:30,1000:60,0:10.") from None
    if stage.players < 0 or not 0 < stage.seconds < math.inf:
        raise ValueError(f"{text!r} needs 0 or more players, and more than 0 seconds.")
    return stage
