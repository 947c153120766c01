import { rememberedZoom, rememberZoom } from "../../device/zoom.js";
import { COMFORTABLE_PX, WHOLE } from "./viewport.js";

/** @import {Zoom} from "./viewport.js" */

/** Squares smaller than this are hard to hit, so such a board starts zoomed in. */
const SMALLEST_PLAYABLE_PX = matchMedia("(pointer: coarse)").matches ? 23 : 16;

/**
 * The zoom of a board that is played on, which the device remembers.
 * @param {() => boolean | undefined} [wasZoomedIn] A choice that was stored some other way.
 * @returns {Zoom}
 */
export function zoomForPlay(wasZoomedIn = () => undefined) {
  return {
    startPx(columns, rows, wholePx) {
      const isZoomedIn = wasZoomedIn() ?? wholePx < SMALLEST_PLAYABLE_PX;
      return rememberedZoom(columns, rows) ?? (isZoomedIn ? COMFORTABLE_PX : WHOLE);
    },
    onChoose: rememberZoom,
  };
}
