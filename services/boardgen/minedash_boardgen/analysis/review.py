"""One racer's log, replayed with a verdict and a proof for each move and each position."""

from minedash.board.cells import count_uncovered
from minedash.board.moves import play, targets
from minedash.board.sizes import Shape
from minedash.protocol.review import (
    MissingMoves,
    Pattern,
    Proof,
    ProofStep,
    PuzzleCause,
    Review,
    ReviewStep,
    Stall,
    Verdict,
)
from minedash.rules import variants
from minedash.rules.model.log import LoggedMove
from minedash.rules.model.penalty import freeze_ms
from minedash.rules.model.record import RaceRecord, RacerRecord
from minedash_boardgen.analysis import setbacks
from minedash_boardgen.analysis.analyst import STATES_PER_GAME, Analyst
from minedash_boardgen.analysis.proof_steps import StepFinder, hardest
from minedash_boardgen.analysis.setbacks import Setback, Wait
from minedash_boardgen.steps import Steps

_STALLS_SHOWN = 3
_SHORTEST_STALL_MS = 1_000

# By (restored, overflowed).
_MISSING_MOVES: dict[tuple[bool, bool], MissingMoves] = {
    (True, False): "first",
    (False, True): "last",
    (True, True): "both",
}
MISSING_SENTENCES: dict[MissingMoves, str] = {
    "first": "This game went on from a save, so the moves before that are missing.",
    "last": "This game had more moves than are kept, so the last ones are missing.",
    "both": (
        "This game went on from a save and had more moves than are kept, "
        "so its first and last moves are missing."
    ),
}


def review_of(
    record: RaceRecord, racer: RacerRecord, states: int = STATES_PER_GAME
) -> Steps[Review]:
    reviewer = _Reviewer(record, racer, states)
    for move in racer.moves:
        reviewer.replay(move)
        yield
    return (yield from reviewer.finish())


class _Proofs:
    """A review's proofs and their steps, each kept once, since most hold for many moves."""

    def __init__(self) -> None:
        self.proofs: list[Proof] = []
        self.steps: list[ProofStep] = []
        self.steps_of_proofs: list[list[int]] = []
        self._proof_indices: dict[str, int] = {}
        self._step_indices: dict[str, int] = {}

    def index(self, proof: Proof, steps: list[ProofStep]) -> int:
        indices = [self._index_of_step(step) for step in steps]
        index = self._proof_indices.setdefault(repr((proof, indices)), len(self.proofs))
        if index == len(self.proofs):
            self.proofs.append(proof)
            self.steps_of_proofs.append(indices)
        return index

    def steps_of(self, index: int) -> list[ProofStep]:
        return [self.steps[each] for each in self.steps_of_proofs[index]]

    def _index_of_step(self, step: ProofStep) -> int:
        index = self._step_indices.setdefault(repr(step), len(self.steps))
        if index == len(self.steps):
            self.steps.append(step)
        return index


