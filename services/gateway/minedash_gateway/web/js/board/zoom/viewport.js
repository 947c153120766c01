/**
 * Fits a board to its frame, and lets a large one be zoomed.
 *
 * At rest the squares have their real size and the browser scrolls them, with its own glide. While
 * the zoom is changing the board is only scaled as a picture, since laying out 900 squares takes
 * longer than a frame.
 */

import { setAttribute, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { Pinch } from "./pinch.js";
import { drawScrollFades } from "./scroll-fades.js";
import { allowedSize, isLarge, placeAt, placeOf, viewWith, wholeSize } from "./view.js";

/** @import {Frame, View} from "./view.js" */

/**
 * @typedef {object} Zoom
 * @property {(columns: number, rows: number, wholePx: number) => number} startPx
 * @property {(columns: number, rows: number, px: number) => void} [onChoose]
 */

/** The size that asks for the whole board, whatever the frame. */
export const WHOLE = 0;
/** A board whose squares are this large anyway has no zoom. */
export const COMFORTABLE_PX = 34;
const WHEEL_REST_MS = 150;
/** A trackpad's pinch comes in small steps. A wheel's notch is far larger, and is cut to this. */
const WHEEL_STEP = 20;

/**
 * @param {HTMLElement} el The frame.
 * @param {HTMLElement} grid
 * @param {object} options
 * @param {Zoom} options.zoom
 * @param {number} options.minSquarePx
 * @param {number} options.maxSquarePx
 * @param {() => number} options.cursor The square that the button zooms in on.
 */
export function createViewport(el, grid, { zoom, minSquarePx, maxSquarePx, cursor }) {
  const button = iconButton("zoomIn", t("board.zoom"), toggle);
  button.hidden = true;
  /** @type {Frame} */
  let frame = { columns: 0, rows: 0, width: 0, height: 0 };
  let size = 0;
  /** @type {number | null} What the player has asked of this board. */
  let chosenPx = null;
  let startPx = WHOLE;
  /** The place to keep in the middle, whatever becomes of the frame. */
  let centre = { x: 0, y: 0 };
  let scrolledTo = "";
  /** @type {View | null} */
  let scaled = null;
  let pinch = new Pinch();
  let wheelTimer = 0;

  const zooms = () => el.classList.contains("zooms");
  const scrolls = () => el.classList.contains("scrolls");
  const middle = () => ({ x: el.clientWidth / 2, y: el.clientHeight / 2 });
  const scrollPosition = () => `${el.scrollLeft} ${el.scrollTop}`;
  const isFitted = () => el.offsetWidth === frame.width && el.offsetHeight === frame.height;
  /** @returns {View} */
  const view = () =>
    scaled ?? { x: grid.offsetLeft - el.scrollLeft, y: grid.offsetTop - el.scrollTop, size };

  /**
   * @param {number} columns
   * @param {number} rows
   */
  function reshape(columns, rows) {
    frame = { columns, rows, width: 0, height: 0 };
    chosenPx = null;
    centre = placeOf(cursor(), columns);
    fit();
  }

  function fit() {
    scaled = null;
    pinch = new Pinch();
    el.classList.remove("scaling");
    // It would play again on a board that is back in the page, or is no longer being scaled.
    grid.classList.remove("shake");
    grid.style.transform = "";
    if (!frame.columns || !el.offsetWidth) return;
    const isNewWidth = el.offsetWidth !== frame.width;
    frame = { ...frame, width: el.offsetWidth, height: el.offsetHeight };
    const whole = wholeSize(frame);
    const canZoom = whole < (isLarge(frame.columns, frame.rows) ? COMFORTABLE_PX : minSquarePx);
    // A rotation may call for another zoom. A result that takes some of the height does not.
    if (isNewWidth) startPx = zoom.startPx(frame.columns, frame.rows, whole);
    size = canZoom ? allowedSize(chosenPx ?? startPx, frame) : Math.min(whole, maxSquarePx);
    grid.style.setProperty("--square", `${size}px`);
    el.classList.toggle("zooms", canZoom);
    el.classList.toggle("scrolls", size > whole);
    // With no square to focus, the keyboard needs the frame itself to scroll by.
    if (grid.matches("[role=table]")) setAttribute(el, "tabindex", scrolls() ? 0 : null);
    button.hidden = !canZoom;
    setAttribute(button, "aria-pressed", scrolls());
    setContent(button, icon(scrolls() ? "zoomOut" : "zoomIn"));
    scrollToCentre();
  }

  function scrollToCentre() {
    el.scrollTo(centre.x * size - middle().x, centre.y * size - middle().y);
    scrolledTo = scrollPosition();
    drawScrollFades(el);
  }

  function onScroll() {
    if (scaled || !isFitted()) return;
    // Our own scrolling may have been stopped short by an edge, which a rotation takes away again.
    if (scrollPosition() !== scrolledTo) centre = placeAt(view(), middle());
    scrolledTo = scrollPosition();
    drawScrollFades(el);
  }

  /** @param {number} cell */
  function centreOn(cell) {
    centre = placeOf(cell, frame.columns);
    if (!scaled) scrollToCentre();
  }

  /**
   * Scrolls no further than it takes to show these squares with their neighbours.
   * @param {number[]} cells The last matters most.
   */
  function reveal(cells) {
    if (!scaled && !isFitted()) fit();
    if (scaled || !scrolls()) return;
    for (const cell of cells) {
      const place = placeOf(cell, frame.columns);
      centre = placeAt(view(), middle());
      for (const axis of /** @type {const} */ (["x", "y"])) {
        const reach = Math.max(0, middle()[axis] / size - 2);
        centre[axis] = Math.max(place[axis] - reach, Math.min(centre[axis], place[axis] + reach));
      }
      scrollToCentre();
    }
  }

  /** @param {number} px */
  function choose(px) {
    chosenPx = px > wholeSize(frame) ? px : WHOLE;
    zoom.onChoose?.(frame.columns, frame.rows, chosenPx);
    fit();
  }

  function toggle() {
    centre = placeOf(cursor(), frame.columns);
    choose(scrolls() ? WHOLE : COMFORTABLE_PX);
  }

  /** @param {View} next */
  function scaleTo(next) {
    if (!scaled) {
      el.classList.add("scaling");
      el.scrollTo(0, 0);
    }
    scaled = next;
    grid.style.transform = `translate(${next.x}px, ${next.y}px) scale(${next.size / size})`;
  }

  function settle() {
    if (!scaled) return;
    centre = placeAt(scaled, middle());
    choose(Math.round(scaled.size));
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  function pointOf({ clientX, clientY }) {
    const { left, top } = el.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /**
   * Touch events, because pointer events stop once the browser has taken a finger to scroll by.
   * @param {TouchEvent} event
   */
  function onTouch(event) {
    if (!zooms()) return;
    const fingers = [...event.touches]
      .filter(({ target }) => el.contains(/** @type {Node} */ (target)))
      .map((touch) => ({ id: touch.identifier, ...pointOf(touch) }));
    const next = pinch.feed(fingers, view(), frame);
    const isOurs = pinch.isActive || fingers.length > 1;
    if (isOurs && event.type === "touchmove" && event.cancelable) event.preventDefault();
    if (pinch.isActive) scaleTo(next);
    else settle();
  }

  /**
   * Browsers report a trackpad's pinch as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  function onWheel(event) {
    if (!event.ctrlKey || !zooms()) return;
    event.preventDefault();
    const step = Math.max(-WHEEL_STEP, Math.min(event.deltaY, WHEEL_STEP));
    const [now, point] = [view(), pointOf(event)];
    scaleTo(viewWith(placeAt(now, point), point, now.size * Math.exp(-step / 100), frame));
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(settle, WHEEL_REST_MS);
  }

  for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
    el.addEventListener(type, onTouch, { passive: true });
  }
  el.addEventListener("touchmove", onTouch, { passive: false });
  el.addEventListener("wheel", onWheel, { passive: false });
  el.addEventListener("scroll", onScroll);
  // The border box, which scroll bars that come and go leave alone.
  new ResizeObserver(fit).observe(el, { box: "border-box" });

  const state = () => ({ scrolls: scrolls(), zooms: zooms(), isPinching: pinch.isActive });
  return { button, reshape, fit, centreOn, reveal, state };
}
