/**
 * Two fingers that zoom and move the board, with no elements and no clock.
 *
 * Two that stay where they landed are thumbs tapping, and none of this file's business. Once they
 * move, it is a pinch until the last has lifted, and the place between them stays between them.
 */

import { WOBBLE_PX } from "../input/fingers.js";
import { distance, placeAt, viewWith } from "./view.js";

/** @import {Frame, Point, View} from "./view.js" */

/** @typedef {Point & {id: number}} Finger */

/** Fingers that part or close by this much are pinching, though each has only wobbled. */
const SPREAD_PX = 16;

export class Pinch {
  isActive = false;
  /** @type {{fingers: Finger[], view: View} | null} */
  #start = null;

  /**
   * @param {Finger[]} down All that are on the frame.
   * @param {View} view As it is now.
   * @param {Frame} frame
   * @returns {View} As it should be.
   */
  feed(down, view, frame) {
    const fingers = down.slice(0, 2);
    if (!fingers.length) this.isActive = false;
    const start = this.#start;
    if (!start || !fingers.length || idsOf(fingers) !== idsOf(start.fingers)) {
      this.#start = { fingers, view };
    } else if (this.isActive) {
      const scale = spread(fingers) / spread(start.fingers);
      const place = placeAt(start.view, midpoint(start.fingers));
      return viewWith(place, midpoint(fingers), start.view.size * scale, frame);
    } else if (fingers.length === 2 && haveMoved(start.fingers, fingers)) {
      this.isActive = true;
      // From here, so that the board does not jump by what it took to be sure.
      this.#start = { fingers, view };
    }
    return view;
  }
}

/** @param {Finger[]} fingers */
const idsOf = (fingers) => fingers.map(({ id }) => id).join();

/** @param {Point[]} points One or two. */
const midpoint = ([a, b = a]) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @param {Point[]} points One or two. */
const spread = ([a, b = a]) => Math.max(1, distance(a, b));

/**
 * @param {Point[]} before
 * @param {Point[]} now
 */
function haveMoved(before, now) {
  const hasTravelled = now.some((finger, index) => distance(finger, before[index]) > WOBBLE_PX);
  return hasTravelled || Math.abs(spread(now) - spread(before)) > SPREAD_PX;
}
