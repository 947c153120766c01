"""One racer's log, replayed with a verdict and a proof for each move and each position."""

from minedash.board.cells import count_uncovered
from minedash.board.moves import play, targets
from minedash.board.sizes import Shape
from minedash.protocol.review import MissingMoves, Proof, Review, ReviewStep, Stall, Verdict
from minedash.rules import variants
from minedash.rules.model.log import LoggedMove
from minedash.rules.model.penalty import freeze_ms
from minedash.rules.model.record import RaceRecord, RacerRecord
from minedash_boardgen.analysis.analyst import STATES_PER_GAME, Analyst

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


class Reviewer:
    """Takes the log a move at a time, so that its caller can let other work in between."""

    def __init__(
        self, record: RaceRecord, racer: RacerRecord, states: int = STATES_PER_GAME
    ) -> None:
        self._record, self._racer = record, racer
        self._layout = layout = record.layout
        self._classic = variants.BY_NAME[record.mode].classic_moves
        shape = Shape(layout.width, layout.height, len(layout.mines))
        self._analyst = Analyst(shape, states)
        # With an allowance of its own, so that explaining one move costs no other its verdict.
        self._explainer = Analyst(shape, states // 2)
        self._cells = racer.start.cells
        self._steps: list[ReviewStep] = []
        self._proofs: list[Proof] = []
        self._proof_indices: dict[str, int] = {}
        self._start_proof = self._index(self._analyst.proof(self._cells, near=layout.opening))

    def replay(self, move: LoggedMove) -> None:
        before = self._cells
        outcome = play(self._layout, before, move.action, move.cell, classic=self._classic)
        verdict, move_proof = self._judge(move, outcome.hits)
        self._cells = after = outcome.cells
        if outcome.cleared or (self._classic and outcome.hits):
            proof = None
        else:
            proof = self._analyst.proof(after, near=move.cell)
        self._steps.append(
            ReviewStep(
                at_ms=move.at_ms,
                seat=move.seat,
                action=move.action,
                cell=move.cell,
                changes=[(cell, now) for cell, now in enumerate(after) if now != before[cell]],
                mines=list(outcome.hits),
                verdict=verdict,
                proof=self._index(proof),
                move_proof=self._index(move_proof),
            )
        )

    def review(self) -> Review:
        racer = self._racer
        missing_moves = _MISSING_MOVES.get((racer.restored, racer.overflowed))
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
            proofs=self._proofs,
            stalls=self._stalls(),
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
        index = self._proof_indices.setdefault(repr(proof), len(self._proofs))
        if index == len(self._proofs):
            self._proofs.append(proof)
        return index

    def _end_ms(self) -> int:
        """Where the log stops, unless the racer was still at it when the race ended."""
        racer = self._racer
        last_ms = racer.moves[-1].at_ms if racer.moves else racer.start.at_ms
        if racer.standing["status"] == "racing" and not racer.overflowed:
            return max(last_ms, self._record.duration_ms)
        return last_ms

    def _stalls(self) -> list[Stall]:
        standing = self._racer.standing
        # A team plays on while one of it is frozen.
        is_shared = len({step["seat"] for step in self._steps}) > 1
        frozen_ms = 0 if is_shared else freeze_ms(self._record.penalty, gentle=standing["gentle"])
        waits = []
        free_from_ms = max(self._racer.start.at_ms, self._racer.start.frozen_until_ms)
        for step in self._steps:
            if step["verdict"]:
                waits.append(Stall(from_ms=free_from_ms, to_ms=step["at_ms"]))
                free_from_ms = step["at_ms"] + (frozen_ms if step["mines"] else 0)
        waits.append(Stall(from_ms=free_from_ms, to_ms=self._end_ms()))
        stalls = [wait for wait in waits if _length_ms(wait) >= _SHORTEST_STALL_MS]
        return sorted(stalls, key=_length_ms, reverse=True)[:_STALLS_SHOWN]


def _length_ms(stall: Stall) -> int:
    return stall["to_ms"] - stall["from_ms"]
