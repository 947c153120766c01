/** The way to the day's board. It is a whole link before the server answers, and if it never does. */

import { knownKey, noteAttempt, streak } from "../../../device/daily.js";
import { h, setContent } from "../../../lib/dom.js";
import { formatPercent, formatTime, joinFacts } from "../../../lib/format.js";
import { LOCALE, t } from "../../../lib/text.js";
import { appUrl, getJson } from "../../../net/api.js";
import { placeText, streakParts } from "../../../ui/results/daily-words.js";

/** @import {Daily} from "../../../protocol/types.js" */

/** A day is a date, which is parsed as midnight in UTC. */
const WEEKDAY = new Intl.DateTimeFormat(LOCALE, {
  weekday: "long",
  timeZone: "UTC",
});

/** So that all open pages do not ask at once. */
const MIDNIGHT_SPREAD_MS = 30_000;

export function dailyCard() {
  const caption = h("span", { class: "caption" }, t("home.daily_caption"));
  const state = h("span", { id: "daily-state" }, t("home.daily_note"));
  const days = h("small", { id: "daily-streak" });
  const title = h("b", { id: "daily-title" }, t("attempt.title"));
  const names = { "aria-labelledby": title.id, "aria-describedby": `${state.id} ${days.id}` };
  const el = h(
    "a",
    { class: "card daily-card", href: appUrl("daily"), ...names },
    h("span", { class: "grow" }, caption, title, state, days),
  );
  let timer = 0;
  let recheckMs = 500;

  async function refresh() {
    if (document.hidden) return;
    const asking = getJson("api/daily", { key: knownKey() });
    const daily = /** @type {Daily | null} */ (await asking.catch(() => null));
    if (!daily || !el.isConnected) return;
    noteAttempt(daily);
    const played = daily.played > 0 && t("home.played", { count: daily.played });
    const weekday = h("time", { datetime: daily.today }, WEEKDAY.format(new Date(daily.today)));
    setContent(caption, weekday, played && " · ", played);
    setContent(state, describe(daily));
    state.classList.toggle("warning", daily.attempt === "running");
    const length = streak(daily.today);
    setContent(days, ...(length ? streakParts(length) : [t("home.no_streak")]));
    clearTimeout(timer);
    // An attempt that was just given up takes a moment to reach the table.
    recheckMs *= 2;
    const midnightMs = daily.next_in_ms + Math.random() * MIDNIGHT_SPREAD_MS;
    const waitMs = daily.attempt === "running" ? Math.min(recheckMs, midnightMs) : midnightMs;
    timer = setTimeout(refresh, waitMs);
  }

  refresh();
  // A tab that is left open is looked at again tomorrow.
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("online", refresh);
  function stop() {
    clearTimeout(timer);
    window.removeEventListener("online", refresh);
    document.removeEventListener("visibilitychange", refresh);
  }
  return { el, stop };
}

/** @param {Daily} daily */
function describe(daily) {
  const { attempt, result } = daily;
  if (attempt === "none") return t("home.not_played");
  if (attempt === "running") return t("home.running");
  if (!result) return t("home.not_cleared");
  return result.time_ms === null
    ? joinFacts(t("home.not_cleared"), formatPercent(result.percent))
    : joinFacts(formatTime(result.time_ms, 2), placeText(daily));
}
