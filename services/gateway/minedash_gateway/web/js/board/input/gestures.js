/**
 * The board's input, as a state machine with no elements and no clock. Events go in with their
 * times; intents come out, and `presses` says what to draw meanwhile.
 *
 * The mouse, the fingers and the keys each have a part of their own. This file hands each event to
 * its part, and deals with `click` and `contextmenu`. Browsers disagree on whether and when those
 * follow a press, so they count only if no pointer was involved, as with a screen reader.
 */

import { Fingers } from "./fingers.js";
import { Keys } from "./keys.js";
import { Mouse } from "./mouse.js";

/** @import {Intent} from "../cells.js" */

/**
 * What the machine needs to know of the board and the player's settings, at each event.
 * @typedef {object} Context
 * @property {number} width
 * @property {number} height
 * @property {number} cursor The square that the keyboard starts from.
 * @property {(cell: number) => boolean} canMark
 * @property {boolean} zooms Whether it can be zoomed, and so may come to scroll.
 * @property {boolean} scrolls
 * @property {boolean} isPinching
 * @property {boolean} mouseHolds Whether holding the mouse button marks.
 * @property {boolean} isSwapped A finger's tap marks, and its hold uncovers.
 * @property {number} holdMs
 */

/**
 * @typedef {object} PointerInput
 * @property {"down" | "move" | "up" | "cancel"} type Each mouse button has its own down and up.
 * @property {number} at
 * @property {"mouse" | number} pointer A finger or a pen goes by its number.
 * @property {number | null} cell
 * @property {number} x
 * @property {number} y
 * @property {number} button
 * @property {boolean} isFirst For a down: no other button or finger is down.
 * @property {boolean} isNear For a down: on the board, or on empty space just beside it.
 */

/**
 * @typedef {object} KeyInput
 * @property {"key"} type
 * @property {string} key
 * @property {string} code
 * @property {boolean} repeat
 * @property {number | "nothing" | "elsewhere"} focused
 * @property {number | null} hovered
 */

/**
 * `lift` is the last finger leaving the screen, and `time` is for when `dueAt` has come.
 * @typedef {PointerInput | KeyInput
 *   | {type: "click", at: number, cell: number | null}
 *   | {type: "menu", at: number, cell: number | null}
 *   | {type: "scroll", at: number} | {type: "lift", at: number} | {type: "time", at: number}
 * } Input
 */

/** @typedef {{intent: Intent | "focus", cell: number}} Output */
/** @typedef {{cell: number, marks: boolean}} Press With `marks`, letting go will set a mark. */

/** How long after a press its `click` or `contextmenu` may still come. */
const ECHO_MS = 700;

export class Gestures {
  #mouse = new Mouse();
  #fingers = new Fingers();
  #keys = new Keys();
  #pressedAt = -Infinity;

  /** @returns {Press[]} */
  get presses() {
    return [...this.#mouse.presses, ...this.#fingers.presses];
  }

  /** When a press will have become a hold; Infinity if none will. */
  get dueAt() {
    return Math.min(this.#mouse.dueAt, this.#fingers.dueAt);
  }

  /**
   * Whether a `click` or `contextmenu` at this time belongs to a press on the board.
   * @param {number} at
   */
  isEcho(at) {
    return this.#isPressing() || at - this.#pressedAt < ECHO_MS;
  }

  /**
   * @param {Input} input
   * @param {Context} context
   * @returns {Output[]}
   */
  feed(input, context) {
    if (input.type === "key") return this.#keys.press(input, context);
    if (this.#isPressing()) this.#pressedAt = input.at;
    // Going by the events' own times, a late timer cannot turn a hold into a tap.
    const holds = [this.#mouse, this.#fingers].flatMap((part) => part.passTime(input.at, context));
    return [...holds, ...this.#route(input, context)];
  }

  /**
   * @param {Exclude<Input, KeyInput>} input
   * @param {Context} context
   * @returns {Output[]}
   */
  #route(input, context) {
    switch (input.type) {
      case "time":
        return [];
      case "scroll":
        this.#fingers.scroll(input.at);
        return [];
      case "lift":
        this.#fingers.lift(input.at);
        return [];
      case "click":
        return this.#withoutPointer("tap", input);
      case "menu":
        if (!this.#isPressing()) return this.#withoutPointer("mark", input);
        return [...this.#mouse.menu(context), ...this.#fingers.menu(context)];
      default:
        if (input.pointer !== "mouse") return this.#fingers.feed(input, context);
        this.#keys.followMouse();
        return this.#mouse.feed(input, context);
    }
  }

  /**
   * @param {Intent} intent
   * @param {{at: number, cell: number | null}} input
   */
  #withoutPointer(intent, { at, cell }) {
    return cell === null || this.isEcho(at) ? [] : [{ intent, cell }];
  }

  #isPressing() {
    return this.#mouse.isDown || this.#fingers.isDown;
  }
}
