/** What an answered puzzle says, and shows on its board. */

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { proofSteps } from "../proof/steps.js";
import { MINE } from "../protocol/constants.js";
import { icon } from "../ui/icons.js";

/** @import {Picture, createBoard} from "../board/board.js" */
/** @import {Position} from "../proof/marks.js" */
/** @import {ProofStep} from "../protocol/types.js" */
/** @import {Answer} from "./answer.js" */

const MARKS = /** @type {const} */ ({
  right: "check",
  mine: "mine",
  unproved: "help",
  shown: "hint",
});

/**
 * A sentence that can take the focus. Its mark is the key to the tapped square.
 * @param {Answer} answer
 * @param {string} [text]
 */
export function verdictLine({ outcome }, text = t(`puzzle.verdict.${outcome}`)) {
  const mark = h("i", { class: outcome }, icon(MARKS[outcome]));
  return h("p", { class: "verdict", tabindex: -1 }, mark, text);
}

/**
 * The position as it was given, without the player's flags, and with the tapped square marked.
 * @param {Position} position
 * @param {Answer} [answer]
 * @returns {Picture}
 */
export function answeredPicture({ cells, width }, answer) {
  const move = answer?.cell ?? undefined;
  const shown = [...cells].map((each, cell) =>
    cell === move && answer?.outcome === "mine" ? MINE : each,
  );
  return { width, cells: shown.join(""), move, locked: true };
}

/**
 * The card of a proof's steps, which lights them on the board, and a row of buttons.
 * @param {Pick<ReturnType<typeof createBoard>, "draw" | "reveal">} board
 * @param {Position} position
 * @param {ProofStep[]} steps
 * @param {{answer?: Answer, onward?: HTMLElement}} options `onward` lights up at the last step.
 */
export function proofOn(board, position, steps, { answer, onward }) {
  const { cells, width } = position;
  const proof = proofSteps({ onChange: light });
  function light() {
    board.draw({ ...answeredPicture(position, answer), highlights: proof.highlights() });
    board.reveal(proof.lit());
    onward?.classList.toggle("primary", proof.isAtEnd());
  }
  const isTapped = typeof answer?.cell === "number";
  proof.show(steps, { cells, width, outlineName: isTapped ? t("puzzle.your_tap") : undefined });
  light();
  // A small phone has room for only one row of buttons.
  return onward ? [proof.el, h("div", { class: "button-row" }, proof.buttons, onward)] : [proof.el];
}

/**
 * How tall the card of these steps will be in `parent`, without its buttons.
 * @param {HTMLElement} parent
 * @param {Position} position
 * @param {ProofStep[]} steps
 */
export function proofHeight(parent, { cells, width }, steps) {
  const proof = proofSteps({ onChange() {}, say() {} });
  proof.show(steps, { cells, width, outlineName: t("puzzle.your_tap") });
  proof.buttons.remove();
  parent.append(proof.el);
  const height = proof.el.offsetHeight;
  proof.el.remove();
  return height;
}
