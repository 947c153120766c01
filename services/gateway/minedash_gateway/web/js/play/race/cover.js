/** What stands in the board's place: a countdown, a pause, a hold or a handicap. */

import { h, setText } from "../../lib/dom.js";
import { describeRace } from "../../lib/format.js";
import { button, iconButton } from "../../ui/controls.js";
import { openSettings } from "../../ui/settings-dialog.js";
import { openHowToPlay } from "../how-to-play.js";
import { inviteButton } from "../invite.js";
import { leaveRoom } from "../leave.js";

/** @import {Session} from "../../net/session.js" */
/** @import {App} from "../main.js" */
/** @import {Moment} from "./moment.js" */

/**
 * @param {App} app
 * @param {Session} session
 */
export function cover(app, session) {
  const headline = h("p", { class: "headline" });
  const detail = h("p", { class: "muted" });
  const resume = button("Resume", () => session.send({ type: "resume" }), {
    kind: "primary",
    icon: "play",
  });
  const invite = inviteButton(session);
  const exit = button("Save and exit", app.goHome);
  const leave = button("Leave room", () => leaveRoom(app, session));
  const tools = h(
    "div",
    { class: "top-bar" },
    iconButton("help", "How to play", openHowToPlay),
    iconButton("settings", "Settings", openSettings),
    invite,
  );
  const menu = h("div", { class: "stack" }, resume, exit, leave, tools);
  const el = h("div", { class: "cover card" }, headline, detail, menu);

  /** @param {Moment} moment */
  function tick(moment) {
    if (el.hidden) return;
    const [big, small] = wording(moment);
    setText(headline, String(big));
    headline.classList.toggle("number", typeof big === "number");
    setText(detail, small);
  }

  /** @param {Moment} moment */
  function update(moment) {
    const { cells, race, isPaused, isHeld } = moment;
    el.hidden = Boolean(cells);
    menu.hidden = !isPaused && !isHeld;
    resume.hidden = !isPaused;
    exit.hidden = race.mode !== "solo";
    leave.hidden = !exit.hidden;
    invite.hidden = race.mode === "challenge";
    tick(moment);
  }

  return { el, update, tick };
}

/**
 * @param {Moment} moment
 * @returns {[headline: string | number, detail: string]}
 */
function wording({ race, room, you, now, alone, countdown, isPaused, isHeld }) {
  if (isPaused) return ["Paused", alone ? "The clock is stopped" : `by ${race.paused_by}`];
  if (countdown !== null && room.phase === "racing") return [countdown, "Resuming"];
  if (countdown !== null) return [countdown, describeRace(race)];
  if (isHeld) return ["On hold", "The game goes on as soon as the server answers"];
  if (!you) return ["Race under way", "You play the next board"];
  const waitS = Math.ceil(you.handicap_s - now / 1000);
  return waitS > 0 ? [waitS, "Your handicap: the others have a head start"] : ["", ""];
}
