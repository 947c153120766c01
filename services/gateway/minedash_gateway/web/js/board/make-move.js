import { buzz, playSound } from "../device/feedback.js";
import { actionFor } from "./cells.js";

/** @import {Session} from "../net/session.js" */
/** @import {Intent} from "./cells.js" */

/**
 * Sends the move that an intent stands for, if any, with its sound and its buzz.
 * @param {Session} session
 * @param {Intent} intent
 * @param {number} cell
 * @param {boolean} flagMode
 */
export function makeMove(session, intent, cell, flagMode) {
  const { cells, opening, room } = session.state;
  if (!cells || !room?.race || opening.includes(cell)) return;
  const { width, mode } = room.race;
  const questionMarks = mode === "classic";
  const action = actionFor(intent, cell, { cells, width, flagMode, questionMarks });
  if (!action || !session.move(action, cell)) return;
  if (action === "flag") buzz(20);
  playSound(action);
}
