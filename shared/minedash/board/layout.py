"""Where the mines are: the secret that the server keeps."""

from dataclasses import dataclass
from functools import cached_property

from minedash.board.bits import bits_showing, flood, from_bits, spread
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
        return set(from_bits(self.opened_by(1 << start)))

    def opened_by(self, taps: int) -> int:
        """`patch`, for a set of cells as `bits` has them."""
        zeros = flood(taps, self._zeros, self.width, self.height)
        return taps | spread(zeros, self.width, self.height)

    @cached_property
    def fewest_taps(self) -> tuple[int, ...]:
        """One cell of each patch of zeros, and each number that no patch opens: 3BV counts them."""
        firsts = ((zeros & -zeros).bit_length() - 1 for zeros in self._zero_patches)
        return (*firsts, *from_bits(self._lone_numbers))

    def taps_done(self, cells: str) -> int:
        """Of `fewest_taps`. A patch counts once all its zeros show: a flag may hold some back."""
        shown = bits_showing(cells, DIGITS)
        patches = sum(not zeros & ~shown for zeros in self._zero_patches)
        return patches + (self._lone_numbers & shown).bit_count()

    @cached_property
    def _zeros(self) -> int:
        return bits_showing(self.solution, "0")

    @cached_property
    def _zero_patches(self) -> list[int]:
        patches, left = [], self._zeros
        while left:
            patches.append(flood(left & -left, left, self.width, self.height))
            left ^= patches[-1]
        return patches

    @cached_property
    def _lone_numbers(self) -> int:
        return bits_showing(self.solution, DIGITS) & ~spread(self._zeros, self.width, self.height)
