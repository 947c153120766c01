import { updateSeat } from "../device/seats.js";
import { confirmThen } from "../ui/dialog.js";

/** @import {Session} from "../net/session.js" */
/** @import {App} from "./main.js" */

/**
 * Offline, the seat stays in the room, and is this device's again if it comes back.
 * @param {Session} session
 */
export function giveUpSeat(session) {
  const { link, welcome } = session.state;
  if (link === "online") session.send({ type: "leave" });
  if (welcome?.token) updateSeat(welcome.token, { left: true });
}

/**
 * Goes home, asking first if other people are there or a game is under way.
 * @param {App} app
 * @param {Session} session
 */
export function leaveRoom(app, session) {
  const { welcome, room } = session.state;
  function leave() {
    giveUpSeat(session);
    app.goHome();
  }
  const hasCompany = room?.seats.some(({ seat, bot }) => !bot && seat !== welcome?.seat);
  const detail = hasCompany
    ? "You give up your seat and your score. The others play on."
    : "You give up this game.";
  if (hasCompany || room?.race?.ending === null) {
    confirmThen({ title: "Leave the room?", detail, action: "Leave" }, leave);
  } else leave();
}
