/** How one square looks, and what a screen reader calls it. */

import { setAttribute } from "../lib/dom.js";
import {
  COVERED,
  FLAG,
  MINE,
  QUESTION,
  UNTOUCHED_MINE,
  WRONG_FLAG,
} from "../protocol/constants.js";
import { icon } from "../ui/icons.js";

/** @type {Record<string, {look: string, name: string, face?: () => Node | string} | undefined>} */
const KINDS = {
  [COVERED]: { look: "covered", name: "covered" },
  [FLAG]: { look: "flag", name: "flagged", face: () => icon("flag") },
  [QUESTION]: { look: "question", name: "question mark", face: () => "?" },
  [MINE]: { look: "hit", name: "mine", face: () => icon("mine") },
  [UNTOUCHED_MINE]: { look: "mine", name: "mine", face: () => icon("mine") },
  [WRONG_FLAG]: { look: "wrong", name: "wrongly flagged", face: () => icon("wrongFlag") },
  0: { look: "empty", name: "empty" },
};

/**
 * @param {number} cell
 * @param {number} width
 */
export function placeName(cell, width) {
  return `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
}

/**
 * @param {HTMLElement} el
 * @param {string} shown
 * @param {string} place
 */
export function drawSquare(el, shown, place) {
  const kind = KINDS[shown] ?? { look: "digit", name: shown, face: () => shown };
  setAttribute(el, "data-look", kind.look);
  setAttribute(el, "data-digit", kind.look === "digit" ? shown : null);
  setAttribute(el, "aria-label", `${place}: ${kind.name}`);
  el.replaceChildren(kind.face?.() ?? "");
}
