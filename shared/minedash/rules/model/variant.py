"""The questions that every kind of game answers. The answers are in `rules/variants`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from minedash.board.sizes import BoardSpec, Size
from minedash.protocol.errors import ErrorKey
from minedash.protocol.terms import Mode, Penalty


@dataclass(frozen=True, kw_only=True, slots=True)
class Variant:
    """No field has a default: a variant answers them all, or names the one that it differs from."""

    name: Mode

    # Who may come
    opens_in: Literal["lobby", "setup"]
    access: Literal["open", "closed", "private"]
    """Newcomers get a board; or the room is locked for this game; or for good, to watchers too."""
    becomes_when_joined: "Variant | None"

    # The deal
    presets: Mapping[Size, BoardSpec]
    days_board: bool
    """It is dealt as the room opens, and is the same in every room for a day."""
    starts_covered: bool
    """No opening is dealt: the first uncover lays the mines, and starts the clock."""
    has_party_options: bool
    """Matches, teams, a closing time, handicaps and help."""

    # The clock
    countdown_ms: int
    has_time_limit: bool
    clock_stops: bool
    """For a pause, and while nobody is there. The boards are withheld meanwhile."""
    runs_unattended: bool
    """Once started, it is held only for the server's own outages, and gives all their time back."""
    waits_for_player: bool
    """A page that is out of sight counts as nobody there."""
    has_graces: bool
    """The finish stops waiting for someone who stays away."""
    last_look_ms: int
    """How long the last board shows its result before the standings."""

    # Moves
    classic_moves: bool
    """Question marks; openings that go round flags; a hit that shows every mine."""
    penalty_swaps: Mapping[Penalty, Penalty]
    """What a mine costs in place of what was chosen."""
    max_logged_moves: int

    # Results
    ranked: bool
    """There are others to be placed among."""
    scored: bool
    """Places give points for the evening."""
    best_time_keys: Mapping[bool, str]
    """Under what a device keeps a best time, by whether the board is guess-free."""
    saved: bool

    # Commands, moves aside
    commands: frozenset[type]
    refusals: Mapping[type, ErrorKey]
    """Why it does not take some of the others."""
