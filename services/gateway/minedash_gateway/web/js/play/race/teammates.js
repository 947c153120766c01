/**
 * Keeps a teammate's move from changing what a tap means. Otherwise the second of two people to flag
 * a square would lift the flag, and the second to uncover one would chord its number.
 */

import { isOpen, neighbours } from "../../board/cells.js";
import { REACTION_MS } from "../../ui/tap-guard.js";

/** @import {Snapshot} from "./snapshot.js" */

export function teammateGuard() {
  /** @type {Map<number, number>} When a teammate last changed each cell. */
  const changedAt = new Map();
  /** @type {number | null} */
  let pressedAt = null;

  /**
   * @param {Snapshot} before
   * @param {Snapshot} now
   */
  function note(before, { board, cells, you }) {
    // The player's own marks show before a board brings them.
    if (!board?.authors || board === before.board || !cells || !before.cells) return;
    for (let cell = 0; cell < cells.length; cell++) {
      const isOwn = Number.parseInt(board.authors[cell], 32) === you?.colour;
      if (cells[cell] !== before.cells[cell] && !isOwn) changedAt.set(cell, performance.now());
    }
  }

  /**
   * Whether the player aimed at this cell as it no longer is, or at a number with other flags.
   * @param {number} cell
   * @param {Snapshot} snapshot
   */
  function isStale(cell, { cells, race }) {
    const aimedAt = pressedAt ?? performance.now();
    /** @type {(cell: number, since: number) => boolean} */
    const hasChanged = (each, since) => (changedAt.get(each) ?? -Infinity) > since;
    if (hasChanged(cell, aimedAt - REACTION_MS)) return true;
    if (!cells || !isOpen(cells[cell])) return false;
    const around = neighbours(cells, race.width, cell);
    return around.some((each) => !isOpen(cells[each]) && hasChanged(each, aimedAt));
  }

  /** @param {boolean} isPressed */
  function onPress(isPressed) {
    pressedAt = isPressed ? (pressedAt ?? performance.now()) : null;
  }

  return { note, isStale, onPress };
}
