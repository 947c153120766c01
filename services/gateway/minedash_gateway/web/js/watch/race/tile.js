/** One board on the big screen: a player's, or a team's. */

import { createMiniBoard } from "../../board/mini-board.js";
import { h } from "../../lib/dom.js";
import { sideMarks } from "./marks.js";

/** @import {SideSnapshot} from "./marks.js" */

/** @param {SideSnapshot} first */
export function tile({ side, race }) {
  const el = h("li", { class: "tile card" });
  const marks = sideMarks(el, side);
  const board = createMiniBoard(race);
  const picture = h("div", { class: "picture" }, board.el);
  const foot = h("div", { class: "foot" }, marks.face, h("div", { class: "bar" }), marks.hits);
  el.append(marks.name, marks.percent, picture, marks.badge, marks.blast, marks.danger, foot);
  if (marks.members) el.append(marks.members);

  /** @param {SideSnapshot} snapshot */
  function update(snapshot) {
    const { time_ms, members } = snapshot.side;
    marks.update(snapshot);
    // What a cleared board leaves covered is the mines, which the others are still looking for.
    board.draw(time_ms === null ? members[0].miniature : null);
  }

  return { el, update };
}
