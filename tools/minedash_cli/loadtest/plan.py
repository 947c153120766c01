"""The load to apply."""

from dataclasses import dataclass

from minedash.board.sizes import RaceSize

RAMP_PLAYERS_PER_S = 200


@dataclass(frozen=True)
class Plan:
    url: str
    players: int
    room_size: int = 8
    size: RaceSize = "hard"
    rate: float = 3
    seconds: float = 30
    ramp_s: float | None = None
    watchers: int = 0
    """In each room, as `bots` are."""
    bots: int = 0
    churn: float = 0
    """Connections cut each second, over the whole crowd."""
    max_p99_ms: float | None = None
    patience_s: float = 15
    """How long to wait for the first races to start, and for the last answers."""
    lookahead: bool = False

    @property
    def room_sizes(self) -> list[int]:
        full, rest = divmod(self.players, self.room_size)
        return [self.room_size] * full + ([rest] if rest else [])

    @property
    def connections(self) -> int:
        return self.players + self.watchers * len(self.room_sizes)

    @property
    def arrival_s(self) -> float:
        return self.connections / RAMP_PLAYERS_PER_S if self.ramp_s is None else self.ramp_s
