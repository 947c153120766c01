"""The simulated people: watchers, and racers who move whenever the pacer says."""

from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from minedash.board.cells import COVERED, FLAG
from minedash.board.moves import Action
from minedash.protocol.server import Error, ServerMessage
from minedash.resend.moves import FINAL_REFUSALS
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.tally import Tally
from minedash_cli.player import Move, Observer, Session
from minedash_cli.player.solver import Proved, Solver


class EntryAnswer(NamedTuple):
    code: str
    """The error's, or "welcome"."""
    waited_s: float


class Client(Observer):
    """Holds a connection and counts its troubles, which is all that a watcher does."""

    def __init__(self, url: str, entry: dict[str, Any], tally: Tally) -> None:
        self.session = Session(url, entry, self, follow_progress=False)
        self.last_error: Error | None = None
        self.first_answer: EntryAnswer | None = None
        self.started_at: float | None = None
        self._tally = tally
        self._welcomed = False

    def start(self) -> None:
        self.started_at = monotonic()
        self.session.start()

    @property
    def online(self) -> bool:
        return self.session.connected and self.session.available

    def on_message(self, message: ServerMessage) -> None:
        if message["type"] == "welcome":
            self._note_answer("welcome")
            self._tally.reconnects += self._welcomed
            self._welcomed = True
        elif message["type"] == "error" and not _is_rules_refusal(message):
            self._note_answer(message["code"])
            self.last_error = message
            self._tally.errors[message["code"]] += 1
            if self.session.ended_by:
                self.session.audit.lose_race(f"the seat is gone ({message['code']})")

    def _note_answer(self, code: str) -> None:
        if self.started_at and not self.first_answer:
            self.first_answer = EntryAnswer(code, monotonic() - self.started_at)


class Racer(Client):
    def __init__(
        self,
        plan: Plan,
        entry: dict[str, Any],
        tally: Tally,
        proved: Proved,
        on_change: Callable[["Racer"], None],
    ) -> None:
        super().__init__(plan.url, entry, tally)
        self.has_raced = False
        self.last_accepted: Move | None = None
        self._lookahead = plan.lookahead
        self._proved = proved
        self._on_change = on_change
        self._cells: str | None = None
        """The board while it is in play. An outage leaves it so, and the moves pile up."""
        self._race = 0
        self._solver: Solver | None = None
        self._last_uncover = 0
        self._flagged: int | None = None

    def take_turn(self, due_at: float) -> None:
        if self._cells is not None:
            self._tally.sent += 1
            action, cell = self._choose(self._cells)
            move = self.session.move(action, cell, due_at)
            if action == "uncover":
                self._last_uncover = move.seq

    def _choose(self, cells: str) -> tuple[Action, int]:
        assert self._solver
        # Until the last uncover is answered, the numbers would only prove the same cells again.
        pending = self.session.moves.pending
        waiting = pending and pending[0].seq <= self._last_uncover
        cell = self._solver.take(cells) if waiting else self._solver.deduce(cells)
        if cell is not None and cell != self._flagged:
            return "unmark" if cells[cell] == FLAG else "uncover", cell
        if self._flagged is None:
            self._flagged = max(cells.find(COVERED), 0)
            return "flag", self._flagged
        cell, self._flagged = self._flagged, None
        return "unmark", cell

    def on_answered(self, moves: list[Move]) -> None:
        self._tally.acknowledge(moves)
        if not moves[-1].refusal:
            self.last_accepted = moves[-1]

    def on_message(self, message: ServerMessage) -> None:
        if message["type"] == "board" and self._cells and message["race"] == self._race:
            cells = message["cells"]
            if cells and message["status"] == "racing":
                self._cells = cells
                return
        super().on_message(message)
        if message["type"] == "welcome" and self._lookahead:
            self.session.send("set_lookahead", on=True)
        was_racing, self._cells = self._cells is not None, self._board_in_play()
        self._tally.count_racing((self._cells is not None) - was_racing)
        self._on_change(self)

    def _board_in_play(self) -> str | None:
        room, board = self.session.room, self.session.board
        race = room and room["race"]
        if self.session.closed or not race or not board or board["race"] != race["race"]:
            return None
        if race["ending"] or board["status"] != "racing" or board["cells"] is None:
            return None
        if race["race"] != self._race:
            self._race = race["race"]
            self._solver = Solver(race["width"], race["height"], self._proved)
            self._last_uncover, self._flagged = 0, None
            self.has_raced = True
        return board["cells"]


def _is_rules_refusal(error: Error) -> bool:
    return "seq" in error and error["code"] in FINAL_REFUSALS
