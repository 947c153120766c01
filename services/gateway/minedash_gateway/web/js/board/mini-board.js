import { setAttribute, svg } from "../lib/dom.js";
import { isLarge } from "./zoom/view.js";

const BITS = Array.from({ length: 16 }, (_, digit) => digit.toString(2).padStart(4, "0"));

/**
 * A miniature that shows only which squares are uncovered, in the colour of a tinted ancestor.
 * @param {{width: number, height: number}} shape
 */
export function createMiniBoard({ width, height }) {
  const isPlain = isLarge(width, height);
  const outline = isPlain ? bars : tiles;
  const open = svg("path", { class: "mini-open" });
  const el = svg(
    "svg",
    { class: "mini-board", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", { class: "mini-covered", d: outline(Array(height).fill("1".repeat(width))) }),
    open,
    isPlain && svg("path", { class: "mini-lines", d: lines(width, height) }),
  );
  el.classList.toggle("plain", isPlain);
  /** @type {string | null} */
  let drawn = null;

  /** @param {string | null} mask A racer's `miniature`. */
  function draw(mask) {
    if (mask === drawn) return;
    drawn = mask;
    const bits = [...(mask ?? "")].map((digit) => BITS[Number.parseInt(digit, 16)]).join("");
    const rows = Array.from({ length: height }, (_, y) => bits.slice(y * width, (y + 1) * width));
    setAttribute(open, "d", outline(rows));
  }

  return { el, draw };
}

/**
 * Small squares with a thick, round-joined stroke come out as rounded tiles.
 * @param {string[]} rows With a 1 for each square to draw.
 */
function tiles(rows) {
  return rows
    .map((row, y) =>
      row.replace(/./g, (bit, x) => (bit === "1" ? `M${x}.2 ${y}.2h.6v.6h-.6z` : "")),
    )
    .join("");
}

/**
 * One bar for each run of squares. A screenful of large boards has too many tiles to draw in time.
 * @param {string[]} rows With a 1 for each square to draw.
 */
function bars(rows) {
  let path = "";
  rows.forEach((row, y) => {
    for (const { 0: run, index } of row.matchAll(/1+/g))
      path += `M${index} ${y}h${run.length}v1H${index}z`;
  });
  return path;
}

/**
 * What cuts the bars into squares again.
 * @param {number} width
 * @param {number} height
 */
function lines(width, height) {
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  return [...across, ...down].join("");
}
