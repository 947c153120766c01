/** What can be worked out from the visible cells alone. The rules themselves run on the server. */

import { COVERED, FLAG, MINE, QUESTION, WRONG_FLAG } from "../protocol/constants.js";

/** @import {Action} from "../protocol/types.js" */

/** @typedef {"tap" | "mark" | "chord"} Intent What the player did, whatever with. */
/** @typedef {{ahead?: string, openingsLiftFlags: boolean}} Lookahead */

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
 * The flags and shown mines that a chord counts on.
 * @param {string} cells
 * @param {number} width
 * @param {number} cell
 */
export function flagsRound(cells, width, cell) {
  return neighbours(cells, width, cell).filter((other) => countsAsMine(cells[other]));
}

/**
 * The cells that a chord would uncover.
 * @param {string} cells
 * @param {number} width
 * @param {number} cell
 */
function chordTargets(cells, width, cell) {
  if (String(flagsRound(cells, width, cell).length) !== cells[cell]) return [];
  return neighbours(cells, width, cell).filter((other) => isBlank(cells[other]));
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
 * The board after the unanswered moves, as far as that can be known: with their marks, and with the
 * numbers that were sent ahead. The other cells that they will uncover are listed.
 * @param {string} known
 * @param {number} width
 * @param {{action: Action, cell: number, flags?: number[] | null}[]} pending
 * @param {Lookahead} [lookahead]
 */
export function predict(known, width, pending, lookahead = { openingsLiftFlags: false }) {
  let cells = known;
  /** @type {number[]} */
  const targets = [];
  for (const { action, cell, flags } of pending) {
    // The server does nothing with a chord whose flags a teammate has changed.
    if (flags && String(flags) !== String(flagsRound(cells, width, cell))) continue;
    const mark = MARKS[action];
    if (!mark) {
      const uncovered = action === "chord" ? chordTargets(cells, width, cell) : [cell];
      const blanks = uncovered.filter((each) => isBlank(cells[each]));
      targets.push(...blanks);
      cells = uncoverAhead(cells, width, blanks, lookahead);
    } else if (isMarkable(cells[cell]) && !targets.includes(cell)) {
      cells = cells.slice(0, cell) + mark + cells.slice(cell + 1);
    }
  }
  return { cells, uncovering: targets.filter((cell) => isBlank(cells[cell])) };
}

/**
 * @param {string} cells
 * @param {number} width
 * @param {number[]} targets
 * @param {Lookahead} lookahead
 */
function uncoverAhead(cells, width, targets, { ahead = "", openingsLiftFlags }) {
  const givesWay = openingsLiftFlags ? isMarkable : isBlank;
  const after = [...cells];
  const reached = [...targets];
  for (const cell of reached) {
    if (!isOpen(ahead[cell]) || !givesWay(after[cell])) continue;
    after[cell] = ahead[cell];
    if (ahead[cell] === "0") reached.push(...neighbours(cells, width, cell));
  }
  return after.join("");
}

/**
 * What the mine counter shows. It may be negative.
 * @param {string} cells
 * @param {number} mines
 */
export function minesLeft(cells, mines) {
  return mines - [...cells].filter((shown) => countsAsMine(shown) || shown === WRONG_FLAG).length;
}
