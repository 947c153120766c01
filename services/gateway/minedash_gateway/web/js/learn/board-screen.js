/** The layout of a puzzle or an example. Each part keeps its place, so the board never jumps. */

import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { iconButton } from "../ui/controls.js";
import { backToHub } from "./navigation.js";

/** @import {Child} from "../lib/dom.js" */

/** @param {string} title */
export function boardScreen(title) {
  const count = h("span", { class: "puzzle-count" });
  const back = iconButton("back", t("learn.back"), backToHub);
  const bar = h("div", { class: "puzzle-bar", "aria-hidden": true }, h("i"));
  const note = h("p", { class: "puzzle-note", "aria-live": "polite" });
  const field = h("div", { class: "puzzle-field" });
  const panel = h("div", { class: "puzzle-panel" });
  const tools = h("div", { class: "puzzle-tools" });
  const top = h("div", { class: "puzzle-top" }, back, h("h1", {}, title), count, bar, tools);
  const el = h("main", { class: "screen puzzle" }, top, note, field, panel);

  /**
   * @param {string} text
   * @param {number} share From 0 to 1.
   */
  function setProgress(text, share) {
    setContent(count, text);
    bar.style.setProperty("--share", String(share));
  }

  /** @param {Child} content */
  const setNote = (content) => setContent(note, content);

  return { el, tools, field, panel, setNote, setProgress };
}
