/** The one board, for the race, classic and replays. It draws; input is read elsewhere. */

import { h, replay, setAttribute } from "../lib/dom.js";
import { isBlank, isMarkable, isOpen, neighbours } from "./cells.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { drawScrollFades } from "./scroll-fades.js";
import { drawSquare, placeName } from "./square.js";

/** @import {Proof} from "../protocol/types.js" */
/** @import {Intent} from "./cells.js" */

/** @typedef {"safe" | "evidence" | "mine" | "tapped" | "area"} Highlight */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {string} cells
 * @property {number[]} [opening] Cells to show pressed, while the server answers.
 * @property {Map<number, Highlight>} [highlights]
 * @property {boolean} [locked] Takes no moves, though the keyboard can still look round.
 */

/**
 * @typedef {object} BoardOptions
 * @property {string} label
 * @property {(intent: Intent, cell: number) => void} [onIntent] Without it, the board is view-only.
 * @property {(isPressed: boolean) => void} [onPress]
 * @property {number} [minSquarePx] Rather than shrink below this, the board scrolls.
 * @property {number} [maxSquarePx]
 */

const RIPPLE_STEP_MS = 22;

/**
 * `el` takes the space that the page's layout gives it, and the board fits itself inside.
 * @param {BoardOptions} options
 */
export function createBoard({ label, onIntent, onPress, minSquarePx = 8, maxSquarePx = 64 }) {
  const grid = h("div", { class: "board", role: onIntent ? "grid" : "table", "aria-label": label });
  const el = h("div", { class: "board-frame" }, grid);
  /** @type {Picture} */
  let picture = { width: 0, cells: "" };
  /** @type {HTMLElement[]} */
  let squares = [];
  let cursor = 0;
  /** @type {number | null} */
  let pressed = null;

  const shape = () => ({ width: picture.width, height: picture.cells.length / picture.width });

  function build() {
    const { width, height } = shape();
    const props = onIntent ? { role: "gridcell", tabindex: -1 } : { role: "cell" };
    squares = Array.from(picture.cells, () => h("div", { class: "square", ...props }));
    const rows = Array.from({ length: height }, (_, row) =>
      h("div", { role: "row" }, ...squares.slice(row * width, (row + 1) * width)),
    );
    grid.replaceChildren(...rows);
    pressed = null;
    cursor = Math.floor(height / 2) * width + Math.floor(width / 2);
    if (onIntent) squares[cursor].tabIndex = 0;
    fit();
  }

  function fit() {
    if (!squares.length) return;
    const { width, height } = shape();
    const fitting = Math.floor(Math.min(el.offsetWidth / width, el.offsetHeight / height));
    const size = Math.max(minSquarePx, Math.min(fitting, maxSquarePx));
    grid.style.setProperty("--square", `${size}px`);
    el.classList.toggle("scrolls", size > fitting);
    drawScrollFades(el);
    // With no square to focus, the keyboard needs the frame itself to scroll by.
    if (!onIntent) setAttribute(el, "tabindex", size > fitting ? 0 : null);
  }

  /** Scrolls a square to the middle, if the board is too large for its frame. */
  function centreOn(cell = cursor) {
    const { offsetLeft, offsetTop, offsetWidth: side } = squares[cell];
    el.scrollTo(offsetLeft + (side - el.clientWidth) / 2, offsetTop + (side - el.clientHeight) / 2);
  }

  /** @param {number} px */
  function setMinSquare(px) {
    minSquarePx = px;
    fit();
  }

  function drawPresses() {
    const { cells, width, opening = [], locked } = picture;
    const down = new Set(opening);
    if (pressed !== null && !locked) {
      const isNumber = isOpen(cells[pressed]) && cells[pressed] !== "0";
      for (const cell of isNumber ? neighbours(cells, width, pressed) : [pressed]) down.add(cell);
    }
    squares.forEach((square, cell) => {
      square.classList.toggle("pressed", down.has(cell) && isBlank(cells[cell]));
    });
  }

  /** @param {number} cell */
  function rippleDelay(cell) {
    const { width } = picture;
    const rows = Math.floor(cell / width) - Math.floor(cursor / width);
    return Math.hypot(rows, (cell % width) - (cursor % width)) * RIPPLE_STEP_MS;
  }

  /** @param {Picture} next */
  function draw(next) {
    const isSameShape = next.width === picture.width && next.cells.length === squares.length;
    const before = isSameShape ? picture.cells : "";
    picture = next;
    if (!isSameShape) build();
    squares.forEach((square, cell) => {
      setAttribute(square, "data-highlight", next.highlights?.get(cell));
      if (next.cells[cell] === before[cell]) return;
      drawSquare(square, next.cells[cell], placeName(cell, next.width));
      square.classList.toggle("changed", isSameShape && Boolean(onIntent));
      square.style.setProperty("--delay", `${rippleDelay(cell)}ms`);
    });
    if (onIntent) setAttribute(grid, "aria-readonly", Boolean(next.locked));
    drawPresses();
  }

  /** @param {number} cell */
  function moveCursor(cell) {
    squares[cursor].tabIndex = -1;
    squares[cell].tabIndex = 0;
    cursor = cell;
  }

  /** @param {Event} event */
  function cellOf({ target }) {
    const square = target instanceof Element ? target.closest(".square") : null;
    const cell = squares.indexOf(/** @type {HTMLElement} */ (square));
    return cell < 0 ? null : cell;
  }

  function focus(cell = cursor) {
    moveCursor(cell);
    squares[cell].focus();
  }

  if (onIntent) {
    /** @type {typeof onIntent} */
    const act = (intent, cell) => {
      if (picture.locked || cell >= squares.length) return;
      moveCursor(cell);
      onIntent(intent, cell);
    };
    listenToKeyboard(grid, { cellOf, shape, focus, onIntent: act });
    listenToPointer(grid, {
      cellOf,
      canMark: (cell) => isMarkable(picture.cells[cell]),
      onIntent: act,
      onPress(cell) {
        pressed = cell;
        drawPresses();
        onPress?.(cell !== null && !picture.locked);
      },
    });
  }
  el.addEventListener("scroll", () => drawScrollFades(el));
  new ResizeObserver(fit).observe(el);

  return { el, draw, focus, centreOn, setMinSquare, shake: () => replay(grid, "shake") };
}

/**
 * @param {Proof} proof
 * @returns {Map<number, Highlight>}
 */
export function proofHighlights({ cell, numbers, mines }) {
  /** @type {Map<number, Highlight>} */
  const highlights = new Map([[cell, "safe"]]);
  for (const number of numbers) highlights.set(number, "evidence");
  for (const mine of mines) highlights.set(mine, "mine");
  return highlights;
}
