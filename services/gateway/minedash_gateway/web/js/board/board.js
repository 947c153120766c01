/** The one board, for the race, classic and replays. It draws; input is read elsewhere. */

import { isSwapped, settings } from "../device/choices.js";
import { buzz } from "../device/feedback.js";
import { h, replay, setAttribute } from "../lib/dom.js";
import { FLAG } from "../protocol/constants.js";
import { isBlank, isMarkable, isOpen, neighbours } from "./cells.js";
import { listen } from "./input/listen.js";
import { drawScrollFades } from "./scroll-fades.js";
import { drawSquare, placeName } from "./square.js";

/** @import {Proof} from "../protocol/types.js" */
/** @import {Intent} from "./cells.js" */
/** @import {Context, Output, Press} from "./input/gestures.js" */

/** @typedef {"safe" | "evidence" | "mine" | "tapped" | "area"} Highlight */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {string} cells
 * @property {number[]} [uncovering] Cells to show pressed, while the server answers.
 * @property {Map<number, Highlight>} [highlights]
 * @property {number} [move] The square of the move that is being looked at.
 * @property {boolean} [locked] Takes no moves, though the keyboard can still look round.
 */

/**
 * @typedef {object} Player
 * @property {(intent: Intent, cell: number) => void} act
 * @property {(cells: string, cell: number) => string} previewMark
 * @property {boolean} mouseHolds
 */

/**
 * @typedef {object} BoardOptions
 * @property {string} label
 * @property {Player} [player] Without one, the board is view-only.
 * @property {(isPressed: boolean) => void} [onPress]
 * @property {number} [minSquarePx] Rather than shrink below this, the board scrolls.
 * @property {number} [maxSquarePx]
 */

const RIPPLE_STEP_MS = 22;

/**
 * `el` takes the space that the page's layout gives it, and the board fits itself inside.
 * @param {BoardOptions} options
 */
export function createBoard({ label, player, onPress, minSquarePx = 8, maxSquarePx = 64 }) {
  const role = player ? "grid" : "table";
  const grid = h("div", { class: "board", role, "aria-label": label, translate: "no" });
  const el = h("div", { class: "board-frame" }, grid);
  /** @type {Picture} */
  let picture = { width: 0, cells: "" };
  /** @type {HTMLElement[]} */
  let squares = [];
  let cursor = 0;
  /** @type {Press[]} */
  let presses = [];
  /** The picture's cells, with the marks that fingers will leave when they lift. */
  let drawn = "";

  const shape = () => ({ width: picture.width, height: picture.cells.length / picture.width });

  function build() {
    const { width, height } = shape();
    const props = player ? { role: "gridcell", tabindex: -1 } : { role: "cell" };
    squares = Array.from(picture.cells, () => h("div", { class: "square", ...props }));
    const rows = Array.from({ length: height }, (_, row) =>
      h("div", { role: "row" }, ...squares.slice(row * width, (row + 1) * width)),
    );
    grid.replaceChildren(...rows);
    presses = [];
    drawn = "";
    cursor = Math.floor(height / 2) * width + Math.floor(width / 2);
    fit();
    if (!player) return;
    squares[cursor].tabIndex = 0;
    listen({ frame: el, grid, cellOf, context, onInput });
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
    if (!player) setAttribute(el, "tabindex", size > fitting ? 0 : null);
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

  function drawSquares() {
    const { width, uncovering = [], highlights, move, locked } = picture;
    const before = drawn;
    const down = new Set(uncovering);
    drawn = picture.cells;
    for (const { cell, marks } of locked ? [] : presses) {
      if (marks && player) drawn = player.previewMark(drawn, cell);
      else
        for (const each of isOpen(drawn[cell]) ? neighbours(drawn, width, cell) : [cell])
          down.add(each);
    }
    squares.forEach((square, cell) => {
      setAttribute(square, "data-highlight", highlights?.get(cell));
      square.classList.toggle("move", cell === move);
      square.classList.toggle("pressed", down.has(cell) && isBlank(drawn[cell]));
      if (drawn[cell] === before[cell]) return;
      drawSquare(square, drawn[cell], placeName(cell, width));
      square.classList.toggle("changed", Boolean(before && player));
      square.style.setProperty("--delay", `${rippleDelay(cell)}ms`);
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
    picture = next;
    if (!isSameShape) build();
    if (player) setAttribute(grid, "aria-readonly", Boolean(next.locked));
    drawSquares();
  }

  /** @param {number} cell */
  function moveCursor(cell) {
    squares[cursor].tabIndex = -1;
    squares[cell].tabIndex = 0;
    cursor = cell;
  }

  /** @param {EventTarget | null} target */
  function cellOf(target) {
    const square = target instanceof Element ? target.closest(".square") : null;
    const cell = squares.indexOf(/** @type {HTMLElement} */ (square));
    return cell < 0 ? null : cell;
  }

  function focus(cell = cursor) {
    moveCursor(cell);
    squares[cell].focus();
  }

  /** @returns {Context} */
  function context() {
    return {
      ...shape(),
      cursor,
      canMark: (cell) => isMarkable(picture.cells[cell]),
      scrolls: el.classList.contains("scrolls"),
      mouseHolds: Boolean(player?.mouseHolds),
      isSwapped: isSwapped(),
      holdMs: settings.state.hold_ms,
    };
  }

  /**
   * @param {Output[]} outputs
   * @param {Press[]} now
   */
  function onInput(outputs, now) {
    if (!outputs.length && JSON.stringify(now) === JSON.stringify(presses)) return;
    const flagsBefore = drawn.split(FLAG).length;
    presses = now;
    for (const { intent, cell } of outputs) {
      if (intent === "focus") focus(cell);
      else if (!picture.locked) {
        moveCursor(cell);
        player?.act(intent, cell);
      }
    }
    drawSquares();
    if (drawn.split(FLAG).length > flagsBefore) buzz(20);
    onPress?.(presses.length > 0 && !picture.locked);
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
