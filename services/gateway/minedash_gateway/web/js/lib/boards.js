/** Which board is meant: a preset by its name, or a custom one by its shape. */

import { MAX_SIDE, MIN_SIDE } from "../protocol/constants.js";

/** @import {Size} from "../protocol/types.js" */

/** @typedef {{width: number, height: number, mines: number}} Shape */
/** @typedef {{size: Size} & Partial<Shape>} BoardChoice A custom one has the whole shape. */

/**
 * Just the fields that `set_options` and `start_classic` take.
 * @param {BoardChoice} board
 * @returns {BoardChoice}
 */
export function boardChoice({ size, width, height, mines }) {
  return size === "custom" ? { size, width, height, mines } : { size };
}

/**
 * @param {BoardChoice} a
 * @param {BoardChoice} b
 */
export function isSameBoard(a, b) {
  return JSON.stringify(boardChoice(a)) === JSON.stringify(boardChoice(b));
}

/** @param {number} count */
export const isSide = (count) => Number.isInteger(count) && count >= MIN_SIDE && count <= MAX_SIDE;

/**
 * How many mines are too many is for the server to say.
 * @param {number} count
 */
export const isMineCount = (count) => Number.isInteger(count) && count >= 1;

/** @param {any} shape */
export function isShape(shape) {
  return isSide(shape?.width) && isSide(shape.height) && isMineCount(shape.mines);
}
