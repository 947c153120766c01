/** A puzzle's board: it takes one answer, and any number of the player's own flags. */

import { createBoard } from "../board/board.js";
import { isBlank, predict } from "../board/cells.js";
import { playerOf } from "../board/make-move.js";
import { t } from "../lib/text.js";

/** @import {Picture} from "../board/board.js" */
/** @import {Zoom} from "../board/zoom/viewport.js" */
/** @import {Puzzle} from "../protocol/types.js" */

/** A board that would have smaller squares than this zooms in. */
const MIN_SQUARE_PX = 26;
/** @type {Zoom} A little smaller than for play, to show more round the spot. */
const ZOOM = { startPx: (_columns, _rows, wholePx) => (wholePx < MIN_SQUARE_PX ? 30 : wholePx) };

/**
 * @param {Puzzle} puzzle
 * @param {(cell: number) => void} onUncover
 */
export function puzzleBoard({ cells: given, width }, onUncover) {
  let cells = given;
  const player = playerOf({
    position: () => ({ cells, uncovering: [], width }),
    move(action, cell) {
      if (action === "uncover") return onUncover(cell);
      cells = predict(cells, width, [{ action, cell }]).cells;
      draw();
    },
    canQuestion: false,
    mouseHolds: true,
    // So the given flags stay, and a chord cannot answer with several squares at once.
    isStale: (cell) => !isBlank(given[cell]),
  });
  const board = createBoard({
    label: t("puzzle.board"),
    player,
    minSquarePx: MIN_SQUARE_PX,
    zoom: ZOOM,
  });

  /** @param {Partial<Picture>} [picture] */
  function draw(picture) {
    board.draw({ width, cells, ...picture });
  }

  draw();
  return { ...board, draw };
}
