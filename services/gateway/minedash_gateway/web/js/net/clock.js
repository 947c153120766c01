/** The server owns the race clock. This only carries its last reading forward. */

/** @import {RaceView} from "../protocol/types.js" */

/**
 * @typedef {object} Clock
 * @property {number} ms The race time at `at`.
 * @property {number} at On this page's monotonic clock, as is `countdownEnd`.
 * @property {boolean} running
 * @property {number | null} countdownEnd
 */

/** A reading that is only this far behind was delayed on its way. */
const JITTER_MS = 250;

/** @type {Clock} */
export const STOPPED = { ms: 0, at: 0, running: false, countdownEnd: null };

/** @param {Clock} clock */
export function raceTime(clock) {
  return clock.ms + (clock.running ? performance.now() - clock.at : 0);
}

/**
 * 3, 2, 1, and 1 until the server says go. Null outside a countdown.
 * @param {Clock} clock
 */
export function countdownSeconds({ countdownEnd }) {
  if (countdownEnd === null) return null;
  return Math.max(1, Math.ceil((countdownEnd - performance.now()) / 1000));
}

/**
 * @param {Clock} clock
 * @param {Pick<RaceView, "clock_ms" | "running" | "countdown_ms">} reading
 * @returns {Clock}
 */
export function anchor(clock, { clock_ms, running, countdown_ms }) {
  const behind = raceTime(clock) - clock_ms;
  if (running && clock.running && behind > 0 && behind < JITTER_MS) return clock;
  const at = performance.now();
  const countdownEnd = countdown_ms === null ? null : at + countdown_ms;
  return { ms: clock_ms, at, running, countdownEnd };
}

/**
 * @param {Clock} clock
 * @returns {Clock}
 */
export function stop(clock) {
  return { ...STOPPED, ms: raceTime(clock) };
}
