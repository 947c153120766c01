/** The day's board, as this page plays it. `/daily` has the rules and the table. */

import { settings } from "../device/choices.js";
import { deviceKey, knownKey, showsName } from "../device/daily.js";
import { entryTo } from "../device/resume/seats.js";
import { t } from "../lib/text.js";
import { appUrl } from "../net/api.js";
import { changeHistory } from "../ui/history.js";

/** @import {RaceView, Rejoin} from "../protocol/types.js" */
/** @import {App} from "./main.js" */

/**
 * Acts once on the `?play=` of a link from `/daily`.
 * @param {App} app
 * @param {string | null} code The address's.
 * @returns {boolean} Whether there was one.
 */
export function followDailyLink(app, code) {
  const play = new URLSearchParams(location.search).get("play") ?? "";
  if (!["daily", "practice", "resume"].includes(play)) return false;
  const { name, animal } = settings.state;
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A bookmark, a link from a friend or a step through the history must not spend the attempt.
  if (!document.referrer.startsWith(appUrl("daily")) || load?.type === "back_forward") {
    location.replace(appUrl("daily"));
    return true;
  }
  // Nor must a reload before there is a room.
  changeHistory(() => history.replaceState(null, "", appUrl("daily")));
  if (code) resumeAttempt(app, code);
  else {
    const attempt = play !== "practice" && { key: deviceKey(), show_name: showsName() === true };
    app.enter({ type: "create", game: "daily", name, animal, ...attempt }, { name, isDaily: true });
  }
  return true;
}

/**
 * By the device's seat if it has one, since any unsent moves are kept under that.
 * @param {App} app
 * @param {string} code
 */
export function resumeAttempt(app, code) {
  const known = entryTo(code, null);
  const token = known.type === "rejoin" ? known.token : deviceKey();
  app.enter({ type: "rejoin", code, token, take_over: true }, { name: null, isDaily: true });
}

/**
 * A seat that has gone may be an attempt that another device has had since, under the same key.
 * @param {Rejoin} lost
 * @returns {Rejoin | null}
 */
export function entryByKey(lost) {
  const key = knownKey();
  return key && key !== lost.token ? { ...lost, token: key } : null;
}

/**
 * The day whose one attempt this is, if it is.
 * @param {RaceView | null | undefined} race
 */
export function attemptedDay(race) {
  return race?.table?.counts ? race.table.day : null;
}

/**
 * Null unless it is the day's board.
 * @param {RaceView} race
 */
export function dailyTitle(race) {
  if (!race.table?.day) return null;
  return race.table.counts ? t("attempt.title") : t("attempt.practice");
}

/**
 * What to ask before the day's board is left unfinished.
 * @param {RaceView} race
 */
export function giveUpQuestion(race) {
  const [title, detail] = attemptedDay(race)
    ? [t("attempt.give_up_title"), t("attempt.give_up_detail")]
    : [t("attempt.stop_title"), t("attempt.practice_note")];
  return { title, detail, action: t("attempt.give_up") };
}
