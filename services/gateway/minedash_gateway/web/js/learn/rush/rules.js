/** The rush's rules, with no DOM and no clock. */

import { LESSONS } from "../../protocol/constants.js";

/** @import {Lesson, Puzzle} from "../../protocol/types.js" */
/** @import {Answer} from "../answer.js" */

/** @typedef {{puzzle: Puzzle, answer: Answer}} Miss */

export const RUSH_MS = 180_000;
export const LIVES = 3;
const PUZZLES_PER_LESSON = 2;
/** After the last lesson comes a mix of this many of the hardest. */
const MIXED_LESSONS = 5;

/** Its clock runs only while a puzzle is there to be answered. */
export class Rush {
  score = 0;
  /** @type {Miss[]} */
  misses = [];
  #spentMs = 0;
  /** @type {number | null} */
  #shownAt = null;
  #random;
  /** @type {Lesson[]} Kept, so that the puzzle fetched ahead is the one that is asked. */
  #lessons = LESSONS.flatMap((lesson) => Array(PUZZLES_PER_LESSON).fill(lesson));

  /** @param {() => number} [random] */
  constructor(random = Math.random) {
    this.#random = random;
  }

  get lives() {
    return LIVES - this.misses.length;
  }

  get isRunning() {
    return this.#shownAt !== null;
  }

  /** @param {number} [ahead] 0 for the puzzle to be answered now, 1 for the one after it. */
  lesson(ahead = 0) {
    const index = this.score + this.misses.length + ahead;
    const hard = /** @type {Lesson[]} */ (LESSONS.slice(-MIXED_LESSONS));
    this.#lessons[index] ??= hard[Math.floor(this.#random() * hard.length)];
    return this.#lessons[index];
  }

  /** @param {number} now */
  leftMs(now) {
    return Math.max(0, RUSH_MS - this.#spentMs - (now - (this.#shownAt ?? now)));
  }

  /** @param {number} now */
  isOver(now) {
    return !this.lives || !this.leftMs(now);
  }

  /** @param {number} now */
  startClock(now) {
    this.#shownAt ??= now;
  }

  /** @param {number} now */
  stopClock(now) {
    this.#spentMs = RUSH_MS - this.leftMs(now);
    this.#shownAt = null;
  }

  /**
   * An answer that comes too late counts for nothing.
   * @param {Puzzle} puzzle
   * @param {Answer} answer
   * @param {number} now
   */
  record(puzzle, answer, now) {
    this.stopClock(now);
    if (this.isOver(now)) return;
    if (answer.outcome === "right") this.score += 1;
    else this.misses.push({ puzzle, answer });
  }
}
