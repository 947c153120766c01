/** How one square looks, and what a screen reader calls it. */

import { setAttribute } from "../lib/dom.js";
import { t } from "../lib/text.js";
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
  [COVERED]: { look: "covered", name: t("board.square.covered") },
  [FLAG]: { look: "flag", name: t("board.square.flagged"), face: () => icon("flag") },
  [QUESTION]: { look: "question", name: t("board.square.question"), face: () => "?" },
  [MINE]: { look: "hit", name: t("board.square.mine"), face: () => icon("mine") },
  [UNTOUCHED_MINE]: { look: "mine", name: t("board.square.mine"), face: () => icon("mine") },
  [WRONG_FLAG]: {
    look: "wrong",
    name: t("board.square.wrong_flag"),
    face: () => icon("wrongFlag"),
  },
  0: { look: "empty", name: t("board.square.empty") },
};

/**
 * @param {number} cell
 * @param {number} width
 */
export function placeName(cell, width) {
  return t("board.place", { row: Math.floor(cell / width) + 1, column: (cell % width) + 1 });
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
  setAttribute(el, "aria-label", t("board.square.label", { place, content: kind.name }));
  el.replaceChildren(kind.face?.() ?? "");
}
