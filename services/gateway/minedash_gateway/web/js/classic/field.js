import { createBoard } from "../board/board.js";
import { isOpen } from "../board/cells.js";
import { playerOf } from "../board/make-move.js";
import { zoomForPlay } from "../board/zoom/for-play.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @import {Highlight} from "../board/board.js" */
/** @import {ClassicGame, GameView} from "./game.js" */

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
  /** @type {GameView | null} */
  let shown = null;
  const board = createBoard({ label: t("board.yours"), player, onPress, zoom: zoomForPlay });
  const el = h("div", { class: "classic-field" }, board.el);

  /** @param {GameView} view */
  function update(view) {
    const { width, cells, uncovering, blast, status } = view;
    /** @type {Map<number, Highlight>} */
    const highlights = new Map();
    if (blast && isOpen(cells[blast.cell])) highlights.set(blast.cell, "tapped");
    const isFirst = !shown;
    shown = view;
    board.draw({ width, cells, uncovering, highlights, locked: status !== "racing" });
    if (isFirst && blast) board.centreOn(blast.cell);
  }

  // The result takes its room from the board, and must not push the fatal move out of sight.
  new ResizeObserver(() => shown?.blast && board.reveal([shown.blast.cell])).observe(el);

  return { el, zoom: board.zoomButton, update, shake: board.shake };
}
