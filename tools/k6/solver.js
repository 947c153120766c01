/** Finds safe cells from the numbers alone. Every race can be cleared from one or two at a time. */

/** @typedef {{cells: number[], mines: number}} Clue Undecided cells, and how many are mines. */

export class Solver {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.neighbours = Array.from({ length: width * height }, (_, cell) =>
      neighboursOf(cell, width, height),
    );
    /** @type {Set<number>} */
    this.mines = new Set();
    /** @type {number[]} */
    this.safe = [];
  }

  /** @param {string} board */
  safeCell(board) {
    this.safe = this.safe.filter((cell) => board[cell] === ".");
    while (!this.safe.length) {
      const clues = this.clues(board);
      const isDeduced = this.deduce(clues, [{ cells: [], mines: 0 }]) || this.deduce(clues, clues);
      if (!isDeduced) throw new Error(`The numbers prove no cell safe: ${board}`);
    }
    return this.safe[0];
  }

  /** @param {string} board */
  clues(board) {
    return this.neighbours.flatMap((around, cell) => {
      if (board[cell] === ".") return [];
      const covered = around.filter((other) => board[other] === ".");
      const cells = covered.filter((other) => !this.mines.has(other));
      const mines = Number(board[cell]) - (covered.length - cells.length);
      return cells.length ? [{ cells, mines }] : [];
    });
  }

  /**
   * Whether any pair decided a cell. Paired with an empty clue, a number is read alone.
   * @param {Clue[]} clues
   * @param {Clue[]} partners
   */
  deduce(clues, partners) {
    const minesBefore = this.mines.size;
    for (const clue of clues) {
      for (const partner of partners) {
        this.compare(clue, partner);
        this.compare(partner, clue);
      }
      if (this.safe.length) return true;
    }
    return this.mines.size > minesBefore;
  }

  /**
   * If `more` needs a mine in each cell that `fewer` lacks, the cells that they share hold all of
   * `fewer`'s mines.
   * @param {Clue} more
   * @param {Clue} fewer
   */
  compare(more, fewer) {
    const unshared = more.cells.filter((cell) => !fewer.cells.includes(cell));
    if (more.mines - fewer.mines !== unshared.length) return;
    for (const cell of unshared) this.mines.add(cell);
    this.safe.push(...fewer.cells.filter((cell) => !more.cells.includes(cell)));
  }
}

/**
 * @param {number} cell
 * @param {number} width
 * @param {number} height
 */
function neighboursOf(cell, width, height) {
  const [row, column] = [Math.floor(cell / width), cell % width];
  const around = [];
  for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, height - 1); r++)
    for (let c = Math.max(column - 1, 0); c <= Math.min(column + 1, width - 1); c++)
      if (r !== row || c !== column) around.push(r * width + c);
  return around;
}
