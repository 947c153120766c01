"""A match or a knockout, as data."""

from dataclasses import dataclass, field

from minedash.protocol.server import MatchPlayer
from minedash.protocol.terms import Format


@dataclass(slots=True)
class Side:
    """What is ranked: a team, or without teams a seat."""

    number: int
    points: int = 0
    out_after: int | None = None
    """The last race that it had a part in, once it can no longer win."""
    out_place: int = 0
    """Its place in that race, in a knockout."""


@dataclass(slots=True)
class Tally:
    """What one player has done so far, for the awards."""

    seat: int
    races: int = 0
    hits: int = 0
    opened: int = 0
    fastest_ms: int | None = None
    closest_ms: int | None = None
    """The least by which a clear missed first place."""
    last_place: int = 0
    best_climb: int = 0
    """The most places gained from one race to the next."""


@dataclass(slots=True)
class Match:
    format: Format
    teams: int
    played: int = 0
    deciding: bool = False
    sides: dict[int, Side] = field(default_factory=dict)
    tallies: dict[int, Tally] = field(default_factory=dict)
    podium: dict[int, list[MatchPlayer]] | None = None
    """Once it is over: each side's players then, so that leaving changes nothing."""

    @property
    def has_begun(self) -> bool:
        """A knockout's first race may have to be run again."""
        return self.played > 0 or self.deciding

    @property
    def is_knockout(self) -> bool:
        return self.format == "knockout"

    @property
    def against_the_clock(self) -> bool:
        return self.teams == 1
