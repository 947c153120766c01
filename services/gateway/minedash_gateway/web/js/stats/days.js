import { t } from "../lib/text.js";

const DAY_MS = 86_400_000;
const DAYS_BY_NAME = 7;

const locale = document.documentElement.lang;
const WEEKDAY = new Intl.DateTimeFormat(locale, { weekday: "long" });
const DATE = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

/** @param {number} time */
const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);

/**
 * When a game was played, by the device's calendar.
 * @param {number} at
 */
export function dayName(at, now = Date.now()) {
  // Rounded, because a day on which the clocks change is still one day.
  const days = Math.round((midnight(now) - midnight(at)) / DAY_MS);
  if (days === 0) return t("stats.today");
  if (days === 1) return t("stats.yesterday");
  return (days > 0 && days < DAYS_BY_NAME ? WEEKDAY : DATE).format(at);
}
