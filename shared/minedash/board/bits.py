"""Sets of cells as ints, with bit `cell` set for each member."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product


def to_bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def from_bits(bits: int) -> list[int]:
    cells = []
    while bits:
        lowest = bits & -bits
        cells.append(lowest.bit_length() - 1)
        bits ^= lowest
    return cells


def bits_showing(cells: str, characters: str) -> int:
    """The cells that show any of these characters."""
    return int(cells.encode().translate(_bit_table(characters))[::-1], 2)


@cache
def _bit_table(characters: str) -> bytes:
    return bytes(ord("1" if chr(byte) in characters else "0") for byte in range(256))


def neighbour_bits(width: int, height: int) -> tuple[int, ...]:
    """For each cell, the cells that touch it."""
    return _bits_within(1, width, height)


def overlapping_bits(width: int, height: int) -> tuple[int, ...]:
    """For each cell, the others with which it has a neighbour in common."""
    return _bits_within(2, width, height)


@lru_cache(maxsize=64)
def _bits_within(reach: int, width: int, height: int) -> tuple[int, ...]:
    """A span of the first row, times a span of the first column, is the box that they frame."""

    def spans(length: int, step: int) -> list[int]:
        ends = ((max(at - reach, 0), min(at + reach + 1, length)) for at in range(length))
        return [to_bits(range(start * step, stop * step, step)) for start, stop in ends]

    boxes = (down * across for down, across in product(spans(height, width), spans(width, 1)))
    return tuple(box ^ 1 << cell for cell, box in enumerate(boxes))


def spread(bits: int, width: int, height: int) -> int:
    """The cells and their neighbours."""
    every, has_left, has_right = _masks(width, height)
    bits |= (bits & has_left) >> 1 | (bits & has_right) << 1
    return (bits | bits >> width | bits << width) & every


def flood(start: int, within: int, width: int, height: int) -> int:
    """The cells of `within` that are connected to those of `start` among them."""
    reached, before = start & within, 0
    while reached != before:
        reached, before = spread(reached, width, height) & within, reached
    return reached


@cache
def _masks(width: int, height: int) -> tuple[int, int, int]:
    every = (1 << width * height) - 1
    first_column = to_bits(range(0, width * height, width))
    return every, every ^ first_column, every ^ first_column << width - 1
