"""One minesweeper board: its geometry, its moves, and what its numbers prove."""
