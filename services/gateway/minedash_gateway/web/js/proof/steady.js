/** Keeps a part of the page at one height, whichever of several contents it has. */

import { h } from "../lib/dom.js";

/**
 * The part lies on unseen copies of all that it will hold, and so is as tall as the tallest.
 * @param {HTMLElement} part
 */
export function steady(part) {
  const el = h("div", { class: "steady" }, part);
  /** @param {Node[]} copies */
  const makeRoomFor = (copies) => el.replaceChildren(part, ...copies);
  return { el, makeRoomFor };
}

/**
 * Takes the room of a text, which cannot be found in the page.
 * @param {string} text
 */
export function unseen(text) {
  return h("span", { "data-room-for": text });
}