class _Reviewer:
    def __init__(self, record: RaceRecord, racer: RacerRecord, states: int) -> None:
        self._record, self._racer = record, racer
        self._layout = layout = record.layout
        self._classic = variants.BY_NAME[record.mode].classic_moves
        self._shape = shape = Shape(layout.width, layout.height, len(layout.mines))
        self._analyst = Analyst(shape, states)
        # With an allowance of its own, so that explaining one move costs no other its verdict.
        self._explainer = Analyst(shape, states // 2)
        self._step_finder = StepFinder(shape)
        self._is_shared = len({move.seat for move in racer.moves} | {racer.standing["seat"]}) > 1
        self._cells = racer.start.cells
        self._steps: list[ReviewStep] = []
        self._proofs = _Proofs()
        self._setbacks: list[Setback] = []
        self._waits: list[Wait] = []
        self._start_proof = self._index(self._analyst.proof(self._cells, near=layout.opening))
        free_from_ms = max(racer.start.at_ms, racer.start.frozen_until_ms)
        self._wait = self._begin_wait(free_from_ms, layout.opening, self._start_proof)

    def replay(self, move: LoggedMove) -> None:
        before = self._cells
        outcome = play(self._layout, before, move.action, move.cell, classic=self._classic)
        verdict, own_proof = self._judge(move, outcome.hits)
        move_proof = self._index(own_proof)
        was_avoidable = verdict in ("guess", "mistake") and self._wait.pattern
        if was_avoidable and move.seat == self._racer.standing["seat"]:
            self._note_setback(move, outcome.hits, move_proof)
        self._cells = after = outcome.cells
        if outcome.cleared or (self._classic and outcome.hits):
            proof = None
        else:
            proof = self._index(self._analyst.proof(after, near=move.cell))
        if verdict:
            frozen_ms = self._frozen_ms() if outcome.hits else 0
            self._waits.append(self._wait._replace(to_ms=move.at_ms, frozen_ms=frozen_ms))
            self._wait = self._begin_wait(move.at_ms + frozen_ms, move.cell, proof)
        elif outcome.opened:
            self._wait = self._begin_wait(self._wait.from_ms, move.cell, proof)
        self._steps.append(
            ReviewStep(
                at_ms=move.at_ms,
                seat=move.seat,
                action=move.action,
                cell=move.cell,
                changes=[(cell, now) for cell, now in enumerate(after) if now != before[cell]],
                mines=list(outcome.hits),
                verdict=verdict,
                proof=proof,
                move_proof=move_proof,
            )
        )

    def finish(self) -> Steps[Review]:
        racer = self._racer
        missing_moves = _MISSING_MOVES.get((racer.restored, racer.overflowed))
        waits = [*self._waits, self._wait._replace(to_ms=self._end_ms())]
        own_waits = [] if self._is_shared or not self._waits else waits
        troubles = self._setbacks + setbacks.stalls(own_waits)
        return Review(
            type="review",
            race=self._record.race,
            seat=racer.standing["seat"],
            width=self._layout.width,
            height=self._layout.height,
            start_ms=racer.start.at_ms,
            end_ms=self._end_ms(),
            start_cells=racer.start.cells,
            start_proof=self._start_proof,
            steps=self._steps,
            proofs=self._proofs.proofs,
            proof_steps=self._proofs.steps,
            steps_of_proofs=self._proofs.steps_of_proofs,
            puzzles=(yield from setbacks.own_puzzles(self._shape, troubles)),
            # The last wait was cut short, or its player had gone.
            pattern_times=setbacks.pattern_times(own_waits[:-1]),
            stalls=_longest(waits),
            missing_moves=missing_moves,
            missing=MISSING_SENTENCES[missing_moves] if missing_moves else None,
        )

    def _judge(
        self, move: LoggedMove, hits: tuple[int, ...]
    ) -> tuple[Verdict | None, Proof | None]:
        cells = self._cells
        risked = targets(self._layout, cells, move.action, move.cell)
        if not risked or count_uncovered(cells) == 0:
            return None, None
        for mine in hits:
            if proof := self._explainer.proof_of_mine(cells, mine):
                return "mistake", proof
        # No inference can prove a mine safe, so a hit is never left unknown.
        verdict = "guess" if hits else self._analyst.judge(cells, risked)
        if verdict != "proved":
            return verdict, None
        return verdict, self._explainer.proof_of_safe(cells, risked[0], chorded=move.cell)

    def _index(self, proof: Proof | None) -> int | None:
        if not proof:
            return None
        return self._proofs.index(proof, self._step_finder.steps_of(self._cells, proof))

    def _note_setback(self, move: LoggedMove, hits: tuple[int, ...], proof: int | None) -> None:
        mistake = [] if proof is None else self._proofs.steps_of(proof)
        cell = mistake[-1]["mines"][0] if mistake else hits[0] if hits else move.cell
        cause: PuzzleCause = "hit" if hits else "guess"
        self._setbacks.append(Setback(cause, move.at_ms, self._cells, cell, mistake))

    def _begin_wait(self, from_ms: int, near: int, proof: int | None) -> Wait:
        pattern: Pattern | None = None if proof is None else hardest(self._proofs.steps_of(proof))
        if pattern and pattern != "one_number":
            simplest = self._step_finder.simplest(self._cells, near)
            pattern = hardest(simplest) if simplest else pattern
        return Wait(from_ms, from_ms, self._cells, near, pattern, frozen_ms=0)

    def _frozen_ms(self) -> int:
        """A team plays on while one of it is frozen."""
        gentle = self._racer.standing["gentle"]
        return 0 if self._is_shared else freeze_ms(self._record.penalty, gentle=gentle)

    def _end_ms(self) -> int:
        """Where the log stops, unless the racer was still at it when the race ended."""
        racer = self._racer
        last_ms = racer.moves[-1].at_ms if racer.moves else racer.start.at_ms
        if racer.standing["status"] == "racing" and not racer.overflowed:
            return max(last_ms, self._record.duration_ms)
        return last_ms


def _longest(waits: list[Wait]) -> list[Stall]:
    stalls = [wait for wait in waits if wait.length_ms >= _SHORTEST_STALL_MS]
    stalls.sort(key=lambda wait: -wait.length_ms)
    return [Stall(from_ms=wait.from_ms, to_ms=wait.to_ms) for wait in stalls[:_STALLS_SHOWN]]
