/** Shows a hint: first where to look, and then its proof in steps. */

import { isOpen } from "../../board/cells.js";
import { placeName } from "../../board/square.js";
import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { emptyKey, keyItems, keyTo } from "../../proof/key.js";
import { proofSteps } from "../../proof/steps.js";
import { button } from "../../ui/controls.js";
import { guardBoardThrough } from "../../ui/tap-guard.js";
import { announce } from "../../ui/toast.js";

/** @import {Highlight} from "../../board/board.js" */
/** @import {Hint} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {HTMLElement} el Its place on the screen.
 * @param {() => void} redraw Leads to `update`.
 * @param {(cells: number[]) => void} reveal
 */
export function hintPanel(el, redraw, reveal) {
  /** @type {Hint | null} */
  let hint = null;
  let isExplained = false;
  /** @type {Snapshot} */
  let latest;

  const text = h("p");
  const key = emptyKey();
  const why = button(t("hint.why"), advance);
  const pointer = h("div", { class: "hint-pointer" }, h("div", { class: "grow" }, text, key), why);
  const card = proofSteps({ onChange: showStep, onClose: close });
  el.append(pointer, card.el);

  const numbers = () => [...new Set(hint?.steps.flatMap((step) => step.numbers))];

  /** @param {Hint} next */
  function show(next) {
    hint = next;
    isExplained = false;
    redraw();
    if (!hint) return; // Its square was opened while it was on its way.
    // The count of mines may prove a square by itself.
    if (!numbers().length) return advance();
    reveal(numbers());
    const places = numbers().map((cell) => placeName(cell, latest.race.width));
    announce(t("hint.look_at", { places }));
  }

  function advance() {
    const { cells, race, board } = latest;
    if (!hint || !cells) return;
    if (isExplained) return card.isAtEnd() ? repeatStep() : card.next();
    isExplained = true;
    const wrongFlag = board?.authors ? t("hint.lift_team_flag") : t("hint.lift_flag");
    const hadFocus = document.activeElement === why;
    const { steps, proof } = hint;
    guardBoardThrough(() => {
      card.show(steps, { cells, width: race.width, reason: proof.reason, wrongFlag });
      showStep();
    });
    if (hadFocus) card.focus();
  }

  function showStep() {
    redraw();
    reveal(card.lit());
  }

  function repeatStep() {
    card.speak();
    reveal(card.lit());
  }

  function close() {
    hint = null;
    redraw();
  }

  /**
   * Whoever finds a safe square unaided needs no proof. Dots that are on show last until all have
   * been opened.
   * @param {Hint} shown
   * @param {string} cells
   */
  function isSpent({ steps }, cells) {
    const opened = steps[steps.length - 1].safe.map((cell) => isOpen(cells[cell]));
    return isExplained ? opened.every(Boolean) : opened.some(Boolean);
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    latest = snapshot;
    const { cells, canHint } = snapshot;
    if (hint && (!canHint || (cells && isSpent(hint, cells)))) hint = null;
    if (!hint && el.hidden) return;
    guardBoardThrough(() => {
      el.hidden = !hint || !cells;
      el.classList.toggle("explains", isExplained && !el.hidden);
      pointer.hidden = isExplained;
      if (!isExplained) card.clear();
      if (!hint || !cells) return;
      if (isExplained) return card.follow(cells);
      setContent(text, t("hint.look_round", { count: numbers().length }));
      setContent(key, ...keyItems(keyTo(highlights(), cells)));
    });
  }

  /** @returns {Map<number, Highlight>} */
  function highlights() {
    if (hint && isExplained) return card.highlights();
    return new Map(numbers().map((cell) => [cell, "area"]));
  }

  return { hasHint: () => hint !== null, show, advance, update, highlights };
}
