/** The top of the page: the rules before an attempt, and the result after it. */

import { h } from "../lib/dom.js";
import { describeRace, describeShape, formatResult } from "../lib/format.js";
import { t } from "../lib/text.js";
import { icon } from "../ui/icons.js";
import { streakParts } from "../ui/results/daily-words.js";
import { formatDay, resultFacts } from "./words.js";

/** @import {Daily} from "../protocol/types.js" */
/** @import {IconName} from "../ui/icons.js" */

/**
 * @param {Daily} daily
 * @param {number} streak
 */
export function daySummary(daily, streak) {
  const date = formatDay(daily.day, { weekday: "long", day: "numeric", month: "long" });
  return [
    h("time", { class: "caption", datetime: daily.day }, date),
    ...standing(daily),
    streak > 0 && h("p", { class: "day-streak" }, ...streakParts(streak)),
  ];
}

/** @param {Daily} daily */
function standing(daily) {
  const { attempt, result, day, today } = daily;
  if (result) {
    const time = h("p", { class: "day-result" }, formatResult(result));
    return [time, h("p", {}, resultFacts(daily, result))];
  }
  if (attempt === "running") {
    return [h("h2", {}, t("day.running")), h("p", { class: "muted" }, t("day.running_detail"))];
  }
  if (day !== today) return [h("h2", {}, t("day.missed"))];
  /** @type {[IconName, string][]} */
  const rules = [
    ["grid", `${describeRace(daily)}\n${describeShape(daily)}`],
    ["wait", t("day.rule_clock", { minutes: (daily.time_limit_s ?? 0) / 60 })],
  ];
  const items = rules.map(([name, rule]) => h("li", {}, icon(name), rule));
  return [h("h2", {}, t("day.motto")), h("ul", { class: "day-rules" }, ...items)];
}
