/** The board is one tab stop. Arrows move, Enter taps, and F or Space marks. */

/** @import {Intent} from "./cells.js" */

/**
 * @typedef {object} Surface
 * @property {(event: Event) => number | null} cellOf
 * @property {() => {width: number, height: number}} shape
 * @property {(cell: number) => void} focus
 * @property {(intent: Intent, cell: number) => void} onIntent
 */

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

/** @type {Record<string, Intent | undefined>} */
const INTENTS = { Enter: "tap", " ": "mark", f: "mark", F: "mark" };

/**
 * @param {number} index
 * @param {number} length
 */
const within = (index, length) => Math.max(0, Math.min(index, length - 1));

/**
 * @param {HTMLElement} grid
 * @param {Surface} surface
 */
export function listenToKeyboard(grid, { cellOf, shape, focus, onIntent }) {
  /** @type {number | null} */
  let hovered = null;

  /**
   * Space goes to the square under the mouse, wherever the focus is.
   * @param {KeyboardEvent} event
   */
  function markHovered(event) {
    if (!grid.isConnected) stopHovering();
    if (event.key !== " ") hovered = null;
    if (hovered === null || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    focus(hovered);
    if (!event.repeat) onIntent("mark", hovered);
  }

  function stopHovering() {
    hovered = null;
    window.removeEventListener("keydown", markHovered, true);
  }

  grid.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    hovered = cellOf(event);
    window.addEventListener("keydown", markHovered, true);
  });
  grid.addEventListener("pointerleave", stopHovering);

  grid.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (cell === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    const intent = INTENTS[event.key];
    if (step || intent) event.preventDefault();
    if (intent && !event.repeat) onIntent(intent, cell);
    if (!step) return;
    const { width, height } = shape();
    const row = within(Math.floor(cell / width) + step[0], height);
    focus(row * width + within((cell % width) + step[1], width));
  });
}
