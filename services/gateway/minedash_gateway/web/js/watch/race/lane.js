/** With boards hidden, each side runs along a lane. */

import { h } from "../../lib/dom.js";
import { sideMarks } from "./marks.js";

/** @import {SideSnapshot} from "./marks.js" */

/** @param {SideSnapshot} first */
export function lane({ side }) {
  const el = h("li", { class: "lane" });
  const marks = sideMarks(el, side);
  const trail = h(
    "div",
    { class: "trail" },
    h("div", { class: "runner" }, marks.face, marks.blast),
  );
  const notes = h("div", { class: "notes" }, marks.danger, marks.badge);
  el.append(marks.name, marks.percent, h("div", { class: "track" }, trail, notes), marks.hits);
  if (marks.members) el.append(marks.members);

  /** @param {SideSnapshot} snapshot */
  function update(snapshot) {
    marks.update(snapshot);
    // The notes keep to the end of the lane that the runner is further from.
    el.classList.toggle("past-half", snapshot.side.percent > 50);
  }

  return { el, update };
}
