import { setAttribute, svg } from "../lib/dom.js";

/**
 * A miniature that shows only which squares are uncovered, in the colour of a tinted ancestor.
 * @param {{width: number, height: number}} shape
 */
export function createMiniBoard({ width, height }) {
  const cells = Array.from({ length: width * height }, (_, cell) => cell);
  // Small squares with a thick, round-joined stroke come out as rounded tiles.
  /** @param {number[]} some */
  const tiles = (some) =>
    some.map((cell) => `M${cell % width}.2 ${Math.floor(cell / width)}.2h.6v.6h-.6z`).join("");
  const open = svg("path", { class: "mini-open" });
  const el = svg(
    "svg",
    { class: "mini-board", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", { class: "mini-covered", d: tiles(cells) }),
    open,
  );
  /** @type {string | null} */
  let drawn = null;

  /** @param {string | null} mask A racer's `miniature`. */
  function draw(mask) {
    if (mask === drawn) return;
    drawn = mask;
    /** @param {number} cell */
    const isSet = (cell) => mask && Number.parseInt(mask[cell >> 2], 16) & (8 >> (cell & 3));
    setAttribute(open, "d", tiles(cells.filter(isSet)));
  }

  return { el, draw };
}
