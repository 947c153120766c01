/** Parts from which to build a check of something that a file or storage holds. */

/** @typedef {(value: any) => boolean} Check */

/** The last moment of the year 9999. */
const LATEST_TIMESTAMP = 253_402_300_799_999;

/** @type {(least: number, most?: number) => Check} */
export const whole =
  (least, most = Number.MAX_SAFE_INTEGER) =>
  (value) =>
    Number.isInteger(value) && value >= least && value <= most;
/** @type {(...choices: unknown[]) => Check} */
export const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);
/** @type {(check: Check) => Check} */
export const orNull = (check) => (value) => value === null || check(value);
/** @type {(check: Check, most?: number) => Check} */
export const listOf =
  (check, most = Infinity) =>
  (value) =>
    Array.isArray(value) && value.length <= most && value.every(check);
/** @type {(check: Check) => Check} A list that is not empty. */
export const someOf = (check) => (value) => listOf(check)(value) && value.length > 0;
/** @type {(first: Check, second: Check) => Check} */
export const pairOf = (first, second) => (value) =>
  Array.isArray(value) && first(value[0]) && second(value[1]);
/** @type {(pattern: RegExp) => Check} */
export const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {Check} */
export const isObject = (value) => value instanceof Object && !Array.isArray(value);
/** @type {(fields: Record<string, Check>) => Check} */
export function having(fields) {
  const checks = Object.entries(fields);
  return (value) => isObject(value) && checks.every(([name, check]) => check(value[name]));
}
/** @type {(fields: Record<string, Check>) => Check} */
export function havingOnly(fields) {
  const [hasAll, count] = [having(fields), Object.keys(fields).length];
  return (value) => hasAll(value) && Object.keys(value).length === count;
}

export const isCount = whole(0);
export const isTimestamp = whole(0, LATEST_TIMESTAMP);
export const isBoolean = oneOf(true, false);
