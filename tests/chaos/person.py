"""A player who remembers every move that they made and every board that they were shown."""

import asyncio
import contextlib
from collections import defaultdict
from time import monotonic

from minedash.board.cells import COVERED, DIGITS, FLAG
from minedash.board.deduction import Deducer
from minedash_cli.player import Player
from minedash_cli.player.link import socket_url

PATIENCE_S = 90
_MOST_UNANSWERED = 8


async def insist(player, condition, command, **fields):
    """A command fails in a long outage. A person whose tap on a button did nothing taps again."""
    deadline = monotonic() + PATIENCE_S
    while not (result := condition()):
        if monotonic() > deadline:
            raise TimeoutError(f"{command} never took effect. {player!r}")
        if not player.commands.pending:
            player.send(command, **fields)
        with contextlib.suppress(TimeoutError):
            await player.wait_for(condition, timeout_s=1)
    return result


class Person(Player):
    def __init__(self, gateways, rng, kind, **fields):
        """`gateways` gives their addresses now, so that a person moves on as behind a proxy."""
        self._gateways, self._rng = gateways, rng
        super().__init__(rng.choice(gateways()), kind, patient=True, timeout_s=PATIENCE_S, **fields)
        self.made = defaultdict(list)
        self.shown = defaultdict(list)
        self.accepted = []
        """(when made, when answered) of each move that the client took as accepted."""
        self.hindered_at = defaultdict(list)
        """When, in each race, there was a sign that the rules might refuse a move."""
        self.told_to_resend = 0
        self._deducers = {}

    def on_drop(self):
        self.link.url = socket_url(self._rng.choice(self._gateways()))
        super().on_drop()

    def on_message(self, message):
        if message["type"] == "board":
            shown = self.shown[message["race"]]
            # The freeze may have come and gone while they were away.
            if shown and message["frozen_until_ms"] > shown[-1]["frozen_until_ms"]:
                self.hindered_at[message["race"]].append(monotonic())
            shown.append(message)
        elif message["type"] == "availability":
            self.told_to_resend += message["available"]
        if self.race and not self.can_move:
            self.hindered_at[self.race["race"]].append(monotonic())
        super().on_message(message)

    def on_answered(self, moves):
        if self.can_move:
            self.accepted += [(m.due_at, m.answered_at) for m in moves if m.refusal is None]

    @property
    def frozen(self):
        return bool(self.cells) and self.board["frozen_until_ms"] > self.race["clock_ms"]

    @property
    def can_move(self):
        if not self.cells or self.frozen or self.board["status"] != "racing":
            return False
        return self.race["running"] and not self.race["ending"]

    async def step_away(self, seconds):
        """Lose the connection, as a phone that is put to sleep does."""
        self.link.stop()
        self._on_drop()
        await asyncio.sleep(seconds)
        self.link.start()

    def act(self, *, uncovering, slipping):
        """Make one move, without waiting for the last. Frozen people tap too, and are refused."""
        cells = self.cells
        if not cells or self.board["status"] != "racing" or self.race["ending"]:
            return
        if len(self.moves.pending) < _MOST_UNANSWERED and self.moves.race == self.race["race"]:
            choice = self._choose(cells, uncovering, slipping)
            self.made[self.moves.race].append(self.move(*choice))

    def _choose(self, cells, uncovering, slipping):
        race, rng = self.race, self._rng
        if race["race"] not in self._deducers:
            self._deducers = {race["race"]: Deducer(race["width"], race["height"])}
        deducer = self._deducers[race["race"]]
        safe = deducer.safe_cells(cells)
        mines = [cell for cell in deducer.mines if cells[cell] == COVERED]
        roll = rng.random()
        if slipping and mines and roll < 0.02:
            return "uncover", rng.choice(mines)
        # On a team's board a chord may be overtaken, and is then acknowledged but not logged.
        if slipping and roll < 0.08 and not race["teams"]:
            return "chord", rng.choice([c for c, shown in enumerate(cells) if shown in DIGITS])
        if uncovering and safe and roll < 0.7:
            cell = rng.choice(safe)
            return ("unmark" if cells[cell] == FLAG else "uncover"), cell
        cell = rng.choice([c for c, shown in enumerate(cells) if shown in COVERED + FLAG])
        return ("unmark" if cells[cell] == FLAG else "flag"), cell
