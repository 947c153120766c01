import { playSound } from "../device/feedback.js";
import { h } from "../lib/dom.js";
import { throwConfetti } from "../ui/confetti.js";
import { icon } from "../ui/icons.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "../ui/icons.js" */

/**
 * What stands at the end of a run of puzzles, or before the rush.
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.detail
 * @param {HTMLElement[]} parts.actions
 * @param {IconName} [parts.emblem]
 * @param {boolean} [parts.isCelebrated]
 * @param {Child} [parts.more]
 */
export function finishScreen({ title, detail, actions, emblem = "check", isCelebrated, more }) {
  if (isCelebrated) {
    playSound("clear");
    throwConfetti();
  }
  const summary = h(
    "div",
    { class: "stack finish-summary" },
    h("i", { class: `emblem ${isCelebrated ? "done" : ""}` }, icon(emblem)),
    h("h1", {}, title),
    h("p", { class: "muted" }, detail),
    more,
  );
  const buttons = h("div", { class: "actions" }, ...actions);
  return { el: h("main", { class: "screen finish" }, summary, buttons) };
}
