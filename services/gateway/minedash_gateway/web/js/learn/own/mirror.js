/** A puzzle comes back mirrored, so that the place of its answer cannot simply be remembered. */

/** @import {OwnPuzzle, ProofStep} from "../../protocol/types.js" */

/**
 * The board keeps its shape, and so fits the screen as it did in the game.
 * @template {OwnPuzzle} Own
 * @param {Own} own
 * @param {number} turn As it was, left to right, top to bottom, both, and round again.
 * @returns {Own}
 */
export function mirrored(own, turn) {
  const { width, cells, safe, mines, steps } = own.puzzle;
  const height = cells.length / width;

  /** @param {number} cell */
  function move(cell) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    return (turn & 2 ? height - 1 - row : row) * width + (turn & 1 ? width - 1 - column : column);
  }

  /** @param {ProofStep} step */
  const moveStep = (step) => ({
    ...step,
    numbers: step.numbers.map(move),
    known: step.known.map(move),
    shared: step.shared.map(move),
    mines: step.mines.map(move),
    safe: step.safe.map(move),
  });

  const puzzle = {
    ...own.puzzle,
    cells: Array.from(cells, (_, cell) => cells[move(cell)]).join(""),
    safe: safe.map(move),
    mines: mines.map(move),
    steps: steps.map(moveStep),
  };
  const cell = own.cell === null ? null : move(own.cell);
  return { ...own, puzzle, cell, mistake: own.mistake.map(moveStep) };
}
