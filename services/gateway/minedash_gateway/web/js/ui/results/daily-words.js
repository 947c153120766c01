/** What every page says of the day's board. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** @import {Daily} from "../../protocol/types.js" */

/**
 * Null without a clear, and on a server that keeps no tables.
 * @param {Daily} daily
 */
export function placeText({ result, played }) {
  if (!result?.place) return null;
  return t("attempt.place", { count: result.place, ordinal: true, total: played });
}

/** @param {number} count */
export function streakParts(count) {
  const flame = h("span", { class: "emoji", "aria-hidden": true }, "🔥");
  return [flame, " ", t("attempt.streak", { count })];
}
