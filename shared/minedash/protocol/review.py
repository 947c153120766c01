"""What the analysis of a board says: hints and reviews."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from minedash.board.moves import Action

Verdict = Literal["proved", "guess", "mistake", "unknown"]


class Proof(TypedDict):
    """Why `cell` is safe, or in a mistake a mine: these numbers prove it, given these mines."""

    cell: int
    numbers: list[int]
    mines: list[int]
    reason: str
    argument: str
    """The reason without its remark on a wrong flag, which may have been lifted since."""


class Hint(TypedDict):
    type: Literal["hint"]
    race: int
    proof: Proof
    id: NotRequired[int]


class ReviewStep(TypedDict):
    """One move, and the position that it left."""

    at_ms: int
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
    missing: str | None
    """A sentence, if the log lacks the start or the end of the game."""
    id: NotRequired[int]
