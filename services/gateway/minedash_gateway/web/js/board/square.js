/** How one square looks, and what a screen reader calls it. */

import { h, setAttribute } from "../lib/dom.js";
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

/**
 * A mark on a square. A number is evidence that needs so many mines besides the known ones.
 * @typedef {"safe" | "mine" | "known" | "shared" | "evidence" | "tapped" | "area" | number} Highlight
 */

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
 * @param {Highlight} mark
 * @param {string} shown
 */
export function markName(mark, shown) {
  if (typeof mark === "number") return t("board.needs", { count: mark });
  return mark === "safe" && shown === FLAG ? t("board.safe_flag") : t(`board.marks.${mark}`);
}

/**
 * @param {HTMLElement} el
 * @param {string} shown
 * @param {Highlight} [mark]
 */
export function drawSquare(el, shown, mark) {
  const { look, face } = kindOf(shown);
  const isReduced = typeof mark === "number";
  const showsMine = shown === COVERED && (mark === "mine" || mark === "known");
  setAttribute(el, "data-look", look);
  setAttribute(el, "data-digit", look === "digit" ? shown : null);
  setAttribute(el, "data-highlight", isReduced ? "evidence" : mark);
  el.toggleAttribute("data-reduced", isReduced);
  el.replaceChildren(showsMine ? icon("mine") : (face?.() ?? ""));
  if (isReduced) el.append(h("span", { "data-needs": mark }));
}

/**
 * @param {string} place
 * @param {string} shown
 * @param {Highlight} [mark]
 */
export function squareLabel(place, shown, mark) {
  const label = t("board.square.label", { place, content: kindOf(shown).name });
  if (mark === undefined) return label;
  return t("board.square.marked", { label, mark: markName(mark, shown) });
}

/** @param {string} shown */
function kindOf(shown) {
  return KINDS[shown] ?? { look: "digit", name: shown, face: () => shown };
}
