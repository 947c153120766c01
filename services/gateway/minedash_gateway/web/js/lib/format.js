import { FREEZE_MS } from "../protocol/constants.js";
import { t } from "./text.js";

/** @import {Penalty, Size} from "../protocol/types.js" */

/** @type {Size[]} */
export const SIZES = ["easy", "medium", "hard"];

/** @param {Size} size */
export function sizeName(size) {
  return t(`sizes.${size}`);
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
 * Facts that each stand alone, side by side.
 * @param {(string | false | 0 | null | undefined)[]} facts
 */
export function joinFacts(...facts) {
  return facts.filter(Boolean).join(" · ");
}

/**
 * "Medium · a mine costs 5 s".
 * @param {{size: Size, penalty: Penalty}} race
 */
export function describeRace({ size, penalty }) {
  const cost =
    penalty === "out"
      ? t("race.mine_puts_out")
      : t("race.mine_costs", { seconds: FREEZE_MS[penalty] / 1000 });
  return joinFacts(sizeName(size), cost);
}
