/** Where a board lies in its frame, and how large. Only arithmetic, in the frame's pixels. */

import { isBlank, isOpen, neighbours } from "../cells.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {size: number}} View The board's top left corner, and one square's side. */
/** @typedef {{columns: number, rows: number, width: number, height: number}} Frame */

const LARGEST_PX = 56;
/** A board with no longer side than this fits any phone, and keeps still under the fingers. */
const LONGEST_SMALL_SIDE = 13;

/**
 * @param {number} columns
 * @param {number} rows
 */
export function isLarge(columns, rows) {
  return Math.max(columns, rows) > LONGEST_SMALL_SIDE;
}

/**
 * The side of a square when the whole board shows.
 * @param {Frame} frame
 */
export function wholeSize({ columns, rows, width, height }) {
  return Math.max(1, Math.floor(Math.min(width / columns, height / rows)));
}

/**
 * @param {number} size
 * @param {Frame} frame
 */
export function allowedSize(size, frame) {
  return Math.max(wholeSize(frame), Math.min(size, LARGEST_PX));
}

/**
 * The place on the board, counted in squares, that lies at a point of the frame.
 * @param {View} view
 * @param {Point} point
 */
export function placeAt({ x, y, size }, point) {
  return { x: (point.x - x) / size, y: (point.y - y) / size };
}

/**
 * The view that puts a place at a point, or as near as it can without a gap at the board's edge.
 * @param {Point} place
 * @param {Point} point
 * @param {number} wantedSize
 * @param {Frame} frame
 * @returns {View}
 */
export function viewWith(place, point, wantedSize, frame) {
  const size = allowedSize(wantedSize, frame);
  /** @type {(offset: number, spare: number) => number} */
  const confine = (offset, spare) => (spare > 0 ? spare / 2 : Math.max(spare, Math.min(offset, 0)));
  return {
    x: confine(point.x - place.x * size, frame.width - frame.columns * size),
    y: confine(point.y - place.y * size, frame.height - frame.rows * size),
    size,
  };
}

/**
 * The place at a square's centre.
 * @param {number} cell
 * @param {number} columns
 */
export function placeOf(cell, columns) {
  return { x: (cell % columns) + 0.5, y: Math.floor(cell / columns) + 0.5 };
}

/**
 * Where to start looking: the unfinished number nearest to the middle of what is open, since the
 * very middle of a large opening is all blanks. Undefined if there is none.
 * @param {string} cells
 * @param {number} columns
 */
export function startingCell(cells, columns) {
  const open = [...cells].flatMap((shown, cell) => (isOpen(shown) ? [cell] : []));
  /** @param {"x" | "y"} axis */
  const mean = (axis) =>
    open.reduce((sum, cell) => sum + placeOf(cell, columns)[axis], 0) / open.length;
  const middle = { x: mean("x"), y: mean("y") };
  /** @param {number} cell */
  const fromMiddle = (cell) => distance(placeOf(cell, columns), middle);
  return open
    .filter((cell) => neighbours(cells, columns, cell).some((other) => isBlank(cells[other])))
    .sort((a, b) => fromMiddle(a) - fromMiddle(b))
    .shift();
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
