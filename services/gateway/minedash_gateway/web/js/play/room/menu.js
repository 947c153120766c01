/** What can be done at any time: rename, remove, lock, invite, end a match, change settings and leave. */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button, iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { liveMatch } from "../../ui/match/words.js";
import { openSettings } from "../../ui/settings/dialog.js";
import { openHowToPlay } from "../how-to-play.js";
import { endMatchButton } from "./end-match.js";
import { canInvite, openInvite } from "./invite.js";
import { leaveRoom } from "./leave.js";
import { lockToggle, playerList } from "./players.js";

/** @import {Session} from "../../net/session.js" */
/** @import {App} from "../main.js" */

/**
 * @param {App} app
 * @param {Session} session
 */
export function roomMenuButton(app, session) {
  return iconButton("menu", t("room.menu"), () => openRoomMenu(app, session));
}

/**
 * @param {App} app
 * @param {Session} session
 */
function openRoomMenu(app, session) {
  const [players, lock] = [playerList(session), lockToggle(session)];
  const invite = button(t("invite.button"), () => openInvite(session));
  const exit = button(t("room.save_and_exit"), app.goHome);
  const leave = button(t("room.leave"), () => leaveRoom(app, session));
  const endMatch = endMatchButton(session);
  const dialog = openDialog(
    t("room.menu"),
    h(
      "div",
      { class: "button-row" },
      button(t("settings.title"), () => openSettings({ session })),
      button(t("how_to_play.title"), openHowToPlay),
    ),
    h("div", { class: "button-row" }, invite, exit, leave),
    endMatch,
    lock.el,
    players.el,
  );

  function update() {
    const { room, welcome } = session.state;
    if (!room) return;
    players.update(room);
    lock.update(room);
    const isBetweenRaces = room.race?.ending !== null;
    endMatch.hidden = !(liveMatch(room) && isBetweenRaces && room.host === welcome?.seat);
    invite.hidden = !canInvite(room);
    exit.hidden = !room.race?.save_key || room.race.ending !== null;
    leave.hidden = !exit.hidden;
  }

  dialog.addEventListener("close", session.subscribe(update));
  update();
}
