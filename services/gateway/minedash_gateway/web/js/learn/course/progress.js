/** Where the player stands in the course. */

import { learningItem, noteLearning } from "../../device/learning/progress.js";
import { LESSONS } from "../../protocol/constants.js";

/** @import {Lesson} from "../../protocol/types.js" */

/** A lesson is done once this many of its puzzles have been right first time. */
export const GOAL = 5;

export const COURSE = /** @type {readonly Lesson[]} */ (LESSONS);

/**
 * No more than the goal.
 * @param {Lesson} lesson
 */
export function solvedIn(lesson) {
  return Math.min(learningItem.read().solved[lesson] ?? 0, GOAL);
}

/** @param {Lesson} lesson */
export function noteSolved(lesson) {
  const { solved } = learningItem.read();
  noteLearning({ solved: { ...solved, [lesson]: (solved[lesson] ?? 0) + 1 } });
}

/**
 * The first unfinished lesson, looking on from `after` and then from the start.
 * @param {Lesson} [after]
 */
export function suggestedLesson(after) {
  const later = COURSE.slice(after ? COURSE.indexOf(after) : 0);
  return [...later, ...COURSE].find((lesson) => solvedIn(lesson) < GOAL);
}
