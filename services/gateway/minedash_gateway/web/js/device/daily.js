/**
 * Who this device is to the tables, and the days on which it has played the day's board.
 *
 * Every day here is one that the server named, so the device's clock has no say in the streak. A day
 * counts once its attempt has begun, whether or not the board is cleared.
 */

import { addDays } from "../lib/dates.js";
import { randomSecret } from "../lib/numbers.js";
import { hasUnknownField, storedItem } from "./storage.js";

/** @import {Daily} from "../protocol/types.js" */

/**
 * @typedef {object} DailyRecord
 * @property {string | null} key Null until it is first needed.
 * @property {boolean | null} show_name Null until the player has been asked.
 * @property {string[]} days Oldest first, as in 2027-03-28.
 */

/** Ten years of them, in 48 KB. */
export const MOST_DAYS = 3653;

/** @type {DailyRecord} */
const EMPTY = { key: null, show_name: null, days: [] };

export const dailyItem = storedItem({
  key: "daily",
  version: 1,
  noun: "daily",
  empty: EMPTY,
  isValid: isDailyRecord,
  holdsUnknown: (record) => hasUnknownField(record, Object.keys(EMPTY)),
});

/** @param {DailyRecord} record */
export function isDailyRecord({ key, show_name, days }) {
  return (
    (key === null || (typeof key === "string" && /^[\da-f]{32}$/.test(key))) &&
    [null, true, false].includes(show_name) &&
    days.every((day) => addDays(day, 0) === day)
  );
}

/** @param {Partial<DailyRecord>} changes */
function change(changes) {
  dailyItem.write({ ...dailyItem.read(), ...changes });
}

/** For asking about a table. A device that has never been in one has no key to send. */
export function knownKey() {
  return dailyItem.read().key ?? undefined;
}

/** For entering a game that has a table. */
export function deviceKey() {
  const key = knownKey() ?? randomSecret();
  change({ key });
  return key;
}

export function showsName() {
  return dailyItem.read().show_name;
}

/** @param {boolean} show_name */
export function setShowsName(show_name) {
  change({ show_name });
}

/** @param {string[]} played */
export function recordDays(...played) {
  const { days } = dailyItem.read();
  const all = [...new Set([...days, ...played])].sort();
  if (all.length > days.length) change({ days: all.slice(-MOST_DAYS) });
}

/**
 * Catches up with an attempt that the server knows of, which another device may have made.
 * @param {Daily} daily
 */
export function noteAttempt({ day, attempt }) {
  if (attempt !== "none") recordDays(day);
}

/**
 * The days in a row up to today, or up to yesterday while today is still to be played.
 * @param {string} today The server's.
 */
export function streak(today) {
  const played = new Set(dailyItem.read().days);
  const last = played.has(today) ? today : addDays(today, -1);
  let length = 0;
  while (played.has(addDays(last, -length))) length += 1;
  return length;
}
