/** Shows one screen at a time. */

import { closeDialogs } from "../ui/dialog.js";

/** @import {SessionState} from "../net/session.js" */
/** @import {RoomView} from "../protocol/types.js" */

/** @typedef {SessionState & {room: RoomView, seat: number, isHost: boolean}} RoomState */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} el A `main`, with one `h1`.
 * @property {(state: RoomState) => void} [update]
 * @property {HTMLElement} [firstField] Takes the focus instead of the heading.
 * @property {() => void} [dispose]
 */

/** @type {Screen | null} */
let current = null;

/** @param {Screen} screen */
export function show(screen) {
  closeDialogs();
  current?.dispose?.();
  current?.el.remove();
  current = screen;
  document.body.prepend(screen.el);
  window.scrollTo(0, 0);
  // A screen reader then reads the new screen's title, and Tab starts from its top.
  const heading = screen.el.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  (screen.firstField ?? heading)?.focus();
}
