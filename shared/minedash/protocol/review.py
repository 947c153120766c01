"""What the analysis of a board says: hints and reviews."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from minedash.board.moves import Action

Verdict = Literal["proved", "guess", "mistake", "unknown"]
ProofRule = Literal[
    "empty",
    "complete",
    "shared",
    "needs_all",
    "needs_unshared",
    "fits_safe",
    "fits_mine",
    "total_safe",
    "total_mine",
    "all_found",
    "only_mines_left",
]
MissingMoves = Literal["first", "last", "both"]


class Proof(TypedDict):
    """Why `cell` is safe, or in a mistake a mine: these numbers prove it, given these mines."""

    cell: int
    numbers: list[int]
    mines: list[int]
    rule: ProofRule
    params: dict[str, int]
    reason: str
    """The rule and its parameters in English, with a remark if `cell` is wrongly flagged."""


class Hint(TypedDict):
    type: Literal["hint"]
    race: int
    proof: Proof
    id: NotRequired[int]


class ReviewStep(TypedDict):
    """One move, and the position that it left."""

    at_ms: int
    seat: int
    """Who made it: on a team's board, any of the team."""
    action: Action
    cell: int
    changes: list[tuple[int, str]]
    """(cell, what it shows now)."""
    mines: list[int]
    """Those that went off."""
    verdict: Verdict | None
    """Null for a move that risked nothing: a mark, an idle tap, classic's first click."""
    proof: int | None
    """An index into `proofs`: a square that is provably safe after this move."""
    move_proof: int | None
    """Another index: what could be proved of this move's own square, before it was made."""


class Stall(TypedDict):
    from_ms: int
    to_ms: int


class Review(TypedDict):
    """One racer's game. Also `GET api/shares/SHARE/reviews/SEAT`."""

    type: Literal["review"]
    race: int
    seat: int
    width: int
    height: int
    start_ms: int
    end_ms: int
    start_cells: str
    start_proof: int | None
    steps: list[ReviewStep]
    proofs: list[Proof]
    stalls: list[Stall]
    """The longest waits between uncovers, freezes aside, longest first."""
    missing_moves: MissingMoves | None
    """Those that the log lacks, if any."""
    missing: str | None
    """The same, as a sentence."""
    id: NotRequired[int]
