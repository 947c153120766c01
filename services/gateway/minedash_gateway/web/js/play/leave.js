import { updateSeat } from "../device/seats.js";
import { t } from "../lib/text.js";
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
  const detail = hasCompany ? t("leave.with_company") : t("leave.by_yourself");
  if (hasCompany || room?.race?.ending === null) {
    confirmThen({ title: t("leave.title"), detail, action: t("leave.action") }, leave);
  } else leave();
}
