/**
 * Drops any tap that was aimed at something which has just gone. It watches the page itself, so no
 * screen has to ask for it.
 *
 * | What has appeared or moved                      | Is deaf, for a moment        |
 * |-------------------------------------------------|------------------------------|
 * | Anything, to where a control was just tapped    | At that spot: a double tap   |
 * | A control, while the player was at other things | All over                     |
 * | The board, in the same way                      | Only where controls had been |
 *
 * So the next screen takes a deliberate tap at once, and so does a board after a countdown.
 */

import { storedItem } from "../device/storage.js";
import { CONTROLS, isShown, onElementsChange, openDialogs } from "../lib/dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number, at: number}} Tap `at` is wall time, to outlast the page. */

/** Nobody can see that something is new and hold back a tap in less. */
export const REACTION_MS = 300;
const DOUBLE_TAP_MS = 450;
/** The second tap of a double tap lands within this of the first. */
const AIM_PX = 24;
/** How long an impatient player goes on tapping. Shorter than a countdown. */
const WAITING_MS = 2000;
/** A control that was there for less has not been aimed at. */
const AIMING_MS = 700;

/** A dialog's backdrop closes it, and so counts as a control of the whole window. */
const TARGETS = `${CONTROLS}, [role=grid], dialog`;
/** A board in a dialog is the lesson's, which the race's board may take the place of. */
const AIMED_AT = `${CONTROLS}, dialog [role=grid]`;
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** A double tap on a link ends on the next page. */
const carried = storedItem({
  key: "last-tap",
  version: 1,
  noun: "last tap",
  area: "sessionStorage",
  empty: /** @type {Tap | null} */ (null),
  isValid: ({ x, y, at }) => [x, y, at].every(Number.isFinite),
});

/** @type {Map<Element, {box: Box, since: number}>} */
let shown = new Map();
/** @type {(Tap & {target?: Element}) | null} */
let lastTap = carried.read();
/** @type {{key: string, target: Element, at: number} | null} */
let lastKey = null;
/** @type {{el: Element, spots: Box[], timer: Animation}[]} */
let deaf = [];
/** @type {{boxes: Box[], timer: Animation}[]} A board may come a message later than its screen. */
let justVacated = [];
/** @type {{spot: Box, isStale: boolean} | null} */
let press = null;

/** What can be tapped just now. */
function measure() {
  const dialog = openDialogs().pop();
  const targets = dialog
    ? [dialog, ...dialog.querySelectorAll(TARGETS)]
    : document.querySelectorAll(TARGETS);
  const entries = [...targets].filter(isShown).map((el) => {
    const box = el === dialog ? EVERYWHERE : el.getBoundingClientRect();
    return /** @type {const} */ ([el, { box, since: shown.get(el)?.since ?? Date.now() }]);
  });
  return new Map(entries);
}

function onChange() {
  const now = Date.now();
  const before = shown;
  shown = measure();
  const tap = lastTap && now - lastTap.at < WAITING_MS ? lastTap : null;
  const aim = tap && around(tap.x, tap.y, AIM_PX);
  const isTapsDoing = tap && !(tap.target && shown.has(tap.target));
  const boxes = [...before]
    .filter(([el, { since }]) => !shown.has(el) && el.matches(AIMED_AT) && now - since > AIMING_MS)
    .map(([, { box }]) => box);
  justVacated = justVacated.filter(({ timer }) => timer.playState === "running");
  if (boxes.length) justVacated.push({ boxes, timer: document.body.animate(null, REACTION_MS) });
  const vacated = justVacated.flatMap((each) => each.boxes);

  for (const [el, { box }] of shown) {
    const boxBefore = before.get(el)?.box;
    const isControl = el.matches(CONTROLS);
    if (aim && el !== tap.target && overlap(box, aim) && !(boxBefore && overlap(boxBefore, aim))) {
      deafen(el, isControl ? [box] : [aim], Math.max(REACTION_MS, tap.at + DOUBLE_TAP_MS - now));
    } else if (!boxBefore && !isTapsDoing && before.size) {
      deafen(el, isControl ? [box] : vacated, REACTION_MS);
    }
  }
}

/**
 * @param {Element} el
 * @param {Box[]} spots
 * @param {number} ms
 */
function deafen(el, spots, ms) {
  // So a control does not even look pressed, or take the focus.
  const keyframes = el.matches(CONTROLS) ? { pointerEvents: ["none", "none"] } : null;
  deaf = [...stillDeaf(), { el, spots, timer: el.animate(keyframes, ms) }];
  // A finger that is already down clicks whatever is under it when it lifts.
  const down = press;
  if (down && spots.some((spot) => overlap(spot, down.spot))) down.isStale = true;
}

/**
 * Makes a change to the layout. If it moves the board, a tap that is on its way would land on
 * another square, and is dropped.
 * @param {() => void} change
 */
export function guardBoardThrough(change) {
  const board = document.querySelector("[role=grid]");
  const box = () => JSON.stringify(board?.getBoundingClientRect());
  const before = box();
  change();
  if (board && box() !== before) deafen(board, [board.getBoundingClientRect()], REACTION_MS);
}

function stillDeaf() {
  return deaf.filter(({ el, timer }) => shown.has(el) && timer.playState === "running");
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const spot = around(event.clientX, event.clientY, 0);
  const isDeaf = stillDeaf().some(({ spots }) => spots.some((box) => overlap(box, spot)));
  // A control that was hit squarely is not deaf, whatever lies under it.
  const target = targetOf(event);
  const isOnControl = target?.matches(CONTROLS) && overlap(target.getBoundingClientRect(), spot);
  press = { spot, isStale: isDeaf && !isOnControl };
  if (press.isStale) swallow(event);
  else lastTap = lastKey = null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const ended = press;
  press = null;
  if (ended?.isStale) return swallow(event);
  const target = targetOf(event);
  if (!ended || !target || target.matches("[role=grid]")) return;
  shown = measure(); // The page may have scrolled.
  lastTap = { x: event.clientX, y: event.clientY, at: Date.now(), target };
}

/**
 * The keyboard's double tap: Enter on Resume, and again on the board that took the focus.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const { key, timeStamp: at } = event;
  press = null;
  const isRepeat = lastKey?.key === key && (event.repeat || at - lastKey.at < DOUBLE_TAP_MS);
  if (lastKey && isRepeat && !shown.has(lastKey.target)) return swallow(event);
  const target = targetOf(event);
  const isPress = (key === "Enter" || key === " ") && target?.matches("a, button");
  lastKey = target && isPress ? { key, target, at } : null;
}

/** @param {Event} event */
function targetOf({ target }) {
  return target instanceof Element ? target.closest(TARGETS) : null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} px
 */
function around(x, y, px) {
  return { left: x - px, top: y - px, right: x + px, bottom: y + px };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

onElementsChange(onChange);
window.addEventListener("pointerdown", onPointerDown, true);
window.addEventListener("click", onClick, true);
window.addEventListener("keydown", onKey, true);
window.addEventListener("pagehide", () => {
  if (lastTap) carried.write({ x: lastTap.x, y: lastTap.y, at: lastTap.at });
});

/**
 * For a button whose tap changes nothing on the page, and which so is never made deaf.
 * @returns {() => boolean} Call it for each tap.
 */
export function secondTapCheck() {
  let firstAt = -Infinity;
  return () => {
    const isSecond = performance.now() - firstAt < DOUBLE_TAP_MS;
    if (!isSecond) firstAt = performance.now();
    return isSecond;
  };
}
