/** How a day, and a player's result on it, are put into words. */

import { formatResult, joinFacts } from "../lib/format.js";
import { LOCALE, t } from "../lib/text.js";
import { placeText } from "../ui/results/daily-words.js";

/** @import {Daily, TableRow} from "../protocol/types.js" */

/**
 * The server's day is a date, and no moment, so the device's time zone must not move it.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} style
 */
export function formatDay(day, style) {
  const options = { ...style, timeZone: "UTC" };
  return new Date(day).toLocaleDateString(LOCALE, options);
}

/** @param {number} ms */
export function nextBoardIn(ms) {
  const total = Math.max(1, Math.ceil(ms / 60_000));
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return hours ? t("day.next_hours", { hours, minutes }) : t("day.next_minutes", { minutes });
}

/**
 * "5th of 42 · no mines hit".
 * @param {Daily} daily
 * @param {TableRow} result
 */
export function resultFacts(daily, { time_ms, hits }) {
  return joinFacts(
    time_ms === null && t("day.not_cleared"),
    placeText(daily),
    (time_ms !== null || hits > 0) && t("day.hits", { count: hits }),
  );
}

/**
 * It holds no position and no order of moves, so it gives nothing of the board away.
 * @param {Daily} daily
 * @param {TableRow} result
 * @param {number} streak
 */
export function shareLine(daily, result, streak) {
  const date = formatDay(daily.day, { day: "numeric", month: "short", year: "numeric" });
  return joinFacts(
    t("day.share_line", { date, result: formatResult(result) }),
    resultFacts(daily, result),
    streak > 1 && `🔥\u00a0${t("attempt.streak", { count: streak })}`,
  );
}
