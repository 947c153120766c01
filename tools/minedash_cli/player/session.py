"""One client's side of the protocol: it enters, keeps the latest views, and resends its moves.

Nothing here waits. `Player` adds the waiting; the load tester listens as an `Observer` instead.
"""

import asyncio
import math
import secrets
from time import monotonic
from typing import Any

import orjson

from minedash.board.moves import Action
from minedash.protocol.server import BoardView, Error, Progress, RoomView, ServerMessage, Welcome
from minedash.protocol.terms import PROTOCOL_VERSION
from minedash_cli.player.audit import Audit
from minedash_cli.player.link import FIRST_RETRY_S, Link
from minedash_cli.player.moves import Move, MoveQueue

SILENCE_S = 1.0
RESEND_GAP_S = 0.25
TIMER_GRID_S = 0.05
"""Timers land on this grid, so that a crowd of sessions shares a few wake-ups."""

_PROGRESS = b'{"type":"progress"'
FINAL_REFUSALS = ("frozen", "paused", "not_racing", "no_board")


class Observer:
    """Hears of each event after the session has taken it in."""

    def on_message(self, message: ServerMessage) -> None:
        pass

    def on_answered(self, moves: list[Move]) -> None:
        pass

    def on_drop(self) -> None:
        """The socket closed, or could not be opened."""


class Session:
    def __init__(
        self, url: str, entry: dict[str, Any], observer: Observer, *, follow_progress: bool = True
    ) -> None:
        self.entry = {"protocol": PROTOCOL_VERSION, "client": secrets.token_urlsafe(16), **entry}
        """What opens each socket. After a welcome, it is the way back to the same seat."""
        self.welcome: Welcome | None = None
        self.room: RoomView | None = None
        self.board: BoardView | None = None
        self.ended_by: Error | None = None
        """The error with which the server closed the socket for good."""
        self.connected = False
        self.available = True
        self.closed = False
        self.bytes_received = 0
        self.audit = Audit()
        self.moves = MoveQueue()
        self.link = Link(url, self._on_open, self._on_text, self._on_drop)
        self._observer = observer
        self._follow_progress = follow_progress
        self._has_board = False
        self._active_at = 0.0
        self._resent_at = -math.inf
        self._resend_at: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self.link.start()
        self._on_timer()

    def stop(self) -> None:
        """Close the socket and stay away, as closing a tab does."""
        self.closed, self.connected = True, False
        self.link.stop()
        if self._timer:
            self._timer.cancel()

    def send(self, kind: str, /, **fields: Any) -> bool:
        """Send a command, once. False if there is no socket."""
        return self.send_raw(orjson.dumps({"type": kind, **fields}))

    def send_raw(self, text: bytes) -> bool:
        return self.link.send(text)

    def move(self, action: Action, cell: int, due_at: float | None = None) -> Move:
        """Number a move and send it, now or when possible, and again until it is answered."""
        now = monotonic()
        if not self.moves.pending:
            self._active_at = now
        move = self.moves.add(action, cell, due_at or now)
        self._flush()
        return move

    def _flush(self) -> None:
        if self.connected and self._resend_at is None:
            for move in self.moves.take_unsent():
                self.send_raw(move.encode())

    def _resend(self) -> None:
        self._resend_at = None
        self._active_at = self._resent_at = monotonic()
        self.moves.rewind()
        self._flush()

    def _probe(self) -> None:
        """After a silence, repeat only the newest move: a slow server has no need of them all.
        If an earlier one was lost, `out_of_sequence` says so."""
        self._active_at = monotonic()
        self.moves.doubt()
        if self.connected and (move := self.moves.newest_sent):
            self.send_raw(move.encode())

    def _resend_later(self, at: float) -> None:
        if self._resend_at is None or at > self._resend_at:
            self._resend_at = at
            self._set_timer(min(at, monotonic() + SILENCE_S))

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        delay = math.ceil(at / TIMER_GRID_S) * TIMER_GRID_S - monotonic()
        self._timer = asyncio.get_running_loop().call_later(max(delay, 0.001), self._on_timer)

    def _next_resend(self) -> float:
        if self._resend_at is not None:
            return self._resend_at
        return self._active_at + SILENCE_S if self.moves.pending else math.inf

    def _on_timer(self) -> None:
        now = monotonic()
        self.link.check_alive(now)
        if self._resend_at is not None and now >= self._resend_at:
            self._resend()
        elif now >= self._next_resend():
            self._probe()
        self._set_timer(min(self._next_resend(), now + SILENCE_S))

    def _on_open(self) -> None:
        self.send_raw(orjson.dumps(self.entry))

    def _on_drop(self) -> None:
        self.connected = self._has_board = False
        self._observer.on_drop()

    def _on_text(self, text: bytes) -> None:
        self.bytes_received += len(text)
        if not self._follow_progress and text.startswith(_PROGRESS):
            return
        message: ServerMessage = orjson.loads(text)
        if message["type"] == "board":
            self._on_board(message)
        elif message["type"] == "progress":
            self._on_progress(message)
        elif message["type"] == "room":
            self._on_room(message)
        elif message["type"] == "welcome":
            self._on_welcome(message)
        elif message["type"] == "error":
            self._on_error(message)
        elif message["type"] == "availability":
            self.available = message["available"]
            if self.available:
                self._resend()
        self._observer.on_message(message)

    def _on_welcome(self, welcome: Welcome) -> None:
        self.welcome, self.connected, self.available = welcome, True, True
        self.link.retry_s = FIRST_RETRY_S
        way_back = {"type": "rejoin", "token": welcome["token"]} if welcome["token"] else {}
        self.entry = {
            "type": "watch",
            "protocol": PROTOCOL_VERSION,
            "client": self.entry["client"],
            "code": welcome["code"],
            **way_back,
        }

    def _on_room(self, room: RoomView) -> None:
        self.room = room
        self.audit.check_room(room, self.welcome and self.welcome["seat"])
        if room["race"] and room["race"]["race"] == self.moves.race:
            self.moves.doubt()  # It may be making up for messages that the gateway missed.
        else:
            self.moves.void()

    def _on_board(self, board: BoardView) -> None:
        now = monotonic()
        self.board = board
        answered = self.moves.acknowledge(board["race"], board["seq"], now)
        self.audit.check_board(board, answered)
        if not self._has_board:
            self._has_board = True
            self._resend()
        elif self.moves.pending:
            self._flush()
        if answered:
            self._active_at = now
            self._observer.on_answered(answered)

    def _on_progress(self, progress: Progress) -> None:
        race = self.room and self.room["race"]
        if race and race["race"] == progress["race"]:
            race["clock_ms"] = progress["clock_ms"]
            changed: dict[int, Any] = {racer["seat"]: racer for racer in progress["racers"]}
            for racer in race["racers"]:
                racer.update(changed.get(racer["seat"], {}))

    def _on_error(self, error: Error) -> None:
        retry_s = error.get("retry_after_ms", 0) / 1000
        if error["closing"]:
            self.connected = self._has_board = False
            if "retry_after_ms" in error:
                self.link.retry_s = max(retry_s, self.link.retry_s)
            else:
                self.ended_by = error
                self.stop()
        elif error["code"] == "rate_limited":
            # `retry_s` earns one move, and the rest of a backlog would only be refused again.
            self._resend_later(monotonic() + max(retry_s, SILENCE_S))
        elif error["code"] == "out_of_sequence":
            self._resend_later(self._resent_at + RESEND_GAP_S)
        elif "seq" in error and error["code"] in FINAL_REFUSALS:
            self.moves.refuse(error["seq"], error["code"])
