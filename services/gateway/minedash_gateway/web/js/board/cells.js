/** What can be worked out from the visible cells alone. The rules themselves run on the server. */

import { COVERED, FLAG, MINE, QUESTION, WRONG_FLAG } from "../protocol/constants.js";

/** @import {Action} from "../protocol/types.js" */

/** @typedef {"tap" | "mark" | "chord"} Intent What the player did, whatever with. */

/** @type {Partial<Record<Action, string>>} */
const MARKS = { flag: FLAG, question: QUESTION, unmark: COVERED };

/** @param {string} shown */
export const isOpen = (shown) => shown >= "0" && shown <= "8";
/** @param {string} shown */
export const isBlank = (shown) => shown === COVERED || shown === QUESTION;
/** @param {string} shown */
export const isMarkable = (shown) => isBlank(shown) || shown === FLAG;
/** @param {string} shown */
const countsAsMine = (shown) => shown === FLAG || shown === MINE;

/**
 * @param {string} cells
 * @param {number} width
 * @param {number} cell
 */
export function neighbours(cells, width, cell) {
  const column = cell % width;
  const columns = [-1, 0, 1].filter((step) => column + step >= 0 && column + step < width);
  return [-width, 0, width]
    .flatMap((rowStep) => columns.map((step) => cell + rowStep + step))
    .filter((other) => other !== cell && other >= 0 && other < cells.length);
}

/**
 * The cells that a chord would uncover.
 * @param {string} cells
 * @param {number} width
 * @param {number} cell
 */
function chordTargets(cells, width, cell) {
  const around = neighbours(cells, width, cell);
  const flags = around.filter((other) => countsAsMine(cells[other])).length;
  return String(flags) === cells[cell] ? around.filter((at) => isBlank(cells[at])) : [];
}

/**
 * The move that an intent stands for, or null if it would do nothing.
 * @param {Intent} intent
 * @param {number} cell
 * @param {{cells: string, width: number, flagMode?: boolean, questionMarks?: boolean}} board
 * @returns {Action | null}
 */
export function actionFor(intent, cell, { cells, width, flagMode, questionMarks }) {
  const shown = cells[cell];
  if (isOpen(shown)) {
    return intent !== "mark" && chordTargets(cells, width, cell).length ? "chord" : null;
  }
  if (intent === "chord" || !isMarkable(shown)) return null;
  if (intent === "tap" && !flagMode) return isBlank(shown) ? "uncover" : null;
  if (shown === COVERED) return "flag";
  return shown === FLAG && questionMarks ? "question" : "unmark";
}

/**
 * Puts unanswered marks on the board, and lists the cells that unanswered moves will uncover.
 * @param {string} known
 * @param {number} width
 * @param {{action: Action, cell: number}[]} pending
 */
export function predict(known, width, pending) {
  let cells = known;
  /** @type {number[]} */
  const uncovering = [];
  for (const { action, cell } of pending) {
    const mark = MARKS[action];
    if (action === "chord") uncovering.push(...chordTargets(cells, width, cell));
    else if (action === "uncover" && isBlank(cells[cell])) uncovering.push(cell);
    else if (mark && isMarkable(cells[cell]) && !uncovering.includes(cell)) {
      cells = cells.slice(0, cell) + mark + cells.slice(cell + 1);
    }
  }
  return { cells, uncovering };
}

/**
 * What the mine counter shows. It may be negative.
 * @param {string} cells
 * @param {number} mines
 */
export function minesLeft(cells, mines) {
  return mines - [...cells].filter((shown) => countsAsMine(shown) || shown === WRONG_FLAG).length;
}
