const DAY_MS = 86_400_000;

/**
 * In UTC, where no day is longer for summer time.
 * @param {string} day As in 2027-03-28.
 * @param {number} count
 */
export function addDays(day, count) {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

/** @param {number} time */
const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);

/**
 * By the device's calendar. Rounded, because a day on which the clocks change is still one day.
 * @param {number} from
 * @param {number} to
 */
export const daysBetween = (from, to) => Math.round((midnight(to) - midnight(from)) / DAY_MS);
