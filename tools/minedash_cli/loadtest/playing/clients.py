"""The simulated people: watchers, and racers who move whenever the pacer says."""

import random
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from minedash.board.cells import COVERED, FLAG
from minedash.board.moves import Action
from minedash.protocol.server import Error, ServerMessage
from minedash.resend.moves import FINAL_REFUSALS
from minedash_cli.loadtest.measuring.measurement import KEPT_FINDINGS
from minedash_cli.loadtest.measuring.tally import Tally
from minedash_cli.loadtest.plan import Plan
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
        self._joining_since: float | None = None
        self._welcomed = False

    def start(self) -> None:
        self.started_at = self._joining_since = monotonic()
        self.session.start()

    def leave(self) -> None:
        self._account_for_session()
        self._tally.departures.clients += 1
        self._tally.departures.cut_off += not self.online
        self.session.stop()

    @property
    def online(self) -> bool:
        return self.session.connected and self.session.available

    @property
    def is_settled(self) -> bool:
        """There is nothing more to wait for."""
        session = self.session
        return session.closed or not self._welcomed or (self.online and not session.moves.pending)

    def on_message(self, message: ServerMessage) -> None:
        if message["type"] == "welcome":
            self._note_answer("welcome")
            if self._joining_since is None:
                self._tally.counts.reconnects += 1
            else:
                self._tally.counts.joins.add(monotonic() - self._joining_since)
            self._joining_since, self._welcomed = None, True
        elif message["type"] == "error" and not _is_rules_refusal(message):
            self._note_answer(message["code"])
            self.last_error = message
            self._tally.count_error(message["code"])
            if self.session.ended_by:
                self.session.audit.lose_race(f"the seat is gone ({message['code']})")

    def _note_answer(self, code: str) -> None:
        if self.started_at and not self.first_answer:
            self.first_answer = EntryAnswer(code, monotonic() - self.started_at)

    def _account_for_session(self) -> None:
        session, departures, now = self.session, self._tally.departures, monotonic()
        # A move that was never answered has waited at least this long.
        for move in session.moves.pending:
            self._tally.time(move, now)
        departures.unanswered += len(session.moves.pending)
        departures.lost += session.audit.lost
        departures.repeated += session.audit.repeated
        if welcome := session.welcome:
            departures.findings += (
                f"Room {welcome['code']}, seat {welcome['seat']}, {finding}."
                for finding in session.audit.findings
            )
            del departures.findings[KEPT_FINDINGS:]
        if self.last_error and not (self.online and departures.refusal):
            departures.refusal = self.last_error["message"]
        if session.link.failure and not self.online:
            departures.link_failure = f"Cannot reach {session.link.url}: {session.link.failure}."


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
        self._plan, self._entry = plan, entry
        self._lookahead = _by_chance(plan.mix.lookahead)
        self._proved = proved
        self._on_change = on_change
        self._cells: str | None = None
        """The board while it is in play. An outage leaves it so, and the moves pile up."""
        self._race = 0
        self._solver: Solver | None = None
        self._last_uncover = 0
        self._flagged: int | None = None
        self._counted_as_connected = False
        self._race_seen_ended = 0
        self._review_asked_at = 0.0

    def leave(self) -> None:
        self._give_up_seat()
        super().leave()
        self._count_state()

    def enter_again(self) -> None:
        """Leave the room, and come to a new one on a new connection, as the next visitor would."""
        self._give_up_seat()
        self._account_for_session()
        self.session.stop()
        self._tally.discarded_sessions += 1
        self.session = Session(self._plan.url, self._entry, self, follow_progress=False)
        self._race = self._race_seen_ended = 0
        self._count_state()
        self.start()

    def is_done_with(self, race: int) -> bool:
        """It has seen the standings, and had its review if it wanted one."""
        session = self.session
        return session.closed or (self._race_seen_ended >= race and not session.commands.pending)

    def take_turn(self, due_at: float) -> None:
        if self._cells is not None:
            self._tally.counts.sent += 1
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
        elif message["type"] == "room" and message["phase"] == "standings" and message["race"]:
            self._on_standings(message["race"]["race"])
        elif message["type"] == "review":
            self._tally.counts.reviews.add(monotonic() - self._review_asked_at)
        self._count_state()
        self._on_change(self)

    def on_drop(self) -> None:
        self._count_state()

    def _on_standings(self, race: int) -> None:
        if race > self._race_seen_ended:
            self._race_seen_ended = race
            if _by_chance(self._plan.mix.reviews) and self.session.welcome:
                self._review_asked_at = monotonic()
                self.session.send("get_review", seat=self.session.welcome["seat"])

    def _give_up_seat(self) -> None:
        self._tally.received_by_departed += self.session.bytes_received
        self.session.send("leave")

    def _count_state(self) -> None:
        was_racing, self._cells = self._cells is not None, self._board_in_play()
        if change := (self._cells is not None) - was_racing:
            self._tally.racing.change(change)
        self._tally.connected += self.session.connected - self._counted_as_connected
        self._counted_as_connected = self.session.connected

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


def _by_chance(percent: int) -> bool:
    return random.random() * 100 < percent
