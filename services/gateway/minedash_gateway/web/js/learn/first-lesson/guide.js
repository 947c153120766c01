/** What the lesson draws over its board: a light on one number's squares, and where to press. */

import { neighbours } from "../../board/cells.js";
import { placeOf } from "../../board/zoom/view.js";
import { h, replay, setAttribute, setContent, svg } from "../../lib/dom.js";
import { COVERED, FLAG } from "../../protocol/constants.js";
import { gesturePicture } from "./pictures.js";

/** @import {Arrow, Ask, Gesture} from "./rules.js" */

/** In squares, from the middle of one: a line leaves the number and the mine clear. */
const LINE_GAP = 0.34;

export function createGuide() {
  const light = svg("svg", { class: "lesson-light" });
  const el = h("span", { class: "lesson-guide", "aria-hidden": true }, light);
  const picture = h("span");
  const ring = svg(
    "svg",
    { class: "hold-ring", viewBox: "0 0 20 20" },
    ...[0, 1].map(() => svg("circle", { cx: 10, cy: 10, r: 9, pathLength: 100 })),
  );
  const pointer = h("span", { class: "lesson-pointer", "aria-hidden": true }, ring, picture);

  /**
   * Dims all but a number's own squares, joins it to its mines, and ticks what it proves safe.
   * @param {Ask | undefined} ask
   * @param {string} cells
   * @param {number} width
   */
  function explain(ask, cells, width) {
    const height = cells.length / width;
    setAttribute(light, "viewBox", `0 0 ${width} ${height}`);
    if (!ask) return setContent(light);
    const centre = placeOf(ask.number, width);
    const [left, right] = [Math.max(0, centre.x - 1.5), Math.min(width, centre.x + 1.5)];
    const [top, bottom] = [Math.max(0, centre.y - 1.5), Math.min(height, centre.y + 1.5)];
    const round = `M${left} ${top}H${right}V${bottom}H${left}z`;
    const lines = ask.mines.map((mine) => lineBetween(centre, placeOf(mine, width)));
    const ticks = neighbours(cells, width, ask.number)
      .filter((cell) => cells[cell] === COVERED && ask.mines.every((mine) => cells[mine] === FLAG))
      .map((cell) => placeOf(cell, width))
      .map(({ x, y }) => `M${x - 0.22} ${y - 0.04}l.14 .14.28-.3`);
    setContent(
      light,
      svg("path", { class: "shade", d: `M0 0H${width}V${height}H0z${round}` }),
      svg("path", { class: "frame", d: round }),
      svg("path", { class: "lines", d: lines.join("") }),
      svg("path", { class: "ticks", d: ticks.join("") }),
    );
  }

  /**
   * @param {HTMLElement} parent
   * @param {Gesture | Arrow} gesture
   */
  function pointIn(parent, gesture) {
    setAttribute(pointer, "data-gesture", gesture);
    setContent(picture, gesturePicture(gesture));
    if (pointer.parentNode !== parent) parent.append(pointer);
  }

  return {
    el,
    explain,
    pointIn,
    /**
     * @param {number} cell
     * @param {number} width
     * @param {Gesture | Arrow} gesture
     */
    pointAt(cell, width, gesture) {
      pointer.style.setProperty("--column", String(cell % width));
      pointer.style.setProperty("--row", String(Math.floor(cell / width)));
      pointIn(el, gesture);
    },
    stopPointing: () => pointer.remove(),
    /** Shows the gesture again, from its start. */
    insist() {
      pointer.parentNode?.append(pointer);
      replay(pointer, "insists");
    },
  };
}

/**
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function lineBetween(from, to) {
  const share = LINE_GAP / Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [(to.x - from.x) * share, (to.y - from.y) * share];
  return `M${from.x + x} ${from.y + y}L${to.x - x} ${to.y - y}`;
}
