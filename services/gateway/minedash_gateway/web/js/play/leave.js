import { forgetSeat } from "../device/seats.js";
import { confirmThen } from "../ui/dialog.js";

/** @import {Session} from "../net/session.js" */
/** @import {App} from "./main.js" */

/**
 * Gives up the seat, asking first if other people are there.
 * @param {App} app
 * @param {Session} session
 */
export function leaveRoom(app, session) {
  const { welcome, room } = session.state;
  function leave() {
    if (session.state.link === "online") session.send({ type: "leave" });
    if (welcome?.token) forgetSeat(welcome.token);
    app.goHome();
  }
  const detail = "You give up your seat and your score. The others play on.";
  if (room?.seats.some(({ seat, bot }) => !bot && seat !== welcome?.seat)) {
    confirmThen({ title: "Leave the room?", detail, action: "Leave" }, leave);
  } else leave();
}
