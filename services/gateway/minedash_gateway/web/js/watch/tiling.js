/** How to share the screen between boards, so that each is as large as it can be. */

/** In ems of the tile's type, as css/watch/race.css has them. */
const PADDING = 1;
const NAME_AND_BAR = 3.6;
const ROOMY_WIDTH = 10;
/** The narrowest and the lowest that a tile may be, in the same ems. */
const LEAST = { width: 6.6, height: 10 };
/** A narrower board is given this much room, or its tiles would be too thin for their names. */
const NARROWEST_ASPECT = 0.6;

/**
 * @param {number} count
 * @param {number} aspect A board's width over its height.
 * @param {{width: number, height: number, rem: number}} space In pixels, as is the result.
 */
export function tiling(count, aspect, { width, height, rem }) {
  const gap = rem * (count > 12 ? 0.5 : 1);
  const choices = Array.from({ length: count }, (_, index) => {
    const rows = index + 1;
    const columns = Math.ceil(count / rows);
    const cellWidth = (width + gap) / columns - gap;
    const cellHeight = (height + gap) / rows - gap;
    const roomyType = Math.min(cellWidth / ROOMY_WIDTH, cellHeight / 13, 2.25 * rem);
    const crowdedType = Math.min(cellWidth / LEAST.width, cellHeight / LEAST.height, 1.25 * rem);
    const type = Math.max(roomyType, crowdedType);
    /** @param {number} ratio */
    const widthOf = (ratio) =>
      Math.min(cellWidth - PADDING * type, (cellHeight - NAME_AND_BAR * type) * ratio);
    const board = widthOf(aspect);
    const tile = Math.floor(Math.min(cellWidth, Math.max(board + PADDING * type, 12.5 * type)));
    const isCrowded = tile < (ROOMY_WIDTH - 0.5) * type;
    const room = widthOf(Math.max(aspect, NARROWEST_ASPECT));
    return { room, layout: { columns, gap, type, board, tile, isCrowded } };
  });
  return choices.reduce((best, choice) => (choice.room > best.room ? choice : best)).layout;
}
