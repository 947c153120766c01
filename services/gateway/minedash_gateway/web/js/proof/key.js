/** The key to the marks on a board. Its swatches are squares, drawn as the board draws them. */

import { drawSquare, markName } from "../board/square.js";
import { h } from "../lib/dom.js";
import { COVERED } from "../protocol/constants.js";

/** @import {Highlight} from "../board/square.js" */

/** @typedef {{name: string, swatches: HTMLElement[]}} KeyEntry */

/**
 * One entry for each mark, with a swatch for each way that it looks: a known mine may be flagged.
 * @param {Map<number, Highlight>} marks
 * @param {string} cells
 * @param {string} [outlineName] If the board has the outline of a move.
 * @returns {KeyEntry[]}
 */
export function keyTo(marks, cells, outlineName) {
  /** @type {Map<string, HTMLElement[]>} */
  const entries = new Map();
  if (outlineName) entries.set(outlineName, [swatch(COVERED, undefined, "square move")]);
  for (const [cell, mark] of marks) {
    const name = markName(mark, cells[cell], "key");
    const swatches = entries.get(name) ?? [];
    const next = swatch(cells[cell], mark);
    if (swatches.some(({ dataset }) => dataset.look === next.dataset.look)) continue;
    entries.set(name, [...swatches, next]);
  }
  return [...entries].map(([name, swatches]) => ({ name, swatches }));
}

/**
 * @param {string} shown
 * @param {Highlight | undefined} mark
 */
function swatch(shown, mark, className = "square") {
  const el = h("i", { class: className, translate: "no" });
  drawSquare(el, shown, mark);
  return el;
}
