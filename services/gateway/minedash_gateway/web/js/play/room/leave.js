import { updateSeat } from "../../device/resume/seats.js";
import { t } from "../../lib/text.js";
import { confirmThen } from "../../ui/dialog.js";
import { liveMatch, rowOf } from "../../ui/match/words.js";
import { giveUpQuestion } from "../daily.js";

/** @import {Session} from "../../net/session.js" */
/** @import {MatchView} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */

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
  if (room?.race?.table?.day && !room.race.ending) {
    return confirmThen(giveUpQuestion(room.race), leave);
  }
  const hasCompany = room?.seats.some(({ seat, bot }) => !bot && seat !== welcome?.seat);
  const match = room && liveMatch(room);
  const detail = hasCompany
    ? (match && costInMatch(match, welcome?.seat ?? null)) || t("leave.with_company")
    : t("leave.by_yourself");
  if (hasCompany || match || room?.race?.ending === null) {
    confirmThen({ title: t("leave.title"), detail, action: t("leave.action") }, leave);
  } else leave();
}

/**
 * Null for someone who has no more part in it.
 * @param {MatchView} match
 * @param {number | null} seat
 */
function costInMatch(match, seat) {
  const own = rowOf(match, seat);
  if (!own?.playing) return null;
  if (own.players.length > 1) return t("leave.in_team");
  const rivals = match.rows.filter((row) => row.playing && row !== own);
  return rivals.length > 1 ? t("leave.in_match") : t("leave.ends_match");
}
