/**
 * The mouse, as in desktop minesweeper. The right button marks as it goes down. Any other press
 * follows the mouse, and acts on the square where it is let go: a click for the left button, and a
 * chord for the middle one or for left and right together.
 */

/** @import {Context, Output, PointerInput, Press} from "./gestures.js" */

export const LEFT = 0;
export const MIDDLE = 1;
export const RIGHT = 2;

export class Mouse {
  dueAt = Infinity;
  /** @type {Set<number>} The buttons that are down, in a press that began at the board. */
  #buttons = new Set();
  /** @type {number | null} */
  #cell = null;
  /** @type {"tap" | "chord" | null} */
  #onRelease = null;
  /** @type {number | null} What the right button marked, in this press. */
  #marked = null;
  #hasUsedRight = false;

  get isDown() {
    return this.#buttons.size > 0;
  }

  /** @returns {Press[]} */
  get presses() {
    return this.#onRelease && this.#cell !== null ? [{ cell: this.#cell, marks: false }] : [];
  }

  /**
   * @param {PointerInput} input
   * @param {Context} context
   * @returns {Output[]}
   */
  feed(input, context) {
    // Whoever slides to another square is aiming, not holding.
    if (input.cell !== this.#cell) this.dueAt = Infinity;
    this.#cell = input.cell;
    if (input.type === "down") return this.#down(input, context);
    if (input.type === "up") return this.#up(input.button);
    if (input.type === "cancel") this.#forget();
    return [];
  }

  /**
   * @param {number} now
   * @param {Context} context
   */
  passTime(now, context) {
    return now >= this.dueAt ? this.#markInstead(context) : [];
  }

  /**
   * A menu that the right button did not ask for is a Mac's Control-click.
   * @param {Context} context
   */
  menu(context) {
    return this.#hasUsedRight ? [] : this.#markInstead(context);
  }

  /**
   * @param {PointerInput} input
   * @param {Context} context
   * @returns {Output[]}
   */
  #down({ button, cell, at, isFirst, isNear }, context) {
    if (isFirst) this.#forget();
    if (button > RIGHT || (!this.isDown && !isNear)) return [];
    this.#buttons.add(button);
    this.dueAt = Infinity;
    if (button === RIGHT) {
      this.#hasUsedRight = true;
      this.#marked = null;
    }
    if (button === MIDDLE || this.#buttons.size > 1) this.#onRelease = "chord";
    else if (button === LEFT) {
      this.#onRelease = "tap";
      if (context.mouseHolds) this.dueAt = at + context.holdMs;
    } else if (cell !== null && context.canMark(cell)) {
      this.#marked = cell;
      return [{ intent: "mark", cell }];
    }
    return [];
  }

  /**
   * @param {number} button
   * @returns {Output[]}
   */
  #up(button) {
    if (!this.#buttons.delete(button)) return [];
    const [intent, cell] = [this.#onRelease, this.#cell];
    const hasFlaggedElsewhere = this.#marked !== null && this.#marked !== cell;
    if (button === RIGHT && intent && hasFlaggedElsewhere && this.#buttons.has(LEFT)) {
      // A flag whose end overlapped the next click, which is now an ordinary one.
      this.#onRelease = "tap";
      return [];
    }
    this.#onRelease = null;
    this.dueAt = Infinity;
    return intent && cell !== null ? [{ intent, cell }] : [];
  }

  /**
   * @param {Context} context
   * @returns {Output[]}
   */
  #markInstead({ canMark }) {
    const cell = this.#cell;
    this.dueAt = Infinity;
    if (this.#onRelease !== "tap" || cell === null || !canMark(cell)) return [];
    this.#onRelease = null;
    return [{ intent: "mark", cell }];
  }

  #forget() {
    this.#buttons.clear();
    this.#onRelease = this.#marked = null;
    this.#hasUsedRight = false;
    this.dueAt = Infinity;
  }
}
