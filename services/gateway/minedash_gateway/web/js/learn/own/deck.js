/** Which of the kept puzzles to ask, and what an answer does to one. */

import { isKeptPuzzle } from "../../device/learning/puzzle-checks.js";
import { duePuzzles, puzzlesItem, writePuzzles } from "../../device/learning/puzzles.js";
import { afterAnswer, daysToWait } from "../../device/learning/schedule.js";
import { tellOnce } from "../../device/storage.js";
import { Problem } from "../../lib/problems.js";

/** @import {KeptPuzzle} from "../../device/learning/puzzles.js" */

const MOST_IN_A_RUN = 10;

/** Only this page looks inside a puzzle, so only here is a damaged one noticed. */
export function discardDamaged() {
  const { kept, learnt } = puzzlesItem.read();
  if (kept.every(isKeptPuzzle)) return;
  writePuzzles({ kept: kept.filter(isKeptPuzzle), learnt });
  tellOnce(new Problem("puzzle_damaged"));
}

/**
 * New hits, while they are fresh in the mind; then those that have come back, the longest away
 * first; then the other new ones.
 * @param {number} now
 */
export function nextRun(now) {
  const due = duePuzzles(now).filter(isKeptPuzzle);
  const untried = due.filter(({ answers }) => !answers);
  return [
    ...untried.filter(({ cause }) => cause === "hit"),
    ...due.filter(({ answers }) => answers).sort((a, b) => a.answered_at - b.answered_at),
    ...untried.filter(({ cause }) => cause !== "hit"),
  ].slice(0, MOST_IN_A_RUN);
}

/**
 * One that another tab has answered in the meantime stays as that left it.
 * @param {KeptPuzzle} asked
 * @param {boolean} isRight
 * @param {number} now
 */
export function recordAnswer({ id, answers }, isRight, now) {
  const { kept, learnt } = puzzlesItem.read();
  const puzzle = kept.find((each) => each.id === id);
  if (puzzle?.answers !== answers) return;
  const schedule = afterAnswer(puzzle, isRight, now);
  writePuzzles({
    kept: kept.map((each) => (each === puzzle ? { ...each, ...schedule } : each)),
    learnt: schedule ? learnt : [id, ...learnt],
  });
}

/**
 * How many of these puzzles come back after how many days, soonest first.
 * @param {KeptPuzzle[]} puzzles
 * @param {number} now
 */
export function comingBack(puzzles, now) {
  const waits = puzzles.map((puzzle) => daysToWait(puzzle, now));
  return [...new Set(waits)]
    .sort((a, b) => a - b)
    .map((days) => ({ days, count: waits.filter((wait) => wait === days).length }));
}
