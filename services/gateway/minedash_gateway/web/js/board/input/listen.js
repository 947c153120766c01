/** Turns the page's events into the input of `Gestures`, for the one board that takes moves. */

import { CONTROLS, openDialogs } from "../../lib/dom.js";
import { Gestures } from "./gestures.js";
import { LEFT, MIDDLE, RIGHT } from "./mouse.js";

/** @import {Context, Input, Output, PointerInput, Press} from "./gestures.js" */

/**
 * @typedef {object} Surface
 * @property {HTMLElement} frame
 * @property {HTMLElement} grid
 * @property {(target: EventTarget | null) => number | null} cellOf
 * @property {() => Context} context
 * @property {(outputs: Output[], presses: Press[]) => void} onInput
 */

/** A mouse that is on its way to an edge square may be pressed this far short of it. */
const NEAR_PX = 24;
const BUTTON_BITS = { [LEFT]: 1, [RIGHT]: 2, [MIDDLE]: 4 };

let stopListening = () => {};
/** @type {Surface | undefined} The board that takes moves again when one in a dialog has gone. */
let onPage;

/**
 * Starts afresh, in place of any earlier board.
 * @param {Surface} surface
 */
export function listen(surface) {
  const { frame, grid, cellOf, context, onInput } = surface;
  const dialog = grid.closest("dialog");
  const isUnderDialog = () => (openDialogs().pop() ?? null) !== dialog;
  if (dialog) dialog.addEventListener("close", () => (onPage ? listen(onPage) : stopListening()));
  else onPage = surface;
  const gestures = new Gestures();
  let mouseAt = { x: -1, y: -1 };
  let timer = 0;

  /** @param {Input} input */
  function feed(input) {
    const outputs = gestures.feed(input, context());
    const { dueAt } = gestures;
    clearTimeout(timer);
    if (dueAt < Infinity) {
      timer = setTimeout(() => feed({ type: "time", at: dueAt }), dueAt - performance.now());
    }
    onInput(outputs, gestures.presses);
    return outputs;
  }

  /** @param {PointerEvent} event */
  function isNear({ target, clientX: x, clientY: y }) {
    if (cellOf(target) !== null) return true;
    // Beside a board that scrolls are its scroll bars.
    if (context().scrolls || /** @type {Element} */ (target).closest(CONTROLS)) return false;
    const { left, right, top, bottom } = grid.getBoundingClientRect();
    return grid.isConnected && Math.max(left - x, x - right, top - y, y - bottom) <= NEAR_PX;
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    const { clientX: x, clientY: y, button, timeStamp: at } = event;
    const type = typeOf(event);
    const pointer = event.pointerType === "mouse" ? "mouse" : event.pointerId;
    if (pointer === "mouse") mouseAt = { x, y };
    const isFirst = event.type === "pointerdown" && event.isPrimary;
    const cell = cellOf(event.target);
    const near = type === "down" && !isUnderDialog() && isNear(event);
    feed({ type, at, pointer, cell, x, y, button, isFirst, isNear: near });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, repeat, target } = event;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || !grid.isConnected || isUnderDialog()) return;
    const isOnNothing = target === document.body || target instanceof HTMLHeadingElement;
    const focused = cellOf(target) ?? (isOnNothing ? "nothing" : "elsewhere");
    const hovered = cellOf(document.elementFromPoint(mouseAt.x, mouseAt.y));
    if (feed({ type: "key", key, code, repeat, focused, hovered }).length) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function onMenu(event) {
    const [at, cell] = [event.timeStamp, cellOf(event.target)];
    // Windows asks where the button came up, which may be off the board.
    if (cell !== null || gestures.isEcho(at)) event.preventDefault();
    feed({ type: "menu", at, cell });
  }

  /** @param {TouchEvent} event */
  function onTouchEnd({ touches, timeStamp: at }) {
    if (!touches.length) feed({ type: "lift", at });
  }

  /** @param {MouseEvent} event */
  function preventAutoScroll(event) {
    if (event.button === MIDDLE) event.preventDefault();
  }

  /** @type {[EventTarget, string, (event: any) => unknown][]} */
  const listeners = [
    [window, "pointerdown", onPointer],
    [window, "pointermove", onPointer],
    [window, "pointerup", onPointer],
    [window, "pointercancel", onPointer],
    [window, "touchend", onTouchEnd],
    [window, "touchcancel", onTouchEnd],
    [window, "keydown", onKey],
    [window, "contextmenu", onMenu],
    [grid, "click", (e) => feed({ type: "click", at: e.timeStamp, cell: cellOf(e.target) })],
    [grid, "mousedown", preventAutoScroll],
    [frame, "scroll", ({ timeStamp: at }) => feed({ type: "scroll", at })],
  ];
  stopListening();
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  stopListening = () => {
    clearTimeout(timer);
    for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
  };
}

/**
 * @param {PointerEvent} event
 * @returns {PointerInput["type"]}
 */
function typeOf({ type, pointerType, button, buttons }) {
  if (type === "pointerdown") return "down";
  if (type === "pointerup") return "up";
  if (type === "pointercancel") return "cancel";
  if (pointerType !== "mouse") return "move";
  // With no button down, any press that is left was let go where the page could not see it.
  if (!buttons) return "cancel";
  // A second button goes down and comes up as a move.
  if (button !== LEFT && button !== MIDDLE && button !== RIGHT) return "move";
  return buttons & BUTTON_BITS[button] ? "down" : "up";
}
