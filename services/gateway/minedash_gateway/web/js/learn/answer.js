/** What a tap on a puzzle amounts to, with no DOM. */

import { neighbours } from "../board/cells.js";
import { provedByNumber } from "./one-number.js";

/** @import {ProofStep, Puzzle} from "../protocol/types.js" */

/** @typedef {"right" | "mine" | "unproved" | "shown"} Outcome */
/** @typedef {{outcome: Outcome, cell: number | null}} Answer */
/** @typedef {{cell: number, steps: ProofStep[]}} Mistake A mine that was hit, with its proof. */

/**
 * @param {Puzzle} puzzle
 * @param {number | null} cell Null for giving up.
 * @returns {Answer}
 */
export function judge({ safe, mines }, cell) {
  if (cell === null) return { outcome: "shown", cell };
  if (safe.includes(cell)) return { outcome: "right", cell };
  return { outcome: mines.includes(cell) ? "mine" : "unproved", cell };
}

/**
 * Whether the puzzle's proof ends on this square, rather than on another safe one.
 * @param {Puzzle} puzzle
 * @param {number | null} cell
 */
export function isProvedBySteps({ steps }, cell) {
  return steps.some(({ safe }) => safe.some((proved) => proved === cell));
}

/**
 * The puzzle's proof. After a tap on a mine, why that is one comes first, where it can be said.
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 * @param {Mistake} [mistake]
 */
export function stepsFor(puzzle, { outcome, cell }, mistake) {
  const { steps } = puzzle;
  if (outcome !== "mine" || cell === null) return steps;
  if (steps.some(({ mines }) => mines.includes(cell))) return steps;
  const first = mistake?.cell === cell ? mistake.steps : mineByOneNumber(puzzle, cell);
  const found = first.flatMap(({ mines }) => mines);
  /** @param {ProofStep} step */
  const isNews = ({ safe, mines }) => safe.length || mines.some((mine) => !found.includes(mine));
  return [...first, ...steps.filter(isNews)];
}

/**
 * A step by a number beside this mine that needs every square it has left, if there is one.
 * @param {Puzzle} puzzle
 * @param {number} mine
 * @returns {ProofStep[]}
 */
function mineByOneNumber({ cells, width }, mine) {
  for (const cell of neighbours(cells, width, mine)) {
    const { known, mines } = provedByNumber(cells, width, cell);
    if (!mines.length) continue;
    const params = { number: Number(cells[cell]), count: known.length };
    const squares = { numbers: [cell], known, shared: [], mines, safe: [] };
    return [{ ...squares, rule: "needs_all", params, pattern: "one_number" }];
  }
  return [];
}
