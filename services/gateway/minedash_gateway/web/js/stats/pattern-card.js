/** Says which pattern costs the most time, and leads to its lesson. */

import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { costliestPattern } from "./pattern-costs.js";

/** @import {TimedGame} from "../device/history/pattern-times.js" */

/** @param {TimedGame[]} timed */
export function patternCard(timed) {
  const cost = costliestPattern(timed);
  if (!cost) return null;
  const { lesson, count, games } = cost;
  const [seconds, usual] = [cost.eachMs / 1000, cost.oneNumberMs / 1000];
  const each =
    lesson === "one_number"
      ? t("stats.pattern.each", { seconds })
      : t("stats.pattern.each_against", { seconds, usual });
  const practise = { class: "button", href: appUrl(`learn#${lesson}`) };
  return h(
    "section",
    { class: "card stack costliest" },
    h("h2", {}, h("small", {}, t("stats.pattern.title")), " ", t(`patterns.${lesson}`)),
    h("p", {}, each, " ", h("small", {}, t("stats.pattern.evidence", { count, games }))),
    h("a", practise, t("stats.pattern.practise")),
  );
}
