/** The one board, for the race, classic and replays. It draws; input is read elsewhere. */

import { isSwapped, settings } from "../device/choices.js";
import { buzz } from "../device/feedback.js";
import { h, replay, setAttribute } from "../lib/dom.js";
import { FLAG } from "../protocol/constants.js";
import { drawAuthor } from "./authors.js";
import { isBlank, isMarkable, isOpen, neighbours } from "./cells.js";
import { listen } from "./input/listen.js";
import { drawSquare, placeName, squareLabel } from "./square.js";
import { distance, isLarge, placeOf, startingCell } from "./zoom/view.js";
import { createViewport } from "./zoom/viewport.js";

/** @import {Authors} from "./authors.js" */
/** @import {Intent} from "./cells.js" */
/** @import {Context, Output, Press} from "./input/gestures.js" */
/** @import {Zoom} from "./zoom/viewport.js" */

/** @typedef {import("./square.js").Highlight} Highlight */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {string} cells
 * @property {Authors} [authors] On a team's board.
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
 * @property {Zoom} [zoom] How a large board starts, if not at `minSquarePx`.
 * @property {number} [minSquarePx] Rather than shrink below this, even a small board zooms in.
 * @property {number} [maxSquarePx]
 */

const RIPPLE_STEP_MS = 22;

/**
 * `el` takes the space that the page's layout gives it, and the board fits itself inside.
 * @param {BoardOptions} options
 */
export function createBoard(options) {
  const { label, player, onPress, minSquarePx = 8, maxSquarePx = 64 } = options;
  const { zoom = { startPx: () => minSquarePx } } = options;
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
  let drawnAuthors = "";
  /** @type {(Highlight | undefined)[]} */
  const drawnMarks = [];
  /** @type {Set<number | undefined>} The squares that are pressed, highlighted or the move. */
  let decorated = new Set();
  const viewport = createViewport(el, grid, {
    zoom,
    minSquarePx,
    maxSquarePx,
    cursor: () => cursor,
  });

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
    drawn = drawnAuthors = "";
    cursor = Math.floor(height / 2) * width + Math.floor(width / 2);
    grid.classList.toggle("large", isLarge(width, height));
    if (isLarge(width, height)) cursor = startingCell(picture.cells, width) ?? cursor;
    viewport.reshape(width, height);
    if (!player) return;
    squares[cursor].tabIndex = 0;
    listen({ frame: el, grid, cellOf, context, onInput });
  }

  /** Scrolls a square to the middle, if the board is too large for its frame. */
  function centreOn(cell = cursor) {
    moveCursor(cell);
    viewport.centreOn(cell);
  }

  function drawSquares() {
    const { width, uncovering = [], highlights, move, locked } = picture;
    const before = drawn;
    // On a large board, an animation would take most of a slow phone's time between two taps.
    const isAnimated = before && player && !grid.classList.contains("large");
    const down = new Set(uncovering);
    drawn = picture.cells;
    for (const { cell, marks } of locked ? [] : presses) {
      if (marks && player) drawn = player.previewMark(drawn, cell);
      else
        for (const each of isOpen(drawn[cell]) ? neighbours(drawn, width, cell) : [cell])
          down.add(each);
    }
    const wasDecorated = decorated;
    decorated = new Set([...down, ...(highlights?.keys() ?? []), move]);
    squares.forEach((square, cell) => {
      if (drawn[cell] === before[cell] && !decorated.has(cell) && !wasDecorated.has(cell)) return;
      square.classList.toggle("move", cell === move);
      square.classList.toggle("pressed", down.has(cell) && isBlank(drawn[cell]));
      const mark = highlights?.get(cell);
      const hasChanged = drawn[cell] !== before[cell];
      if (!hasChanged && mark === drawnMarks[cell]) return;
      drawnMarks[cell] = mark;
      drawSquare(square, drawn[cell], mark);
      setAttribute(square, "aria-label", squareLabel(placeName(cell, width), drawn[cell], mark));
      if (!hasChanged) square.classList.remove("changed");
      else if (isAnimated) animate(square, cell);
    });
  }

  /**
   * Only blanks wait for the ripple, and none under the tap: a number can be read at once.
   * @param {HTMLElement} square
   * @param {number} cell
   */
  function animate(square, cell) {
    const away = distance(placeOf(cell, picture.width), placeOf(cursor, picture.width));
    square.classList.add("changed");
    square.classList.toggle("waits", away > 0 && drawn[cell] === "0");
    square.style.setProperty("--delay", `${away * RIPPLE_STEP_MS}ms`);
  }

  /** @param {Picture} next */
  function draw(next) {
    const isSameShape = next.width === picture.width && next.cells.length === squares.length;
    picture = next;
    if (!isSameShape) build();
    if (player) setAttribute(grid, "aria-readonly", Boolean(next.locked));
    drawSquares();
    if (next.authors) drawAuthors(next.authors);
  }

  /** @param {Authors} authors */
  function drawAuthors(authors) {
    const { codes } = authors;
    if (codes === drawnAuthors) return;
    squares.forEach((square, cell) => {
      if (codes[cell] !== drawnAuthors[cell]) drawAuthor(square, codes[cell], authors);
    });
    drawnAuthors = codes;
  }

  /** @param {number} cell */
  function moveCursor(cell) {
    if (player) {
      squares[cursor].tabIndex = -1;
      squares[cell].tabIndex = 0;
    }
    cursor = cell;
  }

  /** @param {EventTarget | null} target */
  function cellOf(target) {
    const square = target instanceof Element ? target.closest(".square") : null;
    const cell = squares.indexOf(/** @type {HTMLElement} */ (square));
    return cell < 0 ? null : cell;
  }

  function focus() {
    squares[cursor].focus({ preventScroll: true });
  }

  /** @param {number} cell */
  function followKeys(cell) {
    moveCursor(cell);
    focus();
    // A square that the mouse points at is in view, and must not slide from under it.
    if (!squares[cell].matches(":hover")) viewport.reveal([cell]);
  }

  /** @returns {Context} */
  function context() {
    return {
      ...shape(),
      cursor,
      canMark: (cell) => isMarkable(picture.cells[cell]),
      ...viewport.state(),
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
      if (intent === "focus") followKeys(cell);
      else if (!picture.locked) {
        moveCursor(cell);
        player?.act(intent, cell);
      }
    }
    drawSquares();
    if (drawn.split(FLAG).length > flagsBefore) buzz(20);
    onPress?.(presses.length > 0 && !picture.locked);
  }

  /**
   * Puts the board back in the page, as it was when it was taken out.
   * @param {HTMLElement} parent
   */
  function showIn(parent) {
    // An element that comes back plays its animations again.
    for (const square of squares) square.classList.remove("changed");
    parent.prepend(el);
    viewport.fit();
  }

  const shake = () => replay(grid, "shake");
  const { button: zoomButton, reveal } = viewport;
  return { el, grid, zoomButton, draw, showIn, focus, centreOn, reveal, shake };
}
