const DIGIT = /\p{Nd}/u;

/**
 * A whole number as people type or paste it: in any script's digits, with stray spaces or
 * invisible marks. NaN for anything else.
 * @param {string} typed
 */
export function parseWhole(typed) {
  const digits = [...typed.replace(/[\s\p{Cf}]/gu, "")];
  if (!digits.length || !digits.every((digit) => DIGIT.test(digit))) return Number.NaN;
  return Number(digits.map(digitValue).join(""));
}

/**
 * Unicode keeps each script's digits in a run from 0 to 9, and some runs follow one another.
 * @param {string} digit
 */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

/** 128 random bits, in hex. Not `randomUUID`, which plain HTTP lacks. */
export function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
