/** What the lesson asks for next, and which moves it takes. It has no elements and no clock. */

import { neighbours, predict } from "../../board/cells.js";
import { COVERED, MINE, UNTOUCHED_MINE } from "../../protocol/constants.js";
import { provedByNumber } from "../one-number.js";

/** @import {Action} from "../../protocol/types.js" */
/** @import {Scene} from "./scenes.js" */

/**
 * @typedef {object} Ask
 * @property {Action} action
 * @property {number[]} targets Any of them will do.
 * @property {number} number The square that it follows from.
 * @property {number[]} mines Those that the number counts.
 */

/** @typedef {"finger" | "mouse" | "keys"} Tool */
/** @typedef {{tool: Tool, isSwapped: boolean, flagMode: boolean}} Hand How the player plays. */
/** @typedef {"tap" | "hold" | "click" | "right_click" | "enter" | "flag_key"} Gesture */
/** @typedef {"left" | "right" | "up" | "down"} Arrow */

/**
 * @param {Scene} scene
 * @param {string} cells
 * @returns {Ask | undefined} Nothing once the scene is over.
 */
export function nextAsk({ name, width, answer, numbers }, cells) {
  if (name === "count") return askToCount(cells, width, numbers);
  const isCleared = [...cells].every((shown, cell) => shown !== COVERED || answer[cell] === MINE);
  if (name === "clear" && isCleared) return undefined;
  const candidates = numbers.length ? numbers : [...cells].map((_, cell) => cell);
  const asks = candidates.flatMap((number) => askBy(cells, width, number) ?? []);
  if (name === "hit") return asks[0] && { ...asks[0], action: "uncover" };
  return asks.find(({ action }) => action !== "flag") ?? asks[0];
}

/**
 * @param {string} cells
 * @param {number} width
 * @param {number[]} numbers
 * @returns {Ask | undefined}
 */
function askToCount(cells, width, numbers) {
  const number = numbers.find((cell) => cells[cell] === COVERED);
  if (number === undefined) return undefined;
  const mines = neighbours(cells, width, number).filter((cell) => cells[cell] === UNTOUCHED_MINE);
  return { action: "uncover", targets: [number], number, mines };
}

/**
 * The move that follows from one number.
 * @param {string} cells
 * @param {number} width
 * @param {number} number
 * @returns {Ask | undefined}
 */
function askBy(cells, width, number) {
  const { known, mines, safe } = provedByNumber(cells, width, number);
  if (mines.length) return { action: "flag", targets: mines, number, mines: [...known, ...mines] };
  if (safe.length > 1) return { action: "chord", targets: [number], number, mines: known };
  return safe.length ? { action: "uncover", targets: safe, number, mines: known } : undefined;
}

/**
 * The board after a move, or null if the lesson does not take it. The last board takes any right one.
 * @param {Scene} scene
 * @param {string} cells
 * @param {{action: Action | null, cell: number}} move
 */
export function afterMove(scene, cells, { action, cell }) {
  const { name, width, answer } = scene;
  const ask = nextAsk(scene, cells);
  const isMine = answer[cell] === MINE;
  const isAsked = action === ask?.action && ask.targets.includes(cell);
  const isRight = action === "chord" || action === (isMine ? "flag" : "uncover");
  if (!ask || !action || !(name === "clear" ? isRight : isAsked)) return null;
  if (isMine && action === "uncover") return cells.slice(0, cell) + MINE + cells.slice(cell + 1);
  return predict(cells, width, [{ action, cell }], { ahead: answer, openingsLiftFlags: false })
    .cells;
}

/**
 * @param {Action} action
 * @param {Hand} hand
 * @returns {Gesture}
 */
export function gestureFor(action, { tool, isSwapped, flagMode }) {
  const marks = action === "flag" && !flagMode;
  if (tool === "keys") return marks ? "flag_key" : "enter";
  if (tool === "mouse") return marks ? "right_click" : "click";
  return (isSwapped ? action === "uncover" : marks) ? "hold" : "tap";
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} width
 * @returns {Arrow | null} The key that brings the focus nearer.
 */
export function arrowTowards(from, to, width) {
  const across = (to % width) - (from % width);
  if (across) return across > 0 ? "right" : "left";
  if (from === to) return null;
  return to > from ? "down" : "up";
}
