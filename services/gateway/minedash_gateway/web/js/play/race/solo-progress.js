/** In the strip's place, for a board with no rivals: how far it is, and what there is to beat. */

import { bestTime } from "../../device/best-times.js";
import { h, setContent } from "../../lib/dom.js";
import { formatPercent, formatTime } from "../../lib/format.js";
import { t } from "../../lib/text.js";

/** @import {RaceView} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/** @param {RaceView} initial */
export function soloProgress({ best_time_key: game, size }) {
  const bestMs = game === null ? null : bestTime(game, size);
  const bestText =
    bestMs === null ? t("best.none") : t("best.time", { time: formatTime(bestMs, 2) });
  const best = h("span");
  const percent = h("b");
  const el = h("p", { class: "solo-progress" }, best, " ", percent);

  /** @param {Snapshot} snapshot */
  function update({ race, you, hasRivals, hasGallery }) {
    el.hidden = hasRivals || hasGallery;
    if (el.hidden || !you) return;
    best.hidden = !race.counts_for_best && race.teams !== 1;
    setContent(best, race.teams === 1 ? t("race.together") : bestText);
    setContent(percent, formatPercent(you.percent));
    el.style.setProperty("--percent", `${you.percent}%`);
  }

  return { el, update };
}
