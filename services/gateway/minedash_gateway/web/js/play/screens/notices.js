/** Screens that say one thing and offer a way on. */

import { settings } from "../../device/choices.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { appUrl } from "../../net/api.js";
import { Session } from "../../net/session.js";
import { button } from "../../ui/controls.js";
import { notice } from "../../ui/notice.js";
import { problemText } from "../../ui/problems.js";

/** @import {SeatToken} from "../../device/resume/seats.js" */
/** @import {Error as Refusal} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */

/** @param {App} app */
export function connectingScreen(app) {
  const el = notice(
    t("common.connecting"),
    button(t("common.cancel"), app.goHome, { kind: "quiet" }),
  );
  el.classList.add("connecting");
  return { el };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 */
export function closedScreen(app, refusal) {
  const way =
    refusal.code === "unsupported_protocol"
      ? button(t("common.reload"), () => location.reload(), { kind: "primary" })
      : button(t("common.home"), app.goHome, { kind: "primary" });
  return { el: notice(problemText(refusal), way) };
}

/**
 * `/daily` knows what has become of the attempt.
 * @param {App} app
 * @param {Refusal} refusal
 */
export function dailyClosedScreen(app, refusal) {
  const isGone = refusal.code === "room_not_found" || refusal.code === "bad_token";
  const back = h("a", { class: "button primary", href: appUrl("daily") }, t("attempt.title"));
  const home = button(t("common.home"), app.goHome, { kind: "quiet" });
  return { el: notice(isGone ? t("attempt.gone") : problemText(refusal), back, home) };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 * @param {SeatToken} seat
 */
export function seatGoneScreen(app, refusal, { code, token }) {
  const { name, animal } = settings.state;
  const join = () => app.enter({ type: "join", code, name, animal, former_token: token });
  const home = button(t("common.home"), app.goHome, { kind: "primary" });
  return {
    el: notice(problemText(refusal), home, button(t("join.again"), join, { kind: "quiet" })),
  };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 * @param {SeatToken} seat
 */
export function secondTabScreen(app, refusal, { code, token }) {
  const takeOver = () => app.enter({ type: "rejoin", code, token, take_over: true });
  const joinAnew = button(t("join.as_another"), () =>
    app.enter({ type: "join", code }, { name: null }),
  );
  joinAnew.hidden = true;
  // A second seat is only for between races, so this tab watches to learn the phase.
  const watcher = new Session({ type: "watch", code });
  watcher.subscribe(({ room }) => {
    joinAnew.hidden = !room || room.locked || room.phase === "countdown" || room.phase === "racing";
  });
  const el = notice(
    problemText(refusal),
    button(t("common.play_in_this_tab"), takeOver, { kind: "primary" }),
    joinAnew,
    button(t("common.home"), app.goHome, { kind: "quiet" }),
  );
  return { el, onHide: () => watcher.close() };
}
