/** The chart of a player's times. */

import { h, svg } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { t } from "../lib/text.js";
import { toggle } from "../ui/controls.js";
import { smooth } from "./sums.js";

const MOST_POINTS = 30;

/** @param {number[]} times Oldest first. */
export function trend(times) {
  if (times.length < 2) return h("p", { class: "card muted trend-wait" }, t("stats.trend.wait"));
  const figure = h("div");
  /** @param {boolean} showsAll */
  function draw(showsAll) {
    const points = showsAll ? smooth(times, MOST_POINTS) : times.slice(-MOST_POINTS);
    const title = showsAll
      ? t("stats.trend.all", { count: times.length })
      : t("stats.trend.last", { count: points.length });
    figure.replaceChildren(h("h3", {}, title), chart(points));
  }
  draw(false);
  const range = times.length > MOST_POINTS && toggle(t("stats.trend.show_all"), "", draw).el;
  return h("div", { class: "card trend" }, figure, range);
}

/** @param {number[]} times */
function chart(times) {
  const [fastest, slowest] = [Math.min(...times), Math.max(...times)];
  const last = times[times.length - 1];
  /** @param {number} time */
  const height = (time) =>
    slowest > fastest ? (100 * (time - fastest)) / (slowest - fastest) : 50;
  const points = times.map(
    (time, at) => `${(100 * at) / (times.length - 1)},${100 - height(time)}`,
  );
  const line = svg(
    "svg",
    { class: "chart-lines", viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: ["0,100", ...points, "100,100"].join(" ") }),
    svg("polyline", { points: points.join(" ") }),
  );
  const dot = h("i", { class: "trend-dot" });
  dot.style.setProperty("--y", `${height(last)}%`);
  const label = t("stats.trend.label", {
    first: formatTime(times[0], 2),
    last: formatTime(last, 2),
    fastest: formatTime(fastest, 2),
    slowest: formatTime(slowest, 2),
  });
  const scale = [slowest, (slowest + fastest) / 2, fastest].map((ms) => formatTime(ms, 1));
  /** @param {string} text */
  const small = (text) => h("small", {}, text);
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    h("div", { class: "chart-percents" }, ...scale.map(small)),
    h("div", { class: "chart-plot" }, line, dot),
    h(
      "div",
      { class: "chart-times" },
      small(t("stats.trend.older")),
      small(t("stats.trend.newer")),
    ),
  );
}
