import { FREEZE_MS } from "../protocol/constants.js";

/** @import {Penalty, Size} from "../protocol/types.js" */

/** @type {Size[]} */
export const SIZES = ["easy", "medium", "hard"];

/** @param {string} word */
export function capitalise(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * "1:07", or "1:07.25" with two decimals. Rounds down, as the ranking does.
 * @param {number} ms
 * @param {0 | 1 | 2} [decimals]
 */
export function formatTime(ms, decimals = 0) {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = String(Math.floor(whole / 1000) % 60).padStart(2, "0");
  const fraction = String(whole % 1000).padStart(3, "0");
  const time = `${Math.floor(whole / 60_000)}:${seconds}`;
  return decimals ? `${time}.${fraction.slice(0, decimals)}` : time;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/**
 * "Medium · a mine costs 5 s".
 * @param {{size: Size, penalty: Penalty}} race
 */
export function describeRace({ size, penalty }) {
  const cost = penalty === "out" ? "puts you out" : `costs ${FREEZE_MS[penalty] / 1000} s`;
  return `${capitalise(size)} · a mine ${cost}`;
}
