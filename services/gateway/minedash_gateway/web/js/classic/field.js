/** The board, and the zoom that makes a large one playable on a small screen. */

import { createBoard } from "../board/board.js";
import { isOpen } from "../board/cells.js";
import { playerOf } from "../board/make-move.js";
import { classicOptions } from "../device/choices.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import {Highlight} from "../board/board.js" */
/** @import {ClassicGame, GameView} from "./game.js" */

/** Squares smaller than this are hard to hit, so such a board starts zoomed in. */
const SMALLEST_PLAYABLE_PX = matchMedia("(pointer: coarse)").matches ? 23 : 16;
const ZOOMED_PX = 34;

/**
 * @param {ClassicGame} game
 * @param {(isPressed: boolean) => void} onPress
 */
export function field(game, onPress) {
  const player = playerOf({
    position: () => game.state.view ?? { cells: null, uncovering: [], width: 0 },
    move: (action, cell) => game.move(action, cell),
    canQuestion: true,
    // On the desktop, classic has always let a player dwell on a press.
    mouseHolds: false,
  });
  const board = createBoard({ label: t("board.yours"), player, onPress });
  const el = h("div", { class: "classic-field" }, board.el);
  const zoom = iconButton("zoomIn", t("classic.zoom"), toggleZoom);
  zoom.hidden = true;
  /** @type {GameView | null} */
  let shown = null;
  /** @type {boolean | null} */
  let isZoomed = null;

  function toggleZoom() {
    if (!shown) return;
    classicOptions.change({ zoom: { ...classicOptions.state.zoom, [shown.size]: !isZoomed } });
    fit();
  }

  function fit() {
    if (!shown) return;
    const wasZoomed = isZoomed;
    const whole = Math.min(el.offsetWidth / shown.width, el.offsetHeight / shown.height);
    const chosen = classicOptions.state.zoom[shown.size];
    isZoomed = whole < ZOOMED_PX && (chosen ?? whole < SMALLEST_PLAYABLE_PX);
    zoom.hidden = whole >= ZOOMED_PX;
    setContent(zoom, icon(isZoomed ? "zoomOut" : "zoomIn"));
    setAttribute(zoom, "aria-pressed", isZoomed);
    board.setMinSquare(isZoomed ? ZOOMED_PX : 1);
    // Otherwise the board stays where the player has scrolled it.
    if (isZoomed !== wasZoomed) board.centreOn(shown.blast?.cell);
  }

  /** @param {GameView} view */
  function update(view) {
    const { width, cells, uncovering, blast, status } = view;
    /** @type {Map<number, Highlight>} */
    const highlights = new Map();
    if (blast && isOpen(cells[blast.cell])) highlights.set(blast.cell, "tapped");
    board.draw({ width, cells, uncovering, highlights, locked: status !== "racing" });
    if (view.size !== shown?.size) isZoomed = null;
    shown = view;
    if (isZoomed === null) fit();
  }

  new ResizeObserver(fit).observe(el);
  return { el, zoom, update, shake: board.shake };
}
