/** One player's result in an expert's terms, behind a tap. Whoever opens it finds it open again. */

import { settings } from "../device/choices.js";
import { h } from "../lib/dom.js";
import { formatPercent, formatTime } from "../lib/format.js";
import { t } from "../lib/text.js";
import { disclosure } from "../ui/controls.js";

/** @import {RaceView, Standing} from "../protocol/types.js" */

/** @typedef {[name: string, value: string | null, meaning: string]} Figure Null is unknown. */

/**
 * @param {Standing} standing
 * @param {RaceView} race
 * @param {{startsCovered?: boolean}} [game] Otherwise its opening was dealt.
 */
export function statistics(standing, race, { startsCovered = false } = {}) {
  const figures = figuresOf(standing, race, startsCovered);
  /** @type {(name: string, text: string) => HTMLElement} */
  const entry = (name, text) => h("div", {}, h("dt", {}, name), h("dd", {}, text));
  const values = figures.map(([name, value]) => entry(name, value ?? "–"));
  const meanings = figures.map(([name, , meaning]) => entry(name, meaning));
  const glossary = disclosure([t("statistics.explain")], h("dl", {}, ...meanings));
  glossary.className = "glossary";
  const el = disclosure(
    [h("b", {}, t("statistics.title"))],
    h("dl", { class: "figure-grid" }, ...values),
    glossary,
  );
  el.className = "card statistics";
  el.open = settings.state.statistics_open;
  // Not on `toggle`, which the line above sets off too.
  el.firstElementChild?.addEventListener("click", () => {
    settings.change({ statistics_open: el.open });
    // Whoever has left it open knows the words; whoever opens it now may not.
    glossary.open = true;
  });
  return el;
}

/**
 * @param {Standing} standing
 * @param {RaceView} race
 * @param {boolean} startsCovered
 * @returns {Figure[]}
 */
function figuresOf(standing, race, startsCovered) {
  const { three_bv: total, three_bv_done: done, taps, hits } = standing;
  // Among rivals, the clock ran on after a player went out.
  const timeMs =
    standing.time_ms ??
    (race.ranked && standing.status === "out" ? standing.out_ms : race.clock_ms);
  const isKnown = typeof total === "number" && typeof done === "number";
  const threeBv =
    done === total ? String(total) : t("statistics.solved", { done: done ?? 0, total: total ?? 0 });
  return [
    [
      t("statistics.time"),
      timeMs === null ? null : formatTime(timeMs, 2),
      t("statistics.time_means"),
    ],
    [
      t("statistics.three_bv"),
      isKnown ? threeBv : null,
      startsCovered ? t("statistics.three_bv_means") : t("statistics.three_bv_dealt_means"),
    ],
    [
      t("statistics.speed"),
      t("statistics.speed_value", { speed: standing.three_bv_per_s }),
      t("statistics.speed_means"),
    ],
    [t("statistics.clicks"), String(taps), t("statistics.clicks_means")],
    [
      t("statistics.efficiency"),
      isKnown && taps ? formatPercent(Math.round((100 * done) / taps)) : null,
      t("statistics.efficiency_means"),
    ],
    [t("statistics.hits"), String(hits), t("statistics.hits_means")],
  ];
}
