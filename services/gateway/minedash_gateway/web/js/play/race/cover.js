/** What stands in the board's place: a countdown, a pause, a hold or a handicap. */

import { h, setContent } from "../../lib/dom.js";
import { boardName, describeRace, joinFacts } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { GENTLE_FREEZE_MS } from "../../protocol/constants.js";
import { button, iconButton } from "../../ui/controls.js";
import { liveMatch, raceTitle, stakes } from "../../ui/match/words.js";
import { nameText } from "../../ui/players/names.js";
import { settingsButton } from "../../ui/settings/dialog.js";
import { dailyTitle } from "../daily.js";
import { openHowToPlay } from "../how-to-play.js";
import { inviteButton } from "../room/invite.js";
import { leaveRoom } from "../room/leave.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {App} from "../main.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {App} app
 * @param {Session} session
 */
export function cover(app, session) {
  const title = h("p", { class: "race-title" });
  const atStake = h("p", { class: "warning" });
  const headline = h("p", { class: "headline" });
  const detail = h("p", { class: "muted" });
  const resume = button(t("cover.resume"), () => session.send({ type: "resume" }), {
    kind: "primary",
    icon: "play",
  });
  const invite = inviteButton(session);
  const exit = button(t("room.save_and_exit"), app.goHome);
  const leave = button(t("room.leave"), () => leaveRoom(app, session));
  const tools = h(
    "div",
    { class: "top-bar" },
    iconButton("help", t("how_to_play.title"), openHowToPlay),
    settingsButton(session),
    invite.el,
  );
  const menu = h("div", { class: "stack" }, resume, exit, leave, tools);
  const el = h("div", { class: "cover card" }, title, headline, detail, atStake, menu);

  /** @param {Snapshot} snapshot */
  function tick(snapshot) {
    if (el.hidden) return;
    const [big, ...small] = wording(snapshot);
    setContent(headline, String(big));
    headline.classList.toggle("number", typeof big === "number");
    setContent(detail, ...small);
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { view, room, race, isPaused, isHeld } = snapshot;
    el.hidden = view !== "cover";
    const match = room.phase === "countdown" && !isPaused && !isHeld && liveMatch(room);
    const daily = dailyTitle(race);
    title.hidden = atStake.hidden = !match && !daily;
    if (match) {
      setContent(title, raceTitle(room));
      setContent(atStake, ...stakes(match));
    } else if (daily) {
      setContent(title, daily);
      setContent(atStake, race.table?.counts ? t("attempt.note") : t("attempt.practice_note"));
    }
    menu.hidden = !isPaused && !isHeld;
    resume.hidden = !isPaused;
    exit.hidden = !race.save_key;
    leave.hidden = !exit.hidden;
    invite.update(snapshot.room);
    tick(snapshot);
  }

  return { el, update, tick };
}

/**
 * @param {Snapshot} snapshot
 * @returns {[headline: string | number, ...detail: Child[]]}
 */
function wording({ race, room, you, shownMs, countdown, isPaused, isHeld }) {
  if (isPaused && race.waits_for_player) return [t("cover.paused"), t("cover.clock_stopped")];
  if (isPaused)
    return [
      t("cover.paused"),
      ...tParts("cover.paused_by", { name: nameText(race.paused_by ?? "") }),
    ];
  if (countdown !== null && room.phase === "racing") return [countdown, t("cover.resuming")];
  if (countdown !== null && you?.gentle) {
    const cost = t("cover.gentle", { seconds: GENTLE_FREEZE_MS / 1000 });
    return [countdown, joinFacts(boardName(race), cost)];
  }
  if (countdown !== null) return [countdown, describeRace(race)];
  if (isHeld) return [t("cover.on_hold"), t("cover.game_awaits_server")];
  // By the clock that is shown, which stands still while the board cannot come.
  const waitS = Math.ceil((you?.handicap_s ?? 0) - shownMs / 1000);
  return waitS > 0 ? [waitS, t("cover.handicap")] : ["", ""];
}
