/** How far the player has come in the first lesson, the course and the rush. */

import { hasUnknownField, storedItem } from "../storage.js";

/** @import {Lesson} from "../../protocol/types.js" */

/**
 * @typedef {object} Learning
 * @property {boolean} offered The first lesson has been offered.
 * @property {boolean} first_lesson It has been finished.
 * @property {Partial<Record<Lesson, number>>} solved Puzzles of the course, right first time.
 * @property {number} rush_best
 */

/** @type {Learning} */
const EMPTY = { offered: false, first_lesson: false, solved: {}, rush_best: 0 };

export const learningItem = storedItem({
  key: "learning",
  version: 1,
  noun: "learning",
  empty: EMPTY,
  isValid: isLearning,
  holdsUnknown: (record) => hasUnknownField(record, Object.keys(EMPTY)),
});

/** @param {Learning} record */
export function isLearning({ offered, first_lesson, solved, rush_best }) {
  return (
    [offered, first_lesson].every((flag) => typeof flag === "boolean") &&
    [rush_best, ...Object.values(solved)].every((count) => Number.isInteger(count) && count >= 0)
  );
}

/** @param {Partial<Learning>} changes */
export function noteLearning(changes) {
  learningItem.write({ ...learningItem.read(), ...changes });
}

/** The first lesson is no longer offered: it has been opened or declined, or a game has begun. */
export function noteOffered() {
  if (!learningItem.read().offered) noteLearning({ offered: true });
}
