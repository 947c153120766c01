"""What one player sees of a board: a string with a character per cell, row by row.

A cell is `row * width + column`. An uncovered cell is its digit; the rest are named here.
The same string is stored, sent and drawn in tests.
"""

from functools import cache

COVERED = "."
FLAG = "F"
QUESTION = "?"
MINE = "*"
DIGITS = "012345678"
# Only a lost classic game shows these two.
UNTOUCHED_MINE = "M"
WRONG_FLAG = "X"

_NOT_DIGITS = COVERED + FLAG + QUESTION + MINE + UNTOUCHED_MINE + WRONG_FLAG
_TO_BITS = bytes.maketrans(
    (DIGITS + _NOT_DIGITS).encode(), b"1" * len(DIGITS) + b"0" * len(_NOT_DIGITS)
)


@cache
def neighbours(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that touch it."""
    return tuple(
        tuple(
            r * width + c
            for r in range(max(row - 1, 0), min(row + 2, height))
            for c in range(max(column - 1, 0), min(column + 2, width))
            if (r, c) != (row, column)
        )
        for row in range(height)
        for column in range(width)
    )


def squared_distance(width: int, cell: int, other: int) -> int:
    """At most 2 for cells that touch."""
    return (cell // width - other // width) ** 2 + (cell % width - other % width) ** 2


def count_uncovered(cells: str) -> int:
    return cells.encode().translate(_TO_BITS).count(b"1")


def uncovered_mask(cells: str) -> str:
    """Which cells show a digit, in hex: four cells a character, the first in the highest bit."""
    bits = cells.encode().translate(_TO_BITS) + b"0" * (-len(cells) % 4)
    return f"{int(bits, 2):0{len(bits) // 4}x}"
