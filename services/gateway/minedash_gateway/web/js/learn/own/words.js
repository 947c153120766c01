/** Where a puzzle came from, and when puzzles come back, in words. */

import { daysBetween } from "../../lib/dates.js";
import { joinFacts } from "../../lib/format.js";
import { LOCALE, t } from "../../lib/text.js";
import { FLAG, MINE } from "../../protocol/constants.js";

/** @import {KeptPuzzle} from "../../device/learning/puzzles.js" */
/** @import {StepRule} from "../../protocol/types.js" */

/** @type {StepRule[]} */
const BY_THE_TOTAL = ["total_safe", "total_mine", "all_found", "only_mines_left"];
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" });

/**
 * "You hit a mine here yesterday", and how many mines are left if the proof needs that.
 * @param {KeptPuzzle} kept
 * @param {number} now
 */
export function noteFor({ at, cause, stalled_ms, mines, puzzle, mistake }, now) {
  const when = RELATIVE.format(Math.min(0, daysBetween(now, at)), "day");
  const origins = {
    hit: t("own_puzzles.hit", { when }),
    guess: t("own_puzzles.guess", { when }),
    stall: t("own_puzzles.stall", { when, count: Math.round(stalled_ms / 1000) }),
  };
  const needsTotal = [...puzzle.steps, ...mistake].some(({ rule }) => BY_THE_TOTAL.includes(rule));
  const found = [...puzzle.cells].filter((shown) => shown === FLAG || shown === MINE).length;
  const left = needsTotal && t("own_puzzles.mines_left", { count: mines - found });
  return joinFacts(origins[cause], left);
}

/** @param {{days: number, count: number}} group */
export function comeBackText({ days, count }) {
  return t("own_puzzles.come_back", { count, when: RELATIVE.format(days, "day") });
}
