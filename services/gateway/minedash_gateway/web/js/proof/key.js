/** The key to the marks on a board. Its swatches are squares, drawn as the board draws them. */

import { isOpen } from "../board/cells.js";
import { drawSquare, markName } from "../board/square.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { COVERED } from "../protocol/constants.js";

/** @import {Highlight} from "../board/square.js" */

/** @typedef {{shown: string, mark?: Highlight}} Sample With no mark, the outline of a move. */
/** @typedef {{name: string, samples: Sample[]}} KeyEntry */

/**
 * One entry for each mark, with a sample of each way that it looks: a known mine may be flagged.
 * @param {Map<number, Highlight>} marks
 * @param {string} cells
 * @param {string} [outlineName] If the board has the outline of a move.
 * @returns {KeyEntry[]}
 */
export function keyTo(marks, cells, outlineName) {
  /** @type {Map<string, Sample[]>} */
  const entries = new Map(outlineName ? [[outlineName, [{ shown: COVERED }]]] : []);
  for (const [cell, mark] of marks) {
    const shown = cells[cell];
    const name = typeof mark === "number" ? t("proof.still_needs") : markName(mark, shown);
    const samples = entries.get(name) ?? [];
    if (samples.some((sample) => sample.shown === shown || isOpen(shown))) continue;
    entries.set(name, [...samples, { shown, mark }]);
  }
  return [...entries].map(([name, samples]) => ({ name, samples }));
}

/**
 * @param {KeyEntry[]} entries
 * @param {(name: string) => Node | string} [write]
 */
export function keyItems(entries, write = (name) => name) {
  return entries.map(({ name, samples }) => h("small", {}, ...samples.map(swatch), write(name)));
}

/** A screen reader has no use for it, since each marked square says what it is. */
export function emptyKey() {
  return h("div", { class: "proof-key", "aria-hidden": true });
}

/** @param {Sample} sample */
function swatch({ shown, mark }) {
  const el = h("i", { class: mark === undefined ? "square move" : "square", translate: "no" });
  drawSquare(el, shown, mark);
  return el;
}
