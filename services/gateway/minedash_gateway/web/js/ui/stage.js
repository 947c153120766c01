/** Shows one screen at a time, on every page, and sees that the focus is never left on nothing. */

import "../device/language.js";
import "../device/theme.js";
import "./problems.js";
import "./tap-guard.js";
import { isShown, onElementsChange, openDialogs } from "../lib/dom.js";
import { closeDialogs } from "./dialog.js";
import { linkBanner } from "./link-banner.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} el A `main`, with one `h1`.
 * @property {HTMLElement} [firstField] Takes the focus instead of the heading.
 * @property {HTMLElement} [bannerSlot] Where the link's banner goes, if not at the top.
 * @property {() => void} [onHide]
 */

/** @type {Screen | null} */
let current = null;
/** @type {Element | null} */
let lastFocused = null;

/**
 * @template {Screen} S
 * @param {S} screen
 * @param {HTMLDialogElement} [keptOpen] Every other dialog is closed.
 */
export function show(screen, keptOpen) {
  closeDialogs(keptOpen);
  current?.onHide?.();
  current?.el.remove();
  current = screen;
  (screen.bannerSlot ?? screen.el).prepend(linkBanner);
  document.body.prepend(screen.el);
  window.scrollTo(0, 0);
  // A screen reader then reads the new screen's title, and Tab starts from its top.
  const heading = screen.el.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  (screen.firstField ?? heading)?.focus();
  return screen;
}

/** When the control with the focus goes, the focus moves to the board, or else to the heading. */
function rescueFocus() {
  if (!lastFocused || isShown(lastFocused)) return;
  const scope = openDialogs().pop() ?? current?.el;
  const heir =
    scope?.querySelector("[role=gridcell][tabindex='0']") ??
    scope?.querySelector(scope === current?.el ? "h1" : "button");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

document.addEventListener("focusin", () => {
  lastFocused = document.activeElement;
});
onElementsChange(rescueFocus);
