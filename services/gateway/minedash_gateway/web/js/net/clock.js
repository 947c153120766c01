/** The server owns the race clock. This only carries its last reading forward. */

import { FREEZE_MS, GENTLE_FREEZE_MS, SOLO_FREEZE } from "../protocol/constants.js";

/** @import {Penalty, RaceView} from "../protocol/types.js" */

/**
 * @typedef {object} Clock
 * @property {number} ms The race time at `at`.
 * @property {number} at On this page's monotonic clock, as are the times below.
 * @property {boolean} running
 * @property {number | null} countdownEnd
 * @property {number | null} heldAt Since when the game has been waiting for the server.
 * @property {number | null} doubtedAt Since when the page has not known whether it is waiting.
 * @property {number} shownMs The most that had been shown before this reading.
 */

/** A reading that is only this far behind was delayed on its way. */
const JITTER_MS = 250;
const LAST_MINUTE_S = 60;

/** @type {Clock} */
export const STOPPED = {
  ms: 0,
  at: 0,
  running: false,
  countdownEnd: null,
  heldAt: null,
  doubtedAt: null,
  shownMs: 0,
};

/**
 * The best estimate of the server's clock, by which freezes and handicaps end.
 * @param {Clock} clock
 */
export function raceTime(clock, now = performance.now()) {
  return clock.ms + (clock.running ? Math.min(clock.heldAt ?? now, now) - clock.at : 0);
}

/**
 * The time to display, which never steps back. It stands still while in doubt, and if it has got
 * ahead of the server's, it waits for that to catch up.
 * @param {Clock} clock
 */
export function shownTime(clock, now = performance.now()) {
  return Math.max(clock.shownMs, raceTime(clock, clock.doubtedAt ?? now));
}

/**
 * @param {Penalty} penalty
 * @param {boolean} [gentle]
 */
export function wholeFreezeMs(penalty, gentle) {
  return gentle ? GENTLE_FREEZE_MS : FREEZE_MS[penalty === "out" ? SOLO_FREEZE : penalty];
}

/**
 * Never more than the penalty, though news of a hit may outrun this page's clock.
 * @param {{frozen_until_ms: number, gentle?: boolean}} racer
 * @param {Penalty} penalty
 * @param {number} raceMs
 */
export function freezeLeftMs({ frozen_until_ms, gentle }, penalty, raceMs) {
  return Math.max(0, Math.min(frozen_until_ms - raceMs, wholeFreezeMs(penalty, gentle)));
}

/**
 * What a clock counts down to, or null while it counts up. It counts down when the end is near,
 * and all through a race against the clock.
 * @param {Pick<RaceView, "limit_ms" | "closing" | "teams">} race
 * @param {number} raceMs
 */
export function timeLeft({ limit_ms, closing, teams }, raceMs) {
  if (limit_ms === null) return null;
  const seconds = Math.max(0, Math.ceil((limit_ms - raceMs) / 1000));
  const isUrgent = closing || seconds <= LAST_MINUTE_S;
  return isUrgent || teams === 1 ? { seconds, isUrgent } : null;
}

/**
 * 3, 2, 1, and 1 until the server says go. Null outside a countdown.
 * @param {Clock} clock
 */
export function countdownSeconds({ countdownEnd, heldAt }, now = performance.now()) {
  if (countdownEnd === null || heldAt !== null) return null;
  return Math.max(1, Math.ceil(Math.floor(countdownEnd - now) / 1000));
}

/**
 * @param {Clock} clock
 * @param {Pick<RaceView, "clock_ms" | "running" | "countdown_ms">} reading
 * @returns {Clock}
 */
export function anchor(clock, { clock_ms, running, countdown_ms }, now = performance.now()) {
  const behind = raceTime(clock, now) - clock_ms;
  const isTicking = clock.running && clock.heldAt === null && clock.doubtedAt === null;
  if (running && isTicking && behind > 0 && behind < JITTER_MS) return clock;
  const countdownEnd = countdown_ms === null ? null : now + countdown_ms;
  const shownMs = shownTime(clock, now);
  return { ...STOPPED, ms: clock_ms, at: now, running, countdownEnd, shownMs };
}

/**
 * Stands still until the next reading, or until released to catch up from the last one.
 * @param {Clock} clock
 * @param {boolean} isHeld
 * @returns {Clock}
 */
export function hold(clock, isHeld, now = performance.now()) {
  return { ...clock, heldAt: isHeld ? (clock.heldAt ?? now) : null };
}

/**
 * Offline, a page cannot tell whether the others race on or the server has stopped the clock.
 * @param {Clock} clock
 * @returns {Clock}
 */
export function doubt(clock, now = performance.now()) {
  return { ...clock, doubtedAt: clock.doubtedAt ?? now };
}
