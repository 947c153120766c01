/** What the lesson says without words: each gesture, and each rule as a sum of small squares. */

import { drawSquare } from "../../board/square.js";
import { h, svg } from "../../lib/dom.js";
import { FLAG, MINE, UNTOUCHED_MINE } from "../../protocol/constants.js";
import { icon } from "../../ui/icons.js";

/** @import {Action} from "../../protocol/types.js" */
/** @import {Arrow, Gesture} from "./rules.js" */

const HAND =
  "M12 10a2 2 0 0 1 4 0v7l6.5 1.2a3.2 3.2 0 0 1 2.6 3.6l-.8 5.4a4.4 4.4 0 0 1-4.4 3.8h-4.2a4.4 4.4 0 0 1-3.4-1.6L6.6 23a1.9 1.9 0 0 1 2.8-2.5L12 22.8z";
const MOUSE = "M7 12a9 9 0 0 1 18 0v9a9 9 0 0 1-18 0zM16 3v13M7 16h18";
const KEY = "M8 4h16a4 4 0 0 1 4 4v16a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z";

/**
 * On a 32-unit square.
 * @type {Record<Gesture | Arrow, {body: string, glyph?: string, lit?: string, motion?: string}>}
 */
const GESTURES = {
  tap: { body: HAND, motion: "M14 4.5v-3M9.5 6.5 7 4M18.5 6.5 21 4" },
  hold: { body: HAND, motion: "M14 2a8 8 0 1 1-8 8" },
  click: { body: MOUSE, lit: "M16 3a9 9 0 0 0-9 9v4h9z", motion: "M5 7.5 2 6M8 3.5 6.5 1" },
  right_click: {
    body: MOUSE,
    lit: "M16 3a9 9 0 0 1 9 9v4h-9z",
    motion: "M27 7.5 30 6M24 3.5 25.5 1",
  },
  enter: { body: KEY, glyph: "M22 10v8H10m4-4-4 4 4 4" },
  flag_key: { body: KEY, glyph: "M20.5 10H13v12m0-6h6" },
  left: { body: KEY, glyph: "M22 16H10m5-5-5 5 5 5" },
  right: { body: KEY, glyph: "M10 16h12m-5-5 5 5-5 5" },
  up: { body: KEY, glyph: "M16 22V10m-5 5 5-5 5 5" },
  down: { body: KEY, glyph: "M16 10v12m-5-5 5 5 5-5" },
};

/** @param {Gesture | Arrow} gesture */
export function gesturePicture(gesture) {
  const { motion, ...parts } = GESTURES[gesture];
  const paths = Object.entries({ motion, ...parts }).map(
    ([part, d]) => d && svg("path", { class: `gesture-${part}`, d }),
  );
  return svg("svg", { class: "gesture", viewBox: "0 0 32 32" }, ...paths);
}

/** @param {string} shown */
function tile(shown) {
  const el = h("span", { class: "square", translate: "no" });
  drawSquare(el, shown);
  return el;
}

/** @param {"equals" | "gives"} name */
function sign(name) {
  const d = name === "equals" ? "M6 9h12M6 15h12" : "M4 12h16m-6-6 6 6-6 6";
  return svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d }));
}

/**
 * A number, and the mines that it counts.
 * @param {string[]} mines What each of them shows.
 */
export function countPicture(mines) {
  const tiles = mines.map((shown) => tile(shown === FLAG ? FLAG : UNTOUCHED_MINE));
  return [tile(String(mines.length)), sign("equals"), ...tiles];
}

/**
 * @param {Action} action
 * @param {Gesture} gesture
 */
export function movePicture(action, gesture) {
  return [gesturePicture(gesture), ...(action === "flag" ? [sign("gives"), tile(FLAG)] : [])];
}

export function freezePicture() {
  return [tile(MINE), sign("gives"), icon("frozen")];
}
