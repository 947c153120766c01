"""Where the mines are: the secret that the server keeps."""

from dataclasses import dataclass
from functools import cached_property

from minedash.board.cells import COVERED, DIGITS, MINE, count_uncovered, neighbours


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    mines: tuple[int, ...]
    opening: int
    """The first cell uncovered: dealt in a race, clicked in classic."""

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return neighbours(self.width, self.height)

    @cached_property
    def solution(self) -> str:
        """The board with every cell showing."""
        counts = [0] * (self.width * self.height)
        for mine in self.mines:
            for cell in self.neighbours[mine]:
                counts[cell] += 1
        shown = [DIGITS[count] for count in counts]
        for mine in self.mines:
            shown[mine] = MINE
        return "".join(shown)

    @cached_property
    def safe_count(self) -> int:
        return self.width * self.height - len(self.mines)

    @cached_property
    def opened(self) -> str:
        """The board as a race deals it."""
        patch = self.patch(self.opening)
        return "".join(
            shown if cell in patch else COVERED for cell, shown in enumerate(self.solution)
        )

    @cached_property
    def opened_count(self) -> int:
        return count_uncovered(self.opened)

    def patch(self, start: int) -> set[int]:
        """The cells that uncovering `start` opens on an unmarked board."""
        reached, pending = {start}, [start]
        while pending:
            cell = pending.pop()
            if self.solution[cell] == "0":
                fresh = [other for other in self.neighbours[cell] if other not in reached]
                reached.update(fresh)
                pending += fresh
        return reached

    @cached_property
    def fewest_taps(self) -> tuple[int, ...]:
        """One cell of each patch of zeros, and each number that no patch opens: 3BV counts them."""
        taps: list[int] = []
        reached: set[int] = set()
        for cell, shown in enumerate(self.solution):
            if shown == "0" and cell not in reached:
                taps.append(cell)
                reached |= self.patch(cell)
        taps += (c for c, shown in enumerate(self.solution) if shown != MINE and c not in reached)
        return tuple(taps)

    def taps_done(self, cells: str) -> int:
        """Of `fewest_taps`. A patch counts once all its zeros show: a flag may hold some back."""
        return sum(all(cells[cell] in DIGITS for cell in needed) for needed in self._tap_cells)

    @cached_property
    def _tap_cells(self) -> list[list[int]]:
        return [
            [cell for cell in self.patch(tap) if self.solution[cell] == self.solution[tap]]
            for tap in self.fewest_taps
        ]
