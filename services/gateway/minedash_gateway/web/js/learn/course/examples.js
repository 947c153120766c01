/** Each lesson's pattern at its plainest. A reduced one is the same wall, with a flag behind it. */

/** @import {Lesson, ProofStep} from "../../protocol/types.js" */

/** @typedef {{cells: string, width: number, steps: ProofStep[]}} Example */
/** @typedef {Pick<ProofStep, "rule" | "numbers"> & Partial<ProofStep>} Outline */

/** @type {Outline} */
const ONE_ONE = { rule: "shared", numbers: [5, 4], shared: [0, 1], safe: [2] };
/** @type {Outline} */
const ONE_TWO = { rule: "shared", numbers: [7, 8], shared: [1, 2], mines: [3], safe: [0] };
/** @type {Outline} */
const ONE_TWO_ONE = { rule: "one_two_one", numbers: [6, 7, 8], mines: [1, 3], safe: [0, 2, 4] };
/** @type {Outline} */
const ONE_TWO_TWO_ONE = {
  rule: "one_two_two_one",
  numbers: [10, 11, 12, 13],
  mines: [3, 4],
  safe: [1, 2, 5, 6],
};

/** @type {Record<Lesson, [rows: string, ...steps: Outline[]]>} */
const OUTLINES = {
  one_number: [
    "0000 0111 01..",
    { rule: "needs_all", numbers: [5], mines: [10], params: { number: 1, count: 0 } },
    { rule: "complete", numbers: [6], known: [10], safe: [11], params: { number: 1, count: 1 } },
  ],
  one_one: [".... 1111 0000", ONE_ONE],
  one_two: ["...... 112221 000000", ONE_TWO],
  one_two_one: ["..... 11211 00000", ONE_TWO_ONE],
  one_two_two_one: ["........ 11122111 00000000", ONE_TWO_TWO_ONE],
  reduced_one_one: [".... 2211 F100", { ...ONE_ONE, known: [8] }],
  reduced_one_two: ["...... 123321 01F100", { ...ONE_TWO, known: [14] }],
  reduced_one_two_one: ["..... 12321 01F10", { ...ONE_TWO_ONE, known: [12] }],
  reduced_one_two_two_one: ["........ 11233111 001F1000", { ...ONE_TWO_TWO_ONE, known: [19] }],
};

/**
 * @param {Lesson} pattern
 * @returns {Example}
 */
export function exampleOf(pattern) {
  const [picture, ...outlines] = OUTLINES[pattern];
  const rows = picture.split(" ");
  const blank = { known: [], shared: [], mines: [], safe: [], params: {}, pattern };
  const steps = outlines.map((outline) => ({ ...blank, ...outline }));
  return { cells: rows.join(""), width: rows[0].length, steps };
}
