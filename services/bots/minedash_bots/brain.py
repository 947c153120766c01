"""How a bot thinks: which cell next, and how long it takes. It sees only its own board."""

from random import Random

from minedash.board.cells import COVERED, squared_distance
from minedash.board.deduction import Deducer
from minedash.rules.race.pacing import slips_per_move

# A move takes a fixed part of the mean, for the hand, and a skewed random rest, for the head.
_HAND_SHARE = 0.25
_HEAD_SHAPE = 2


class Brain:
    """Plays one board."""

    def __init__(self, pace_ms: int, width: int, height: int, rng: Random) -> None:
        self._pace_ms = pace_ms
        self._slips_per_move = slips_per_move(pace_ms)
        self._width = width
        self._rng = rng
        self._deducer = Deducer(width, height)
        self._last_cell = rng.randrange(width * height)
        self._slips_due = 0

    def thinking_ms(self) -> int:
        head = self._rng.gammavariate(_HEAD_SHAPE, (1 - _HAND_SHARE) / _HEAD_SHAPE)
        return round(self._pace_ms * (_HAND_SHARE + head))

    def choose(self, cells: str) -> int | None:
        """The cell to uncover, or None if none can be proved safe."""
        safe = self._deducer.safe_cells(cells)
        if not safe:
            return None
        self._rng.shuffle(safe)
        aim = min(safe, key=lambda cell: squared_distance(self._width, cell, self._last_cell))
        self._last_cell = aim

        # A bot knows no mine that it has not proved, so a slip waits until one is at hand.
        self._slips_due += self._rng.random() < self._slips_per_move
        if self._slips_due and (mines := self._covered_mines_beside(aim, cells)):
            self._slips_due -= 1
            return self._rng.choice(mines)
        return aim

    def _covered_mines_beside(self, cell: int, cells: str) -> list[int]:
        return [
            mine
            for mine in self._deducer.find_mines(cells)
            if cells[mine] == COVERED and squared_distance(self._width, mine, cell) <= 2
        ]
