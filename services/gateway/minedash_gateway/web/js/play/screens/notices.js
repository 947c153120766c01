/** Screens that say one thing and offer a way on. */

import { settings } from "../../device/choices.js";
import { Session } from "../../net/session.js";
import { button } from "../../ui/controls.js";
import { notice } from "../../ui/notice.js";

/** @import {SeatToken} from "../../device/seats.js" */
/** @import {Error as Refusal} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */

/** @param {App} app */
export function connectingScreen(app) {
  const el = notice("Connecting…", button("Cancel", app.goHome, { kind: "quiet" }));
  el.classList.add("connecting");
  return { el };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 */
export function closedScreen(app, { code, message }) {
  const way =
    code === "unsupported_protocol"
      ? button("Reload", () => location.reload(), { kind: "primary" })
      : button("Home", app.goHome, { kind: "primary" });
  return { el: notice(message, way) };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 * @param {SeatToken} seat
 */
export function seatGoneScreen(app, { message }, { code, token }) {
  const join = () =>
    app.enter({ type: "join", code, name: settings.state.name, former_token: token });
  const home = button("Home", app.goHome, { kind: "primary" });
  return { el: notice(message, home, button("Join again", join, { kind: "quiet" })) };
}

/**
 * @param {App} app
 * @param {Refusal} refusal
 * @param {SeatToken} seat
 */
export function secondTabScreen(app, { message }, { code, token }) {
  const takeOver = () => app.enter({ type: "rejoin", code, token, take_over: true });
  const joinAnew = button("Join as another player", () =>
    app.enter({ type: "join", code }, { name: null }),
  );
  joinAnew.hidden = true;
  // A second seat is only for between races, so this tab watches to learn the phase.
  const watcher = new Session({ type: "watch", code });
  watcher.subscribe(({ room }) => {
    joinAnew.hidden = !room || room.locked || room.phase === "countdown" || room.phase === "racing";
  });
  const el = notice(
    message,
    button("Play in this tab", takeOver, { kind: "primary" }),
    joinAnew,
    button("Home", app.goHome, { kind: "quiet" }),
  );
  return { el, onHide: () => watcher.close() };
}
