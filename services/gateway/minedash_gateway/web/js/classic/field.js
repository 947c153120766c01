/** The board, and the zoom that makes a large one playable on a small screen. */

import { createBoard } from "../board/board.js";
import { isOpen } from "../board/cells.js";
import { isFlagMode } from "../board/flag-toggle.js";
import { makeMove } from "../board/make-move.js";
import { h, setAttribute } from "../lib/dom.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import {Highlight} from "../board/board.js" */
/** @import {Session} from "../net/session.js" */

/** Squares smaller than this are hard to hit, so such a board starts zoomed in. */
const SMALLEST_PLAYABLE_PX = matchMedia("(pointer: coarse)").matches ? 23 : 16;
const ZOOMED_PX = 34;

/**
 * @param {Session} session
 * @param {(isPressed: boolean) => void} onPress
 */
export function field(session, onPress) {
  const board = createBoard({
    label: "Your board",
    onIntent: (intent, cell) => makeMove(session, intent, cell, isFlagMode()),
    onPress,
  });
  const el = h("div", { class: "classic-field" }, board.el);
  const zoom = iconButton("zoomIn", "Large squares", () => {
    chosenZoom = !isZoomed;
    fit();
  });
  zoom.hidden = true;
  let shape = { width: 0, height: 0 };
  let isZoomed = false;
  /** @type {boolean | null} Until the player chooses, it depends on the space. */
  let chosenZoom = null;

  function fit() {
    if (!shape.width) return;
    const whole = Math.min(el.offsetWidth / shape.width, el.offsetHeight / shape.height);
    isZoomed = whole < ZOOMED_PX && (chosenZoom ?? whole < SMALLEST_PLAYABLE_PX);
    zoom.hidden = whole >= ZOOMED_PX;
    zoom.replaceChildren(icon(isZoomed ? "zoomOut" : "zoomIn"));
    setAttribute(zoom, "aria-pressed", isZoomed);
    board.setMinSquare(isZoomed ? ZOOMED_PX : 1);
    board.centreOn(session.state.board?.blast?.cell);
  }

  function update() {
    const { room, board: own, cells, opening } = session.state;
    if (!room?.race || !own || !cells) return;
    const { width, height } = room.race;
    /** @type {Map<number, Highlight>} */
    const highlights = new Map();
    if (own.blast && isOpen(cells[own.blast.cell])) highlights.set(own.blast.cell, "tapped");
    board.draw({ width, cells, opening, highlights, locked: own.status !== "racing" });
    if (width === shape.width) return;
    shape = { width, height };
    chosenZoom = null;
    fit();
  }

  new ResizeObserver(fit).observe(el);
  return { el, zoom, update, shake: board.shake, focus: board.focus };
}
