"""A seat's numbered moves, from being made to being answered."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from minedash.board.moves import Action
from minedash.protocol.errors import ErrorCode
from minedash.protocol.terms import MOVE_WINDOW


@dataclass(slots=True)
class Move:
    race: int
    seq: int
    action: Action
    cell: int
    due_at: float
    """On `time.monotonic`, as is `answered_at`."""
    answered_at: float | None = None
    """When a board acknowledged it. It stays None for a move that a new race made void."""
    refusal: ErrorCode | None = None
    """Why the rules turned it down, using up its number."""
    in_doubt: bool = False
    """The link was interrupted while it was unanswered, so a refusal may have gone unheard."""

    def encode(self) -> bytes:
        return (
            f'{{"type":"move","race":{self.race},"seq":{self.seq},'
            f'"action":"{self.action}","cell":{self.cell}}}'
        ).encode()


class MoveQueue:
    """Numbers moves, keeps them until they are answered, and lets a window of them out."""

    def __init__(self) -> None:
        self.race: int | None = None
        self.pending: deque[Move] = deque()
        self._last_seq = 0
        self._in_flight = 0

    def add(self, action: Action, cell: int, due_at: float) -> Move:
        if self.race is None:
            raise RuntimeError("There is no board to move on yet.")
        self._last_seq += 1
        move = Move(self.race, self._last_seq, action, cell, due_at)
        self.pending.append(move)
        return move

    def take_unsent(self) -> list[Move]:
        moves = list(islice(self.pending, self._in_flight, MOVE_WINDOW))
        self._in_flight += len(moves)
        return moves

    @property
    def newest_sent(self) -> Move | None:
        return self.pending[self._in_flight - 1] if self._in_flight else None

    def rewind(self) -> None:
        """Make every unanswered move unsent again."""
        self._in_flight = 0
        self.doubt()

    def doubt(self) -> None:
        for move in self.pending:
            move.in_doubt = True

    def void(self) -> None:
        self.pending.clear()
        self._in_flight = 0

    def refuse(self, seq: int, code: ErrorCode) -> None:
        for move in self.pending:
            if move.seq == seq:
                move.refusal = code

    def acknowledge(self, race: int, seq: int, now: float) -> list[Move]:
        """Follow a board, and return the moves that it answers."""
        pending = self.pending
        expected = pending[0].seq - 1 if pending else self._last_seq
        if race != self.race or seq < expected:
            # Another race, or a server that has gone back: the pending numbers mean nothing there.
            self.void()
            self.race, self._last_seq = race, seq
        answered = []
        while pending and pending[0].seq <= seq:
            move = pending.popleft()
            move.answered_at = now
            answered.append(move)
        self._in_flight = max(self._in_flight - len(answered), 0)
        self._last_seq = max(self._last_seq, seq)
        return answered
