/** When a puzzle comes back. No storage and no clock. */

import { daysBetween } from "../../lib/dates.js";

/**
 * @typedef {object} Schedule
 * @property {number} answers
 * @property {number} answered_at 0 until the first answer.
 * @property {number} gap_days From the day of that answer to the day that it is ready.
 */

export const GAPS_IN_DAYS = [1, 3, 7, 16, 35];
/** @type {Schedule} */
export const UNTRIED = { answers: 0, answered_at: 0, gap_days: 0 };

/**
 * 0 if it is ready. So is one that was answered on a later day, since one of the clocks was wrong.
 * @param {Schedule} schedule
 * @param {number} now
 */
export function daysToWait({ answered_at, gap_days }, now) {
  const days = daysBetween(answered_at, now);
  return days < 0 ? 0 : Math.max(0, gap_days - days);
}

/**
 * @param {Schedule} schedule
 * @param {boolean} isRight
 * @param {number} now
 * @returns {Schedule | null} Null once it is learnt.
 */
export function afterAnswer({ answers, gap_days }, isRight, now) {
  const gap = GAPS_IN_DAYS.find((days) => !isRight || days > gap_days);
  return gap ? { answers: answers + 1, answered_at: now, gap_days: gap } : null;
}
