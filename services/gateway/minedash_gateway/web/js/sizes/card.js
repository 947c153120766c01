/** How a board is offered: its name, its facts and its best time. */

import { bestTime } from "../device/history/best-times.js";
import { h } from "../lib/dom.js";
import { formatTime, sizeName } from "../lib/format.js";
import { t } from "../lib/text.js";

/** @import {Size} from "../protocol/types.js" */

/**
 * @param {Size} size
 * @param {string} facts
 * @param {string} game A `best_time_key`.
 */
export function sizeCard(size, facts, game) {
  const name = h("span", { class: "grow" }, h("b", {}, sizeName(size)), " ", h("small", {}, facts));
  if (size === "custom") return [name];
  const best = bestTime(game, size);
  const time = best === null ? t("setup.no_time") : t("setup.best", { time: formatTime(best, 2) });
  return [name, " ", h("small", {}, time)];
}
