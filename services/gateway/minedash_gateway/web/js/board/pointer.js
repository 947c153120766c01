/**
 * Turns mouse, touch and pen input into intents.
 *
 * Only pointer events decide a gesture. Browsers disagree on whether and when `contextmenu` and
 * `click` follow a hold, so those count only when no pointer was involved, as with a screen reader.
 */

import { getSettings } from "../device/settings.js";

/** @import {Intent} from "./cells.js" */

/**
 * @typedef {object} Surface
 * @property {(event: Event) => number | null} cellOf
 * @property {(cell: number) => boolean} canMark
 * @property {(cell: number | null) => void} onPress
 * @property {(intent: Intent, cell: number) => void} onIntent
 */

/** A finger may wander this far and still be tapping. */
const WOBBLE_PX = 12;
/** How long after a pointer event its `click` or `contextmenu` may still come. */
const ECHO_MS = 700;
const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
const LEFT_AND_RIGHT = 3;

/**
 * @param {HTMLElement} grid
 * @param {Surface} surface
 */
export function listenToPointer(grid, { cellOf, canMark, onPress, onIntent }) {
  /** @type {{cell: number, start: PointerEvent, onRelease: Intent | null} | null} */
  let gesture = null;
  let holdTimer = 0;
  let lastPointerAt = -ECHO_MS;

  /** @param {Intent | null} intent */
  function expect(intent) {
    clearTimeout(holdTimer);
    if (!gesture) return;
    gesture.onRelease = intent;
    onPress(intent ? gesture.cell : null);
  }

  function hold() {
    if (gesture?.onRelease !== "tap" || !canMark(gesture.cell)) return;
    expect(null);
    onIntent("mark", gesture.cell);
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    const cell = cellOf(event);
    if (cell === null || !event.isPrimary) return;
    gesture = { cell, start: event, onRelease: null };
    for (const [type, listener] of following) window.addEventListener(type, listener, true);
    if (event.button === RIGHT_BUTTON) onIntent("mark", cell);
    else if (event.button === MIDDLE_BUTTON) expect("chord");
    else if (event.button === 0) {
      expect("tap");
      holdTimer = setTimeout(hold, getSettings().hold_ms);
    }
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== gesture?.start.pointerId) return;
    const { clientX, clientY } = gesture.start;
    const strayed = Math.hypot(event.clientX - clientX, event.clientY - clientY) > WOBBLE_PX;
    const isMouse = event.pointerType === "mouse";
    if (strayed && !(isMouse && cellOf(event) === gesture.cell)) expect(null);
    // A second mouse button arrives as a move.
    else if (isMouse && event.buttons === LEFT_AND_RIGHT) expect("chord");
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== gesture?.start.pointerId) return;
    const { cell, onRelease } = gesture;
    expect(null);
    gesture = null;
    lastPointerAt = performance.now();
    for (const [type, listener] of following) window.removeEventListener(type, listener, true);
    if (onRelease && event.type === "pointerup") onIntent(onRelease, cell);
  }

  /** @type {["pointerdown" | "pointermove" | "pointerup" | "pointercancel", typeof end][]} */
  const following = [
    ["pointerdown", () => expect(null)],
    ["pointermove", move],
    ["pointerup", end],
    ["pointercancel", end],
  ];

  /**
   * @param {Intent} intent
   * @param {Event} event
   */
  function withoutPointer(intent, event) {
    const cell = cellOf(event);
    const isEcho = gesture || performance.now() - lastPointerAt < ECHO_MS;
    if (cell !== null && !isEcho) onIntent(intent, cell);
  }

  grid.addEventListener("pointerdown", begin);
  grid.addEventListener("click", (event) => {
    if (event.detail === 0) withoutPointer("tap", event);
  });
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (gesture) hold();
    else withoutPointer("mark", event);
  });
  grid.addEventListener("mousedown", (event) => {
    if (event.button === MIDDLE_BUTTON) event.preventDefault(); // It would start auto-scroll.
  });
}
