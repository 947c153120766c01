/** What a tap on a puzzle amounts to, with no DOM. */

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
 * The puzzle's proof. If the same mistake was made again, why that is a mine comes first.
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 * @param {Mistake} [mistake]
 */
export function stepsFor({ steps }, { cell }, mistake) {
  if (mistake?.cell !== cell) return steps;
  const found = mistake.steps.flatMap(({ mines }) => mines);
  /** @param {ProofStep} step */
  const isNews = ({ safe, mines }) => safe.length || mines.some((mine) => !found.includes(mine));
  return [...mistake.steps, ...steps.filter(isNews)];
}
