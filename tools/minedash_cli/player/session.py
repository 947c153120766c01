"""One client's side of the protocol: it enters, keeps the latest views, and drives the queues of
`minedash.resend` with a socket and a clock.

Nothing here waits. `Player` adds the waiting; the load tester listens as an `Observer` instead.
"""

import asyncio
import math
import secrets
from collections import deque
from time import monotonic
from typing import Any, cast

import orjson

from minedash.board.moves import Action
from minedash.protocol.server import BoardView, Error, Progress, RoomView, ServerMessage, Welcome
from minedash.protocol.terms import PROTOCOL_VERSION
from minedash.resend import CommandQueue, Move, MoveQueue
from minedash.resend import moves as _moves
from minedash_cli.player.audit import Audit
from minedash_cli.player.link import FIRST_RETRY_S, GatewaySocket

LONGEST_SLEEP_S = 1.0
"""No longer than a queue waits for an answer, so that a new move need not touch the timer."""
TIMER_GRID_S = 0.05
"""Timers land on this grid, so that a crowd of sessions shares a few wake-ups."""

# Where release 1.0 had these, and under its names.
SILENCE_S = _moves.RESEND_AFTER_S
RESEND_GAP_S = _moves.SHORTEST_RESEND_S
FINAL_REFUSALS = _moves.FINAL_REFUSALS

