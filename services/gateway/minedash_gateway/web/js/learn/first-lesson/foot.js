/** Under the lesson's board, one thing at a time: the way on, the freeze, or the flag switch. */

import { h, setAttribute, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** @param {{onNext: () => void, onSwitch: () => void}} listeners */
export function createFoot({ onNext, onSwitch }) {
  const label = h("span", { class: "row" });
  const next = button("", onNext, { kind: "primary" });
  next.append(label);
  const flags = button(t("board.flag_mode"), onSwitch, { icon: "flag" });
  flags.classList.add("flag-toggle");
  flags.append(h("span", { class: "lamp", "aria-hidden": true }));
  const seconds = h("b", { translate: "no" });
  const freeze = h("p", { class: "lesson-freeze" }, icon("frozen"), seconds, t("condition.frozen"));

  /**
   * @param {object} state
   * @param {boolean} state.isOver
   * @param {boolean} state.isLast
   * @param {number} state.frozenS
   * @param {boolean} state.hasSwitch
   * @param {boolean} state.flagMode
   */
  function update({ isOver, isLast, frozenS, hasSwitch, flagMode }) {
    if (isLast) setContent(label, t("first_lesson.done"), icon("check"));
    else setContent(label, t("first_lesson.next"), icon("next"));
    next.hidden = !isOver || frozenS > 0;
    freeze.hidden = !frozenS;
    setContent(seconds, String(frozenS));
    flags.hidden = isOver || !hasSwitch;
    setAttribute(flags, "aria-pressed", flagMode);
  }

  return { el: h("div", { class: "lesson-foot" }, flags, freeze, next), next, flags, update };
}
