"""A seat's numbered moves, each sent until a `board` acknowledges it."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice

from minedash.board.moves import Action
from minedash.protocol import client
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.server import Error, RoomView, ServerMessage
from minedash.protocol.terms import MOVE_WINDOW

RESEND_AFTER_S = 1.0
SHORTEST_RESEND_S = 0.25
"""One lost move brings an `out_of_sequence` for each that followed it, and one resend mends all."""

FINAL_REFUSALS = ("frozen", "paused", "not_racing", "no_board")
_MISTAKES = ("out_of_range", "malformed", "out_of_turn", "stale_race")


@dataclass(slots=True)
class Move:
    race: int
    seq: int
    action: Action
    cell: int
    due_at: float
    answered_at: float | None = None
    """When a board acknowledged it. It stays None for a move that a new race made void."""
    refusal: ErrorCode | None = None
    """Why it was turned down. Only `FINAL_REFUSALS` use up its number."""
    in_doubt: bool = False
    """The link was interrupted while it was unanswered, so a refusal may have gone unheard."""

    def encode(self) -> bytes:
        return (
            f'{{"type":"move","race":{self.race},"seq":{self.seq},'
            f'"action":"{self.action}","cell":{self.cell}}}'
        ).encode()


class MoveQueue:
    def __init__(self) -> None:
        self.race: int | None = None
        self.pending: deque[Move] = deque()
        """Those past the protocol's window wait their turn."""
        self._token: str | None = None
        self._acknowledged = 0
        self._in_flight = 0
        self._held = True
        """The server would refuse for good any move sent before the board is back in play."""
        self._dealing = False
        self._cell_count = math.inf
        self._room_has_race = True
        self._resend_at = math.inf
        self._resent_at = -math.inf

    @property
    def wake_at(self) -> float:
        return self._resend_at if self.pending and not self._held else math.inf

    @property
    def newest_sent(self) -> Move | None:
        """For scripts written against release 1.0."""
        return self.pending[self._in_flight - 1] if self._in_flight else None

    @property
    def has_unsent(self) -> bool:
        return not self._held and self._in_flight < min(len(self.pending), MOVE_WINDOW)

    def add(self, action: Action, cell: int, due_at: float, now: float | None = None) -> Move:
        """Give `now` for a move that is made later than it was due."""
        if self.race is None:
            raise RuntimeError("There is no board to move on yet.")
        if not self.pending:
            self._resend_at = (due_at if now is None else now) + RESEND_AFTER_S
        move = Move(self.race, self._acknowledged + len(self.pending) + 1, action, cell, due_at)
        self.pending.append(move)
        return move

    def take_unsent(self) -> list[Move]:
        if self._held:
            return []
        moves = list(islice(self.pending, self._in_flight, MOVE_WINDOW))
        self._in_flight += len(moves)
        return moves

    def receive(self, message: ServerMessage, now: float) -> list[Move]:
        """Returns the moves that the message acknowledges."""
        if message["type"] == "board":
            cells = message["cells"]
            self._cell_count, self._room_has_race = len(cells) if cells else math.inf, True
            return self.acknowledge(message["race"], message["seq"], now, cells is not None)
        if message["type"] == "room":
            self._on_room(message)
        elif message["type"] == "error":
            self._on_error(message, now)
        elif message["type"] == "availability" and message["available"]:
            self.resend(now)
        elif message["type"] == "welcome":
            if self._token not in (None, message["token"]):
                self.void()
            self._token, self._held = message["token"], True
        return []

    def acknowledge(self, race: int, seq: int, now: float, in_play: bool = True) -> list[Move]:
        pending = self.pending
        if race != self.race or seq < self._acknowledged:
            # Another race, or a server that has gone back: the pending numbers mean nothing there.
            self.void()
        answered = []
        while pending and pending[0].seq <= seq:
            move = pending.popleft()
            move.answered_at = now
            answered.append(move)
        if answered:
            self._in_flight = max(self._in_flight - len(answered), 0)
            self._resend_at = now + RESEND_AFTER_S
        self.race, self._acknowledged = race, seq
        if not in_play:
            self._held = True
        elif self._held:
            self.release(now)
        return answered

    def disconnect(self) -> None:
        self._held = True

    def tick(self, now: float) -> None:
        if now >= self.wake_at:
            self.resend(now)

    def release(self, now: float) -> None:
        """Stop holding moves back, whether or not the board is in play."""
        if self._held:
            self._held = False
            self.resend(now)

    def resend(self, now: float) -> None:
        if self.pending:
            self._resent_at, self._resend_at = now, now + RESEND_AFTER_S
            self.rewind()

    def rewind(self) -> None:
        """Make every unanswered move unsent again."""
        self._in_flight = 0
        self.doubt()

    def refuse(self, seq: int, code: ErrorCode) -> None:
        for move in self.pending:
            if move.seq == seq:
                move.refusal = code

    def _on_room(self, room: RoomView) -> None:
        self._room_has_race = room["race"] is not None and room["race"]["race"] == self.race
        if self._room_has_race:
            self.doubt()  # It may be making up for messages that the gateway missed.
        else:
            self.void()
        # Classic drops any move that comes while the first is waiting for its mines.
        if self._dealing and not room["dealing"]:
            self._held = True
        self._dealing = room["dealing"]

    def _on_error(self, error: Error, now: float) -> None:
        if error["code"] == "rate_limited":
            self._resend_at = now + error.get("retry_after_ms", RESEND_AFTER_S * 1000) / 1000
        elif error["code"] == "out_of_sequence":
            self._resend_at = max(now, self._resent_at + SHORTEST_RESEND_S)
        elif error["code"] in FINAL_REFUSALS:
            self.refuse(error.get("seq", 0), error["code"])
        elif error["code"] in _MISTAKES:
            self._drop_mistakes(error, now)

    def _drop_mistakes(self, error: Error, now: float) -> None:
        """The error's `seq` cannot say which: it may be absent, or from before a renumbering."""
        kept: deque[Move] = deque()
        for move in self.pending:
            if code := self._mistake_in(move, error):
                move.refusal = code
            else:
                move.seq = self._acknowledged + len(kept) + 1
                kept.append(move)
        if len(kept) < len(self.pending):
            self.pending, self._in_flight = kept, 0
            self.resend(now)

    def _mistake_in(self, move: Move, error: Error) -> ErrorCode | None:
        if error["code"] == "stale_race":
            return None if self._room_has_race else "stale_race"
        if error["code"] == "out_of_turn":
            return "out_of_turn" if "seq" in error and move.action == "question" else None
        try:
            client.parse_message(move.encode())
        except RefusalError as refusal:
            return refusal.code
        return "out_of_range" if int(move.cell) >= self._cell_count else None

    def doubt(self) -> None:
        for move in self.pending:
            move.in_doubt = True

    def void(self) -> None:
        self.pending.clear()
        self._in_flight = 0
