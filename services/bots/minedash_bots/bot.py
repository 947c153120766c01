"""A bot as a client: server messages and the time go in, moves come out.

Its next move is due at a race time, so a pause, a hold or a countdown needs no case of its own:
the clock stands still. It has one move in flight at most.
"""

import math
from random import Random

from minedash.board.cells import FLAG
from minedash.board.moves import Action
from minedash.protocol.client import Move
from minedash.protocol.server import BoardView, RaceView, ServerMessage
from minedash.resend import MoveQueue
from minedash.rules.race.pacing import LEVEL_PACES_MS
from minedash_bots.brain import Brain

_MOST_THOUGHT_AHEAD_MS = 100
"""A bot faster than any level thinks while its last move is on its way, or the wait would be much
of its pace. It does not hurry to make up for an outage."""


class Bot:
    """Times named `now_ms` are on any steady clock of the caller's."""

    def __init__(self, pace_ms: int, rng: Random) -> None:
        self._pace_ms = pace_ms
        self._thinks_ahead_ms = _MOST_THOUGHT_AHEAD_MS if pace_ms < LEVEL_PACES_MS["hard"] else 0
        self._rng = rng
        self._moves = MoveQueue()
        self._game: _Game | None = None

    def receive(self, message: ServerMessage, now_ms: int) -> None:
        self._moves.receive(message, now_ms / 1000)
        game = self._game
        if message["type"] == "room":
            race = message["race"]
            if race is None or race["ending"]:
                self._game = None
            elif game and game.number == race["race"]:
                game.set_clock(race, now_ms)
            else:
                brain = Brain(self._pace_ms, race["width"], race["height"], self._rng)
                self._game = _Game(brain, race, now_ms)
        elif message["type"] == "board" and game and game.number == message["race"]:
            game.see(message)
            if not self._moves.pending:
                game.think(message, now_ms, self._thinks_ahead_ms)

    def wake_ms(self) -> int | None:
        """When to call `act`, unless a message comes first."""
        game, moves = self._game, self._moves
        if not (game and game.in_play):
            return None
        if not moves.pending:
            return game.due_at_ms()
        if moves.has_unsent:
            return 0
        return None if math.isinf(moves.wake_at) else round(moves.wake_at * 1000)

    def act(self, now_ms: int) -> Move | None:
        wake_ms = self.wake_ms()
        if self._game is None or wake_ms is None or now_ms < wake_ms:
            return None
        if self._moves.pending:
            self._moves.resend(now_ms / 1000)
        elif chosen := self._game.choose():
            self._moves.add(*chosen, now_ms / 1000)
        for move in self._moves.take_unsent():
            return Move(race=move.race, seq=move.seq, action=move.action, cell=move.cell)
        return None


class _Game:
    def __init__(self, brain: Brain, race: RaceView, now_ms: int) -> None:
        self.number = race["race"]
        self._brain = brain
        self._cells: str | None = None
        """None while there is nothing to play on."""
        self._due_ms: int | None = None
        self._last_due_ms: int | None = None
        self.set_clock(race, now_ms)

    @property
    def in_play(self) -> bool:
        return self._running and self._cells is not None

    def set_clock(self, race: RaceView, now_ms: int) -> None:
        self._running = race["running"]
        self._clock_zero_ms = now_ms - race["clock_ms"]

    def see(self, board: BoardView) -> None:
        self._cells = board["cells"] if board["status"] == "racing" else None

    def think(self, board: BoardView, now_ms: int, ahead_ms: int) -> None:
        if self._cells and self._due_ms is None:
            from_ms = now_ms - self._clock_zero_ms
            if ahead_ms and self._last_due_ms is not None:
                from_ms = max(from_ms - ahead_ms, self._last_due_ms)
            self._due_ms = max(from_ms, board["frozen_until_ms"]) + self._brain.thinking_ms()

    def due_at_ms(self) -> int | None:
        return None if self._due_ms is None else self._clock_zero_ms + self._due_ms

    def choose(self) -> tuple[Action, int] | None:
        assert self._cells
        self._last_due_ms, self._due_ms = self._due_ms, None
        cell = self._brain.choose(self._cells)
        if cell is None:
            return None
        # A teammate's flag on a safe square would hold the whole team up.
        return "unmark" if self._cells[cell] == FLAG else "uncover", cell
