"""A bot as a client: server messages and the time go in, moves come out.

Its next move is due at a race time, so a pause, a hold or a countdown needs no case of its own:
the clock stands still. It has one move in flight at most.
"""

from random import Random

from minedash.protocol.client import Move
from minedash.protocol.server import BoardView, RaceView, ServerMessage
from minedash.protocol.terms import BotLevel
from minedash_bots.brain import Brain

RESEND_MS = 1_000


class Bot:
    """Times named `now_ms` are on any steady clock of the caller's."""

    def __init__(self, level: BotLevel, rng: Random) -> None:
        self._level = level
        self._rng = rng
        self._game: _Game | None = None

    def receive(self, message: ServerMessage, now_ms: int) -> None:
        """Errors need no handling: a `board` follows a final one, and a resend mends the rest."""
        game = self._game
        if message["type"] == "room":
            race = message["race"]
            if race is None or race["ending"]:
                self._game = None
            elif game and game.number == race["race"]:
                game.set_clock(race, now_ms)
            else:
                brain = Brain(self._level, race["width"], race["height"], self._rng)
                self._game = _Game(brain, race, now_ms)
        elif message["type"] == "board" and game and game.number == message["race"]:
            game.see(message, now_ms)

    def wake_ms(self) -> int | None:
        """When to call `act`, unless a message comes first."""
        return self._game.wake_ms() if self._game else None

    def act(self, now_ms: int) -> Move | None:
        return self._game.act(now_ms) if self._game else None


class _Game:
    def __init__(self, brain: Brain, race: RaceView, now_ms: int) -> None:
        self.number = race["race"]
        self._brain = brain
        self._cells: str | None = None
        """None while there is nothing to play on."""
        self._next_seq = 1
        self._due_ms: int | None = None
        self._unanswered: Move | None = None
        self._resend_ms = 0
        self.set_clock(race, now_ms)

    def set_clock(self, race: RaceView, now_ms: int) -> None:
        self._running = race["running"]
        self._clock_zero_ms = now_ms - race["clock_ms"]

    def see(self, board: BoardView, now_ms: int) -> None:
        self._cells = board["cells"] if board["status"] == "racing" else None
        self._next_seq = board["seq"] + 1
        if self._unanswered and self._unanswered.seq != self._next_seq:
            self._unanswered = None
        if self._cells and not self._unanswered and self._due_ms is None:
            free_ms = max(now_ms - self._clock_zero_ms, board["frozen_until_ms"])
            self._due_ms = free_ms + self._brain.thinking_ms()

    def wake_ms(self) -> int | None:
        if not (self._running and self._cells):
            return None
        if self._unanswered:
            return self._resend_ms
        return None if self._due_ms is None else self._clock_zero_ms + self._due_ms

    def act(self, now_ms: int) -> Move | None:
        wake_ms = self.wake_ms()
        if wake_ms is None or now_ms < wake_ms:
            return None
        if self._cells and not self._unanswered:
            self._due_ms = None
            if (cell := self._brain.choose(self._cells)) is not None:
                self._unanswered = Move(
                    race=self.number, seq=self._next_seq, action="uncover", cell=cell
                )
        self._resend_ms = now_ms + RESEND_MS
        return self._unanswered
