import { FREEZE_MS } from "../protocol/constants.js";
import { t } from "./text.js";

/** @import {Penalty, Size} from "../protocol/types.js" */
/** @import {BoardChoice} from "./boards.js" */

/** Those that every game offers first. */
export const SIZES = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {Size} size */
export function sizeName(size) {
  return t(`sizes.${size}`);
}

/**
 * "9 × 11 · 16 mines".
 * @param {Omit<BoardChoice, "size">} shape
 */
export function describeShape({ width, height, mines }) {
  return t("setup.shape", { width, height, count: mines });
}

/**
 * A preset's name, or a custom board's shape.
 * @param {BoardChoice} board
 */
export function boardName(board) {
  return board.size === "custom" ? describeShape(board) : sizeName(board.size);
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

/** @param {number} percent */
export function formatPercent(percent) {
  return t("units.percent", { percent });
}

/**
 * A clear's time, or else how far the board got.
 * @param {{time_ms: number | null, percent: number}} result
 */
export function formatResult({ time_ms, percent }) {
  return time_ms === null ? formatPercent(percent) : formatTime(time_ms, 2);
}

/**
 * Facts that each stand alone, side by side.
 * @param {(string | false | 0 | null | undefined)[]} facts
 */
export function joinFacts(...facts) {
  return facts.filter(Boolean).join(" · ");
}

/**
 * Whole sentences, one after another. A full-width stop has its space built in.
 * @param {(string | false | undefined)[]} sentences
 */
export function joinSentences(...sentences) {
  return sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");
}

/**
 * "Medium · a mine costs 5 s".
 * @param {BoardChoice & {penalty: Penalty}} race
 */
export function describeRace({ penalty, ...board }) {
  const cost =
    penalty === "out"
      ? t("race.mine_puts_out")
      : t("race.mine_costs", { seconds: FREEZE_MS[penalty] / 1000 });
  return joinFacts(boardName(board), cost);
}
