"""A seat's commands, each sent under one id until it has a final answer.

The server makes a repeat harmless, but keeps no order. So commands that change the room go one at
a time: otherwise a `set_options` that was lost could land after the `start_race` that followed it.
For the same reason, giving up on one gives up on all that wait behind it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import orjson

from minedash.protocol.server import Error, ServerMessage

RESEND_AFTER_S = 1.0
GIVE_UP_AFTER_S = 15.0
"""Counted from when a command's turn comes."""

_QUERIES = ("get_hint", "get_review", "share_race")
"""They wait for earlier changes, and hold up nothing."""
_URGENT = ("leave", "ping")
"""They wait for nothing, and hold up nothing."""

Outcome = Literal["done", "refused", "timed_out", "seat_lost"]
"""After the last two, the command may or may not have taken effect."""


@dataclass(slots=True, eq=False)
class Command:
    id: int
    kind: str
    fields: dict[str, Any]
    outcome: Outcome | None = None
    reply: ServerMessage | None = None
    """The `done`, answer or error that settled it."""
    give_up_at: float = math.inf
    resend_at: float = math.inf
    unsent: bool = True

    @property
    def changes_room(self) -> bool:
        return self.kind not in _QUERIES and self.kind not in _URGENT

    def encode(self) -> bytes:
        return orjson.dumps({"type": self.kind, **self.fields, "id": self.id})


class CommandQueue:
    def __init__(self, first_id: int) -> None:
        """`first_id` should be random, so that no earlier holder of the seat has used it."""
        self.pending: list[Command] = []
        self._first_id = self._next_id = first_id
        self._token: str | None = None
        self._connected = False

    @property
    def wake_at(self) -> float:
        due = (min(command.resend_at, command.give_up_at) for command in self._in_turn())
        return min(due, default=math.inf)

    def has_issued(self, command_id: int) -> bool:
        return self._first_id <= command_id < self._next_id

    def add(self, kind: str, fields: dict[str, Any], now: float) -> Command:
        command = Command(self._next_id, kind, fields)
        self._next_id += 1
        self.pending.append(command)
        self._start_turns(now)
        return command

    def take_unsent(self, *, out_of_turn: bool = False) -> list[Command]:
        """With `out_of_turn`, also those that are still waiting: for a last word, say."""
        if not self._connected:
            return []
        commands = [
            each for each in (self.pending if out_of_turn else self._in_turn()) if each.unsent
        ]
        for command in commands:
            command.unsent = False
        return commands

    def receive(self, message: ServerMessage, now: float) -> list[Command]:
        """Returns the commands that the message settles."""
        if message["type"] == "welcome":
            lost = [] if self._token in (None, message["token"]) else self.abandon()
            self._token, self._connected = message["token"], True
            self._resend(now)
            return lost
        if message["type"] == "availability" and message["available"]:
            self._resend(now)
        elif message["type"] == "error" and message["closing"]:
            self.disconnect()
            return [] if "retry_after_ms" in message else self.abandon()
        elif "id" in message:
            return self._on_reply(message, now)
        return []

    def disconnect(self) -> None:
        self._connected = False

    def tick(self, now: float) -> list[Command]:
        """Returns the commands that have run out of time."""
        failed = []
        for command in list(self._in_turn()):
            if now >= command.give_up_at:
                failed += self._give_up(command, "timed_out")
            elif now >= command.resend_at:
                command.unsent, command.resend_at = True, now + RESEND_AFTER_S
        return failed

    def abandon(self) -> list[Command]:
        return [self._settle(command, "seat_lost") for command in list(self.pending)]

    def _in_turn(self) -> Iterator[Command]:
        blocked = False
        for command in self.pending:
            if not blocked or command.kind in _URGENT:
                yield command
            blocked = blocked or command.changes_room

    def _start_turns(self, now: float) -> None:
        for command in self._in_turn():
            if command.give_up_at == math.inf:
                command.give_up_at = now + GIVE_UP_AFTER_S
                command.resend_at = now + RESEND_AFTER_S

    def _resend(self, now: float) -> None:
        for command in self._in_turn():
            command.unsent, command.resend_at = True, now + RESEND_AFTER_S

    def _on_reply(self, reply: ServerMessage, now: float) -> list[Command]:
        command = next((each for each in self.pending if each.id == reply.get("id")), None)
        if command is None or (reply["type"] == "done" and command.kind in _QUERIES):
            return []  # A query is settled by its answer, and asked again if that was lost.
        if reply["type"] == "error" and "retry_after_ms" in reply:
            return self._wait_out(command, reply, now)
        self._settle(command, "refused" if reply["type"] == "error" else "done", reply)
        self._start_turns(now)
        return [command]

    def _wait_out(self, command: Command, error: Error, now: float) -> list[Command]:
        command.resend_at = now + error["retry_after_ms"] / 1000
        if command.resend_at < command.give_up_at:
            return []
        return self._give_up(command, "refused", error)

    def _give_up(
        self, command: Command, outcome: Outcome, error: Error | None = None
    ) -> list[Command]:
        in_turn = list(self._in_turn())
        behind = [each for each in self.pending if command.changes_room and each not in in_turn]
        failed = self._settle(command, outcome, error)
        return [failed, *(self._settle(each, "timed_out") for each in behind)]

    def _settle(
        self, command: Command, outcome: Outcome, reply: ServerMessage | None = None
    ) -> Command:
        self.pending.remove(command)
        command.outcome, command.reply = outcome, reply
        return command
