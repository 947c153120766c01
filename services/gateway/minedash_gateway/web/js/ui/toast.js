/** Passing messages: seen and heard, or only heard. */

import { h, openDialogs } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

const SHOWN_MS = 5000;

const toasts = h("div", { class: "toasts", role: "alert" });
const spoken = h("div", { class: "visually-hidden", role: "log" });
raiseMessages();

/** Outside the topmost dialog, a message would be dimmed, and a screen reader would not hear it. */
export function raiseMessages() {
  (openDialogs().pop() ?? document.body).append(toasts, spoken);
}

/** @param {string} message */
export function toast(message) {
  if ([...toasts.children].some((shown) => shown.getAttribute("data-message") === message)) return;
  showBriefly(toasts, h("p", { class: "toast", "data-message": message }, message));
}

/**
 * For screen readers, of something that others can see.
 * @param {Child[]} message
 */
export function announce(...message) {
  showBriefly(spoken, h("p", {}, ...message));
}

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} line
 */
function showBriefly(region, line) {
  region.append(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}
