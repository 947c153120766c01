import { isFlagMode, settings } from "../device/choices.js";
import { playSound } from "../device/feedback.js";
import { actionFor, predict } from "./cells.js";

/** @import {Action} from "../protocol/types.js" */
/** @import {Player} from "./board.js" */
/** @import {Intent} from "./cells.js" */

/**
 * Joins a board to a game: each intent becomes the move that it stands for, if any.
 * @param {object} game
 * @param {() => {cells: string | null, uncovering: number[], width: number}} game.position
 * @param {(action: Action, cell: number) => void} game.move
 * @param {boolean} game.canQuestion
 * @param {boolean} game.mouseHolds Whether holding the mouse button marks, as a finger does.
 * @param {(cell: number) => boolean} [game.isStale] Whether it has changed since it was aimed at.
 * @returns {Player}
 */
export function playerOf({ position, move, canQuestion, mouseHolds, isStale }) {
  /**
   * @param {Intent} intent
   * @param {number} cell
   */
  function actionOf(intent, cell) {
    const { cells, uncovering, width } = position();
    if (!cells || uncovering.includes(cell) || isStale?.(cell)) return null;
    const questionMarks = canQuestion && settings.state.question_marks;
    return actionFor(intent, cell, { cells, width, flagMode: isFlagMode(), questionMarks });
  }

  return {
    mouseHolds,
    act(intent, cell) {
      const action = actionOf(intent, cell);
      if (!action) return;
      move(action, cell);
      playSound(action);
    },
    previewMark(cells, cell) {
      const action = actionOf("mark", cell);
      return action ? predict(cells, position().width, [{ action, cell }]).cells : cells;
    },
  };
}
