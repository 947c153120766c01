import { h } from "../lib/dom.js";
import { logo } from "./controls.js";

/**
 * A screen that says one thing and offers a way on.
 * @param {string} message
 * @param {HTMLElement[]} ways
 */
export function notice(message, ...ways) {
  const buttons = h("div", { class: "stack" }, ...ways);
  return h("main", { class: "screen centred notice" }, logo(), h("h1", {}, message), buttons);
}
