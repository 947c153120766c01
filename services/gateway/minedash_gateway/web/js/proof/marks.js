/** What a step of a proof marks on the board. No elements. */

import { isOpen, neighbours } from "../board/cells.js";

/** @import {Highlight} from "../board/square.js" */
/** @import {ProofStep} from "../protocol/types.js" */

/** @typedef {{cells: string, width: number}} Position */

/**
 * How many mines each of a step's numbers needs besides the known ones.
 * @param {ProofStep} step
 * @param {Position} position
 */
export function needsOf({ numbers, known }, { cells, width }) {
  return numbers.map((number) => {
    const found = neighbours(cells, width, number).filter((cell) => known.includes(cell));
    return Number(cells[number]) - found.length;
  });
}

/**
 * The board may have moved on since the proof was made: what is open by now loses its mark.
 * @param {ProofStep[]} steps Those so far. The mines of all but the last stay marked as known.
 * @param {Position} position
 */
export function marksAfter(steps, position) {
  /** @type {Map<number, Highlight>} */
  const marks = new Map();
  const step = steps[steps.length - 1];
  if (!step) return marks;
  const { cells } = position;
  const needs = needsOf(step, position);
  const countsDown = step.pattern !== "one_number" && step.pattern !== "many_numbers";
  step.numbers.forEach((cell, index) => {
    const isReduced = countsDown && needs[index] < Number(cells[cell]);
    marks.set(cell, isReduced ? needs[index] : "evidence");
  });
  const earlier = steps.slice(0, -1).flatMap(({ mines }) => mines);
  /** @type {[Highlight, number[]][]} */
  const covered = [
    ["known", [...step.known, ...earlier]],
    ["shared", step.shared],
    ["mine", step.mines],
    ["safe", step.safe],
  ];
  for (const [mark, marked] of covered) {
    for (const cell of marked) if (!isOpen(cells[cell])) marks.set(cell, mark);
  }
  return marks;
}
