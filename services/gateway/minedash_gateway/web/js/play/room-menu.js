/** What can be done at any time: rename, remove, lock, invite, change settings and leave. */

import { h } from "../lib/dom.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openSettings } from "../ui/settings-dialog.js";
import { openHowToPlay } from "./how-to-play.js";
import { canInvite, openInvite } from "./invite.js";
import { leaveRoom } from "./leave.js";
import { lockToggle, playerList } from "./players.js";

/** @import {Session} from "../net/session.js" */
/** @import {App} from "./main.js" */

/**
 * @param {App} app
 * @param {Session} session
 */
export function roomMenuButton(app, session) {
  return iconButton("menu", "Menu", () => openRoomMenu(app, session));
}

/**
 * @param {App} app
 * @param {Session} session
 */
function openRoomMenu(app, session) {
  const [players, lock] = [playerList(session), lockToggle(session)];
  const invite = button("Invite", () => openInvite(session));
  const exit = button("Save and exit", app.goHome);
  const leave = button("Leave room", () => leaveRoom(app, session));
  const dialog = openDialog(
    "Menu",
    h(
      "div",
      { class: "button-row" },
      button("Settings", () => openSettings({ session })),
      button("How to play", openHowToPlay),
    ),
    h("div", { class: "button-row" }, invite, exit, leave),
    lock.el,
    players.el,
  );

  function update() {
    const { room } = session.state;
    if (!room) return;
    players.update(room);
    lock.update(room);
    invite.hidden = !canInvite(room);
    exit.hidden = !room.race?.save_key || room.race.ending !== null;
    leave.hidden = !exit.hidden;
  }

  dialog.addEventListener("close", session.subscribe(update));
  update();
}
