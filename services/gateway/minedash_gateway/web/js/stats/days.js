import { daysBetween } from "../lib/dates.js";
import { LOCALE, t } from "../lib/text.js";

const DAYS_BY_NAME = 7;

const WEEKDAY = new Intl.DateTimeFormat(LOCALE, { weekday: "long" });
const DATE = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" });

/**
 * When a game was played, by the device's calendar.
 * @param {number} at
 */
export function dayName(at, now = Date.now()) {
  const days = daysBetween(at, now);
  if (days === 0) return t("stats.today");
  if (days === 1) return t("stats.yesterday");
  return (days > 0 && days < DAYS_BY_NAME ? WEEKDAY : DATE).format(at);
}
