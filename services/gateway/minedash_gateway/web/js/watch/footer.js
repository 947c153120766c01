/** The foot of every view: the sound switch, the view's line of news, and the cheers. */

import { h } from "../lib/dom.js";
import { shrinkToFit } from "./frame.js";
import { soundSwitch } from "./sound.js";

/**
 * @param {HTMLElement} line Has whatever room the cheers leave it.
 * @param {HTMLElement} cheers
 */
export function footer(line, cheers) {
  const el = h("footer", {}, soundSwitch, line, cheers);
  line.classList.add("tv-line");
  new MutationObserver(shrinkToFit(line, 2)).observe(el, { childList: true, subtree: true });
  return el;
}
