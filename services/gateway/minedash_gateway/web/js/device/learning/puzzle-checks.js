/** Whether a puzzle or a proof's step, from storage or a file, is one that a page can show. */

import { isSide } from "../../lib/boards.js";
import {
  having,
  isCount,
  isObject,
  isTimestamp,
  listOf,
  matching,
  oneOf,
  orNull,
  someOf,
  whole,
} from "../../lib/checks.js";
import { COVERED, PATTERNS } from "../../protocol/constants.js";
import { GAPS_IN_DAYS } from "./schedule.js";

/** @import {Check} from "../../lib/checks.js" */
/** @import {StepRule} from "../../protocol/types.js" */

/** @type {Record<StepRule, number>} How many numbers a step must have for its sentence. */
const FEWEST_NUMBERS = {
  empty: 1,
  complete: 1,
  needs_all: 1,
  shared: 2,
  needs_unshared: 2,
  one_two_one: 3,
  one_two_two_one: 4,
  fits_safe: 0,
  fits_mine: 0,
  total_safe: 0,
  total_mine: 0,
  all_found: 0,
  only_mines_left: 0,
};

export const isPattern = oneOf(...PATTERNS);
export const isPuzzleId = matching(/^[\w.-]{1,110}$/);

/** @type {Check} */
export const isParams = (params) =>
  isObject(params) && Object.values(params).every(Number.isInteger);

/**
 * @param {number} squares How many the board has.
 * @returns {Check}
 */
export function stepCheck(squares) {
  const areCells = listOf(whole(0, squares - 1), squares);
  const hasFields = having({
    numbers: areCells,
    known: areCells,
    shared: areCells,
    mines: areCells,
    safe: areCells,
    rule: oneOf(...Object.keys(FEWEST_NUMBERS)),
    params: isParams,
    pattern: isPattern,
  });
  return (step) =>
    hasFields(step) &&
    step.numbers.length >= FEWEST_NUMBERS[/** @type {StepRule} */ (step.rule)] &&
    step.mines.length + step.safe.length > 0;
}

/** @type {Check} */
export function isKeptPuzzle(kept) {
  const { width, cells } = kept?.puzzle ?? {};
  if (!matching(/^[0-8.F?*]+$/)(cells) || !isSide(width) || !isSide(cells.length / width)) {
    return false;
  }
  const isCell = whole(0, cells.length - 1);
  const isStep = stepCheck(cells.length);
  const hasFields = having({
    id: isPuzzleId,
    at: isTimestamp,
    mines: isCount,
    answers: isCount,
    answered_at: isTimestamp,
    gap_days: oneOf(0, ...GAPS_IN_DAYS),
    puzzle: having({
      safe: someOf((cell) => isCell(cell) && cells[cell] === COVERED),
      mines: listOf(isCell),
      steps: someOf(isStep),
      pattern: isPattern,
    }),
    cause: oneOf("hit", "guess", "stall"),
    cell: orNull(isCell),
    mistake: listOf(isStep),
    stalled_ms: isCount,
  });
  return hasFields(kept) && kept.puzzle.safe.includes(kept.puzzle.steps.slice(-1)[0].safe[0]);
}
