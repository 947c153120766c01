import { flagsRound, isBlank, neighbours } from "../board/cells.js";

/**
 * What a number proves by itself of the squares round it, taking flags for mines.
 * @param {string} cells
 * @param {number} width
 * @param {number} cell If it is no number, it proves nothing.
 */
export function provedByNumber(cells, width, cell) {
  const known = flagsRound(cells, width, cell);
  const covered = neighbours(cells, width, cell).filter((each) => isBlank(cells[each]));
  const missing = Number(cells[cell]) - known.length;
  return {
    known,
    mines: missing === covered.length ? covered : [],
    safe: missing === 0 ? covered : [],
  };
}
