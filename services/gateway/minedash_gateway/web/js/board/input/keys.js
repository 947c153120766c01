/**
 * The board is one tab stop. Arrows move, Enter taps, and F or Space marks: the square under the
 * mouse if that has moved since the keys last did, and otherwise the one with the focus.
 */

/** @import {Context, KeyInput, Output} from "./gestures.js" */

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Keys {
  #followsMouse = false;

  followMouse() {
    this.#followsMouse = true;
  }

  /**
   * A key that is the board's gives some output, if only to keep the focus where it is.
   * @param {KeyInput} input
   * @param {Context} context
   * @returns {Output[]}
   */
  press(input, { width, height, cursor }) {
    const { key, focused, hovered, repeat } = input;
    const step = STEPS[key];
    const isMark = key === " " || letterOf(input) === "f";
    if (step || key === "Tab" || key === "Enter") this.#followsMouse = false;
    const cell = isMark && this.#followsMouse ? (hovered ?? focused) : focused;

    if (typeof cell !== "number") {
      const isEntering = cell === "nothing" && key.startsWith("Arrow");
      return isEntering ? [{ intent: "focus", cell: cursor }] : [];
    }
    if (step) {
      const row = within(Math.floor(cell / width) + step[0], height);
      return [{ intent: "focus", cell: row * width + within((cell % width) + step[1], width) }];
    }
    if (!isMark && key !== "Enter") return [];
    /** @type {Output} */
    const focus = { intent: "focus", cell };
    return repeat ? [focus] : [focus, { intent: isMark ? "mark" : "tap", cell }];
  }
}

/**
 * The letter that a key types or, on a layout in another script, the one in its place in English.
 * @param {{key: string, code: string}} input
 */
export function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

/**
 * @param {number} index
 * @param {number} length
 */
function within(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}