_PROGRESS = b'{"type":"progress"'
_REMEMBERED_ANSWERS = 64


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
        self.commands = CommandQueue(first_id=secrets.randbits(48))
        self.link = GatewaySocket(url, self._on_open, self._on_text, self._on_drop)
        self._observer = observer
        self._follow_progress = follow_progress
        self._answered_ids: deque[int] = deque(maxlen=_REMEMBERED_ANSWERS)
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf

    def start(self) -> None:
        self.link.start()
        self._on_timer()

    def stop(self) -> None:
        """Close the socket and stay away, as closing a tab does."""
        self._send_waiting_commands()
        self.commands.abandon()
        self.closed, self.connected = True, False
        self.link.stop()
        if self._timer:
            self._timer.cancel()

    def send(self, kind: str, /, **fields: Any) -> bool:
        """Send a command, in its turn and until it is answered. False if there is no socket."""
        takes_ids = self.connected and self.welcome and self.welcome.get("command_ids")
        # The gateway itself repeats the latest `set_page_hidden`, so that must not wait in line.
        if not takes_ids or "id" in fields or kind == "set_page_hidden":
            return self.send_raw(orjson.dumps({"type": kind, **fields}))
        orjson.dumps(fields)  # What cannot be sent must fail here, not when its turn comes.
        if kind == "leave":
            self._send_waiting_commands()
        self.commands.add(kind, fields, monotonic())
        self._flush()
        return True

    def send_raw(self, text: bytes) -> bool:
        """Send these bytes, once."""
        self._send_waiting_commands()
        return self._write(text)

    def move(self, action: Action, cell: int, due_at: float | None = None) -> Move:
        """Number a move and send it, now or when possible, and again until it is answered."""
        now = monotonic()
        move = self.moves.add(action, cell, due_at or now, now)
        if self.connected and self.board and self.board["cells"] is None:
            self.moves.release(now)  # A script that taps a withheld board wants the refusal.
        if self.commands.pending:
            self._send_waiting_commands()
        self._send_moves()
        return move

    def _write(self, text: bytes) -> bool:
        return self.link.send(text)

    def _send_waiting_commands(self) -> None:
        """So that what a script does next, without waiting, does not get ahead of them."""
        for command in self.commands.take_unsent(out_of_turn=True):
            self._write(command.encode())

    def _send_moves(self) -> None:
        for move in self.moves.take_unsent():
            self._write(move.encode())

    def _flush(self) -> None:
        """Send what the queues have ready, and wake when they next have something."""
        wake_at = self.moves.wake_at
        if self.commands.pending:
            for command in self.commands.take_unsent():
                self._write(command.encode())
            wake_at = min(wake_at, self.commands.wake_at)
        self._send_moves()
        if wake_at < self._timer_at and not self.closed:
            self._set_timer(wake_at)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = at
        delay = math.ceil(at / TIMER_GRID_S) * TIMER_GRID_S - monotonic()
        self._timer = asyncio.get_running_loop().call_later(max(delay, 0.001), self._on_timer)

    def _on_timer(self) -> None:
        now = monotonic()
        self.link.check_alive(now)
        self.moves.tick(now)
        self._set_timer(min(self.moves.wake_at, now + LONGEST_SLEEP_S))
        if self.commands.pending:
            self.commands.tick(now)
        self._flush()

    def _on_open(self) -> None:
        self._write(orjson.dumps(self.entry))

    def _on_drop(self) -> None:
        self._disconnect()
        self._observer.on_drop()

    def _disconnect(self) -> None:
        self.connected = False
        self.moves.disconnect()
        self.commands.disconnect()

    def _on_text(self, text: bytes) -> None:
        self.bytes_received += len(text)
        if not self._follow_progress and text.startswith(_PROGRESS):
            return
        message: ServerMessage = orjson.loads(text)
        now = monotonic()
        answered = self.moves.receive(message, now)
        if message["type"] == "board":
            self._on_board(message, answered)
        elif message["type"] == "progress":
            self._on_progress(message)
        elif self._tell_commands(message, now):
            self._on_news(message)
            self._flush()
        else:
            return
        self._observer.on_message(message)

    def _tell_commands(self, message: ServerMessage, now: float) -> bool:
        """False for the second answer to a command that was sent twice, which is no news."""
        reply_to = cast(int | None, message.get("id"))
        is_repeat = reply_to in self._answered_ids
        self._answered_ids += (
            each.id for each in self.commands.receive(message, now) if each.reply
        )
        if (
            reply_to is not None
            and self.commands.has_issued(reply_to)
            and message["type"] != "done"
        ):
            # The script gave no id, so it gets none back.
            del cast(dict[str, Any], message)["id"]
        return not is_repeat

    def _on_news(self, message: ServerMessage) -> None:
        if message["type"] == "room":
            self.room = message
            self.audit.check_room(message, self.welcome and self.welcome["seat"])
        elif message["type"] == "welcome":
            self._on_welcome(message)
        elif message["type"] == "availability":
            self.available = message["available"]
        elif message["type"] == "error" and message["closing"]:
            self._on_closing(message)

    def _on_welcome(self, welcome: Welcome) -> None:
        self.welcome, self.connected, self.available = welcome, True, True
        self.link.retry_s = FIRST_RETRY_S
        if not welcome.get("command_ids"):
            self.commands.abandon()
        way_back = {"type": "rejoin", "token": welcome["token"]} if welcome["token"] else {}
        self.entry = {
            "type": "watch",
            "protocol": PROTOCOL_VERSION,
            "client": self.entry["client"],
            "code": welcome["code"],
            **way_back,
        }

    def _on_board(self, board: BoardView, answered: list[Move]) -> None:
        self.board = board
        self.audit.check_board(board, answered)
        if self.moves.pending:
            self._send_moves()
        if answered:
            self._observer.on_answered(answered)

    def _on_progress(self, progress: Progress) -> None:
        race = self.room and self.room["race"]
        if race and race["race"] == progress["race"]:
            race["clock_ms"] = progress["clock_ms"]
            changed: dict[int, Any] = {racer["seat"]: racer for racer in progress["racers"]}
            for racer in race["racers"]:
                racer.update(changed.get(racer["seat"], {}))

    def _on_closing(self, error: Error) -> None:
        self._disconnect()
        if "retry_after_ms" in error:
            self.link.retry_s = max(error["retry_after_ms"] / 1000, self.link.retry_s)
        else:
            self.ended_by = error
            self.stop()
