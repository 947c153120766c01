"""Random layouts. Every placing of the mines clear of the opening is equally likely."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import Shape
from minedash_boardgen.making.batch import Batch, PerBoard, count, inverse, select

_CHANCE_BITS = 5
"""The chance of a sprinkled mine is the density, rounded down to so many binary places."""


def one_cell(shape: Shape, cells: PerBoard) -> Batch:
    """A batch whose boards each hold just their entry of `cells`."""
    rows = cells // shape.width
    row_type = np.min_scalar_type((1 << shape.width) - 1)
    bits = 1 << (cells - rows * shape.width).astype(row_type)
    in_row = rows == np.arange(shape.height, dtype=rows.dtype)[:, None]
    batch: Batch = in_row.view(np.uint8) * bits
    return batch


def random_cells(shape: Shape, boards: int, rng: np.random.Generator) -> PerBoard:
    return rng.integers(shape.area, size=boards, dtype=np.uint16)


def draw_mines(shape: Shape, keep_clear: Batch, rng: np.random.Generator) -> Batch:
    """Most are sprinkled, which is cheap but gives no exact number. The rest are thrown singly.

    Neither step tells one free cell from another, so no placing is likelier than any other.
    """
    allowed = inverse(keep_clear, shape.width)
    sprinkled = _sprinkle(shape, allowed, rng)
    return allowed ^ _throw(shape, allowed ^ sprinkled, shape.mines - count(sprinkled), rng)


def _sprinkle(shape: Shape, allowed: Batch, rng: np.random.Generator) -> Batch:
    """Each cell is a mine by the same chance. A board that gets too many starts again."""
    chance = (shape.mines << _CHANCE_BITS) // shape.area
    mines = np.zeros_like(allowed)
    # An `and` with coin tosses halves the chance so far, and an `or` then adds a half as well.
    for bit in range(_CHANCE_BITS):
        if chance >> bit & 1:
            mines |= _coin_tosses(allowed, rng)
        else:
            mines &= _coin_tosses(allowed, rng)
    mines &= allowed
    if (too_many := count(mines) > shape.mines).any():
        mines[:, too_many] = _sprinkle(shape, allowed.compress(too_many, axis=1), rng)
    return mines


def _coin_tosses(like: Batch, rng: np.random.Generator) -> Batch:
    words = rng.integers(1 << 64, size=like.nbytes // 8 + 1, dtype=np.uint64)
    return words.view(like.dtype)[: like.size].reshape(like.shape)


def _throw(shape: Shape, free: Batch, short: PerBoard, rng: np.random.Generator) -> Batch:
    """The cells left free, once each board has had throws until `short` of them hit a free cell."""
    every_row = free.flatten()
    rows, columns = np.divmod(np.arange(shape.area), shape.width)
    row_starts, bits = rows * short.size, (1 << columns).astype(free.dtype)
    boards, short = select(short > 0, np.arange(short.size), short)
    while boards.size:
        cells = rng.integers(shape.area, size=boards.size)
        aims = row_starts[cells] + boards
        before = every_row[aims]
        landed = before & bits[cells]
        every_row[aims] = before ^ landed
        short -= landed != 0
        boards, short = select(short > 0, boards, short)
    return every_row.reshape(free.shape)


def to_layouts(shape: Shape, mines: Batch, openings: PerBoard) -> Iterator[Layout]:
    columns = 1 << np.arange(shape.width, dtype=mines.dtype)
    grids = (mines.T[:, :, None] & columns) != 0
    cells = (np.flatnonzero(grids) % shape.area).reshape(-1, shape.mines)
    # Zipping the columns makes each board's tuple without a list in between.
    placings = zip(*cells.T.tolist(), strict=True)
    return map(Layout, repeat(shape.width), repeat(shape.height), placings, openings.tolist())
