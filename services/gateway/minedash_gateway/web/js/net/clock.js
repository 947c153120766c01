/** The server owns the race clock. This only carries its last reading forward. */

/** @import {RaceView} from "../protocol/types.js" */

/**
 * @typedef {object} Clock
 * @property {number} ms The race time at `at`.
 * @property {number} at On this page's monotonic clock, as is `countdownEnd`.
 * @property {boolean} running
 * @property {number | null} countdownEnd
 * @property {number | null} heldAt Since when the game has been waiting for the server.
 */

/** A reading that is only this far behind was delayed on its way. */
const JITTER_MS = 250;
const LAST_MINUTE_MS = 60_000;

/** @type {Clock} */
export const STOPPED = { ms: 0, at: 0, running: false, countdownEnd: null, heldAt: null };

/** @param {Clock} clock */
export function raceTime(clock) {
  return clock.ms + (clock.running ? (clock.heldAt ?? performance.now()) - clock.at : 0);
}

/**
 * The time left, rounded up to whole seconds. Null until the last minute.
 * @param {RaceView} race
 * @param {number} raceMs
 */
export function lastMinuteMs({ limit_ms }, raceMs) {
  const left = (limit_ms ?? Infinity) - raceMs;
  return left <= LAST_MINUTE_MS ? Math.ceil(left / 1000) * 1000 : null;
}

/**
 * 3, 2, 1, and 1 until the server says go. Null outside a countdown.
 * @param {Clock} clock
 */
export function countdownSeconds({ countdownEnd, heldAt }) {
  if (countdownEnd === null || heldAt !== null) return null;
  return Math.max(1, Math.ceil((countdownEnd - performance.now()) / 1000));
}

/**
 * @param {Clock} clock
 * @param {Pick<RaceView, "clock_ms" | "running" | "countdown_ms">} reading
 * @returns {Clock}
 */
export function anchor(clock, { clock_ms, running, countdown_ms }) {
  const behind = raceTime(clock) - clock_ms;
  const isTicking = clock.running && clock.heldAt === null;
  if (running && isTicking && behind > 0 && behind < JITTER_MS) return clock;
  const at = performance.now();
  const countdownEnd = countdown_ms === null ? null : at + countdown_ms;
  return { ms: clock_ms, at, running, countdownEnd, heldAt: null };
}

/**
 * Stands still until the next reading, or until released to catch up from the last one.
 * @param {Clock} clock
 * @param {boolean} isHeld
 * @returns {Clock}
 */
export function hold(clock, isHeld) {
  return { ...clock, heldAt: isHeld ? (clock.heldAt ?? performance.now()) : null };
}
