"""What the analysis of a board says: hints, reviews and puzzles."""

from typing import Literal, NotRequired, get_args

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
StepRule = Literal[ProofRule, "one_two_one", "one_two_two_one"]
Lesson = Literal[
    "one_number",
    "one_one",
    "one_two",
    "one_two_one",
    "one_two_two_one",
    "reduced_one_one",
    "reduced_one_two",
    "reduced_one_two_one",
    "reduced_one_two_two_one",
]
"""A reduced pattern shows only once known mines are taken away from its numbers."""
Pattern = Literal[Lesson, "two_numbers", "many_numbers"]
"""Easiest first. Players have no name for the last two."""
PuzzleCause = Literal["hit", "guess", "stall"]
MissingMoves = Literal["first", "last", "both"]

LESSONS: tuple[Lesson, ...] = get_args(Lesson)
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)


class Proof(TypedDict):
    """Why `cell` is safe, or in a mistake a mine: these numbers prove it, given these mines."""

    cell: int
    numbers: list[int]
    mines: list[int]
    rule: ProofRule
    params: dict[str, int]
    reason: str
    """The rule and its parameters in English, with a remark if `cell` is wrongly flagged."""


class ProofStep(TypedDict):
    """These `numbers`, given the `known` mines, prove these `mines` and these `safe` cells."""

    numbers: list[int]
    known: list[int]
    """Each is showing, or flagged and provable, or among the `mines` of an earlier step."""
    shared: list[int]
    """With two numbers, the undecided cells that touch both."""
    mines: list[int]
    safe: list[int]
    """Empty but for the last step of a safe cell's proof, where that cell comes first."""
    rule: StepRule
    params: dict[str, int]
    pattern: Pattern


class Hint(TypedDict):
    type: Literal["hint"]
    race: int
    proof: Proof
    steps: list[ProofStep]
    """From what the player has found to the proof's cell."""
    id: NotRequired[int]


class Puzzle(TypedDict):
    """A position in which to find a safe cell. Also `GET api/puzzles/LESSON`."""

    width: int
    cells: str
    """Every flag is on a mine that can be proved."""
    safe: list[int]
    """Every covered cell that can be proved safe."""
    mines: list[int]
    """Every covered cell that can be proved a mine."""
    steps: list[ProofStep]
    """The simplest proof of one of `safe`."""
    pattern: Pattern
    """The hardest among the steps."""


class OwnPuzzle(TypedDict):
    """A position in which the player went wrong or was slow, though a cell was provably safe."""

    puzzle: Puzzle
    cause: PuzzleCause
    at_ms: int
    cell: int | None
    """The mine that was hit, or the cell that was guessed. Null for a stall."""
    mistake: list[ProofStep]
    """The proof that `cell` is a mine, if there is one."""
    stalled_ms: int
    """0 but for a stall."""


class PatternTime(TypedDict):
    """How a game went in the positions whose simplest proof needed this pattern."""

    pattern: Pattern
    count: int
    lost_ms: int
    """Waits beyond the game's median wait, and freezes."""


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
    proof_steps: list[ProofStep]
    steps_of_proofs: list[list[int]]
    """For each of `proofs`, its steps, as indices into `proof_steps`."""
    puzzles: list[OwnPuzzle]
    pattern_times: list[PatternTime]
    stalls: list[Stall]
    """The longest waits between uncovers, freezes aside, longest first."""
    missing_moves: MissingMoves | None
    """Those that the log lacks, if any."""
    missing: str | None
    """The same, as a sentence."""
    id: NotRequired[int]
