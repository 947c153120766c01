"""Random layouts. Every placing of the mines clear of the opening is equally likely."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import Shape
from minedash_boardgen.making.batch import Batch, PerBoard, inverse, occupied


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
    """Throw a mine at each board that is still short, and let it stay if the cell is free."""
    boards = keep_clear.shape[1]
    free = inverse(keep_clear, shape.width)
    short = np.full(boards, shape.mines, np.min_scalar_type(shape.mines))
    while short.any():
        landed = one_cell(shape, random_cells(shape, boards, rng))
        landed &= free
        landed *= (short > 0).astype(free.dtype)
        free ^= landed
        short -= occupied(landed)
    return inverse(free | keep_clear, shape.width)


def to_layouts(shape: Shape, mines: Batch, openings: PerBoard) -> Iterator[Layout]:
    columns = 1 << np.arange(shape.width, dtype=mines.dtype)
    grids = (mines.T[:, :, None] & columns) != 0
    cells = (np.flatnonzero(grids) % shape.area).reshape(-1, shape.mines)
    # Zipping the columns makes each board's tuple without a list in between.
    placings = zip(*cells.T.tolist(), strict=True)
    return map(Layout, repeat(shape.width), repeat(shape.height), placings, openings.tolist())
