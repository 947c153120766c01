/** After the day's board: the time at once, and the place when the table has it. */

import { knownKey, streak } from "../../../device/daily.js";
import { h, setContent } from "../../../lib/dom.js";
import { boardName, formatPercent, formatTime, joinFacts } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { appUrl, getJson } from "../../../net/api.js";
import { statistics } from "../../../review/statistics.js";
import { placeText, streakParts } from "../../../ui/results/daily-words.js";
import { announce } from "../../../ui/toast.js";
import { attemptedDay, dailyTitle } from "../../daily.js";
import { roomLayout } from "../room-layout.js";
import { howItWent, ownStanding } from "./parts.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {Daily, RaceView} from "../../../protocol/types.js" */
/** @import {App} from "../../main.js" */
/** @import {RoomScreen, RoomState} from "../../visit.js" */

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function dailyResultScreen(app, session, { room, seat }) {
  const race = /** @type {RaceView} */ (room.race);
  const own = ownStanding(race, seat);
  const day = attemptedDay(race);
  const time = own?.time_ms ?? null;
  const result = time === null ? formatPercent(own?.percent ?? 0) : formatTime(time, 2);
  let outcome = race.ending === "time_limit" ? t("results.time_limit") : t("attempt.given_up");
  if (time !== null) outcome = t("standings.cleared");
  announce(joinFacts(outcome, result));

  const waiting = time === null ? t("attempt.used") : t("attempt.finding_place");
  const place = h(
    "p",
    { class: "daily-place", role: "status" },
    day ? waiting : t("attempt.practice_note"),
  );
  const hits = t("standings.hits", { count: own?.hits ?? 0 });
  const days = day && h("span", {}, ...streakParts(streak(day)));
  const card = h(
    "div",
    { class: "card solo-result" },
    h("b", {}, result),
    place,
    h("p", { class: "remarks" }, hits, days && " · ", days),
  );
  const facts = h("small", {}, joinFacts(boardName(race), outcome));
  const onward = h("a", { class: "button primary", href: appUrl("daily") }, t("attempt.to_table"));
  const el = roomLayout(app, session, {
    bar: [h("div", { class: "grow" }, h("h1", {}, dailyTitle(race)), facts)],
    columns: [
      h("div", { class: "stack" }, card, own && statistics(own, race)),
      own?.taps ? howItWent(session, race, seat) : null,
    ],
    foot: h("div", { class: "actions" }, onward),
  });

  let hasAsked = false;
  async function askForPlace() {
    hasAsked = true;
    const asking = getJson(`api/daily/${day}`, { key: knownKey() });
    const daily = /** @type {Daily | null} */ (await asking.catch(() => null));
    if (daily && daily.today !== day) onward.href = appUrl(`daily?day=${day}`);
    if (daily && !daily.has_table) setContent(onward, t("attempt.onward"));
    if (time === null) return;
    setContent(place, daily ? (placeText(daily) ?? t("attempt.used")) : t("attempt.no_place"));
  }

  /** @param {RoomState} state */
  function update({ room }) {
    if (day && !hasAsked && !room.race?.table?.pending) askForPlace();
  }

  return { el, update };
}
