/** For someone whose own race is over, or who has no part in it: what there is to watch. */

import { createBoard } from "../../../board/board.js";
import { h, setAttribute, setContent } from "../../../lib/dom.js";
import { t, tParts } from "../../../lib/text.js";
import { button } from "../../../ui/controls.js";
import { liveMatch, rowOf } from "../../../ui/match/words.js";
import { nameText, plainName } from "../../../ui/players/names.js";
import { avatar, tint } from "../../../ui/players/racers.js";
import { sideOf } from "../../../ui/players/teams.js";

/** @import {Child} from "../../../lib/dom.js" */
/** @import {Snapshot} from "../snapshot.js" */

/**
 * The line over the board.
 * @param {{showOwn: () => void, showGallery: () => void}} actions
 */
export function waitingLine({ showOwn, showGallery }) {
  const text = h("p", { class: "grow", role: "status" });
  let isAway = false;
  // One button for both ways, so that it keeps the focus.
  const swap = button("", () => (isAway ? showOwn() : showGallery()));
  const el = h("div", { class: "waiting-line" }, text, swap);

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { isWaiting, isStill, you, board, view } = snapshot;
    const words = isWaiting && !(you && isStill) ? wording(snapshot) : [];
    el.hidden = !words.length;
    setContent(text, ...words);
    isAway = view !== "own";
    swap.hidden = !you || (!isAway && board?.status !== "out");
    setContent(swap, isAway ? t("waiting.own_board") : t("waiting.watch_all"));
  }

  return { el, update };
}

/**
 * @param {Snapshot} snapshot
 * @returns {Child[]}
 */
function wording({ you, board, watched, race, room, seat, hasRivals }) {
  if (watched) {
    const name = watched.team ? sideOf(watched, race.racers).name : nameText(watched.name);
    const words = h("b", {}, ...tParts("waiting.watching", { name }));
    return [!watched.team && avatar(watched, watched.kind), words];
  }
  if (board?.status === "out") return [t("waiting.why_later")];
  if (you) return hasRivals ? [t("waiting.pick")] : [];
  const match = liveMatch(room);
  const row = match && rowOf(match, seat);
  if (row?.out_after) return [t("waiting.knocked_out", { number: row.out_after })];
  if (match?.deciding) return [t("waiting.decider")];
  return [match?.format === "knockout" ? t("waiting.too_late") : t("cover.next_board")];
}

/**
 * @param {HTMLElement} field Where it is shown.
 * @param {number} maxSquarePx
 */
export function rivalBoard(field, maxSquarePx) {
  const board = createBoard({ label: "", maxSquarePx });

  /** @param {Snapshot} snapshot */
  function update({ view, rival, watched, race }) {
    if (view !== "rival" || !watched || !rival?.cells) return board.el.remove();
    const { name, colour } = sideOf(watched, race.racers);
    if (!board.el.isConnected) board.showIn(field);
    tint(board.el, colour);
    setAttribute(board.grid, "aria-label", t("waiting.board_of", { name: plainName(name) }));
    board.draw({ width: race.width, cells: rival.cells });
  }

  return { zoomButton: board.zoomButton, update };
}
