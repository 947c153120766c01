"""Random layouts. Every placing of the mines clear of the opening is equally likely."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from minedash.board.layout import Layout
from minedash.board.sizes import Shape
from minedash_boardgen.making.batch import Batch, PerBoard, inverse, select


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
    free = inverse(keep_clear, shape.width)
    every_row = free.reshape(-1, copy=False)
    boards: PerBoard = np.arange(free.shape[1])
    rows, columns = np.divmod(np.arange(shape.area), shape.width)
    row_starts, bits = rows * boards.size, (1 << columns).astype(free.dtype)
    short: PerBoard = np.full(boards.size, shape.mines, np.int16)
    while boards.size:
        for _ in range(short.min()):
            cells = rng.integers(shape.area, size=boards.size)
            aims = row_starts[cells] + boards
            before = every_row[aims]
            landed = before & bits[cells]
            every_row[aims] = before ^ landed
            short -= landed != 0
        boards, short = select(short > 0, boards, short)
    return inverse(free | keep_clear, shape.width)


def to_layouts(shape: Shape, mines: Batch, openings: PerBoard) -> Iterator[Layout]:
    columns = 1 << np.arange(shape.width, dtype=mines.dtype)
    grids = (mines.T[:, :, None] & columns) != 0
    cells = (np.flatnonzero(grids) % shape.area).reshape(-1, shape.mines)
    # Zipping the columns makes each board's tuple without a list in between.
    placings = zip(*cells.T.tolist(), strict=True)
    return map(Layout, repeat(shape.width), repeat(shape.height), placings, openings.tolist())
