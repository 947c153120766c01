import { Gestures } from "../../../services/gateway/minedash_gateway/web/js/board/input/gestures.js";

export {
  LEFT,
  MIDDLE,
  RIGHT,
} from "../../../services/gateway/minedash_gateway/web/js/board/input/mouse.js";

/** The only square that is uncovered, and so cannot be marked. */
export const NUMBER = 50;
export const HOLD_MS = 350;

/** Feeds a board of 10 × 10 events by name, and notes its intents as "tap 3". */
export class Hand {
  gestures = new Gestures();
  at = 1000;
  #intents = [];
  #buttons = new Set();
  #fingers = new Map();
  #context;

  constructor(context = {}) {
    const board = { width: 10, height: 10, cursor: 0, canMark: (cell) => cell !== NUMBER };
    const view = { zooms: false, scrolls: false, isPinching: false };
    const settings = { mouseHolds: false, isSwapped: false, holdMs: HOLD_MS };
    this.#context = { ...board, ...view, ...settings, ...context };
  }

  /** Those since the last call. */
  intents() {
    return this.#intents.splice(0);
  }

  pressed() {
    return this.gestures.presses.map(({ cell }) => cell);
  }

  feed(type, fields = {}) {
    const outputs = this.gestures.feed({ type, at: this.at, ...fields }, this.#context);
    this.#intents.push(...outputs.map(({ intent, cell }) => `${intent} ${cell}`));
    return this;
  }

  wait(ms) {
    this.at += ms;
    return this.at >= this.gestures.dueAt ? this.feed("time") : this;
  }

  press(button, cell, isNear = true) {
    const isFirst = !this.#buttons.size;
    this.#buttons.add(button);
    return this.feed("down", { pointer: "mouse", button, cell, isFirst, isNear });
  }

  point(cell) {
    return this.feed("move", { pointer: "mouse", cell });
  }

  release(button, cell) {
    this.#buttons.delete(button);
    return this.feed("up", { pointer: "mouse", button, cell });
  }

  /** Each finger goes by the square that it landed on. */
  touch(cell, button = 0) {
    const isFirst = !this.#fingers.size;
    this.#fingers.set(cell, { pointer: cell, cell, x: 0, y: 0, button });
    return this.feed("down", { ...this.#fingers.get(cell), isFirst });
  }

  slide(cell, x) {
    return this.feed("move", { ...this.#fingers.get(cell), x });
  }

  lift(cell) {
    this.feed("up", this.#fingers.get(cell));
    this.#fingers.delete(cell);
    return this.#fingers.size ? this : this.feed("lift");
  }

  /** The browser takes the touch over, to scroll by. */
  pan(cell) {
    return this.feed("cancel", this.#fingers.get(cell)).feed("scroll");
  }

  setPinching(isPinching) {
    this.#context.isPinching = isPinching;
    return this;
  }

  key(key, fields = {}) {
    const defaults = { code: "", repeat: false, focused: "nothing", hovered: null };
    return this.feed("key", { key, ...defaults, ...fields });
  }
}
