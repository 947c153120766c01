import { rememberedZoom, rememberZoom } from "../../device/zoom.js";
import { COMFORTABLE_PX, WHOLE } from "./viewport.js";

/** @import {Zoom} from "./viewport.js" */

/** Squares smaller than this are hard to hit, so such a board starts zoomed in. */
const SMALLEST_PLAYABLE_PX = matchMedia("(pointer: coarse)").matches ? 23 : 16;

/**
 * The zoom of a board that is played on, which the device remembers.
 * @type {Zoom}
 */
export const zoomForPlay = {
  startPx: (columns, rows, wholePx) =>
    rememberedZoom(columns, rows) ?? (wholePx < SMALLEST_PLAYABLE_PX ? COMFORTABLE_PX : WHOLE),
  onChoose: rememberZoom,
};
