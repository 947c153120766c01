/** The frame that the lobby, setup and the standings share. */

import { h, setContent } from "../../lib/dom.js";
import { t, tParts } from "../../lib/text.js";
import { iconButton } from "../../ui/controls.js";
import { nameText } from "../../ui/players/names.js";
import { leaveRoom } from "../room/leave.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {SeatView} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */
/** @import {RoomState} from "../visit.js" */

/**
 * @param {App} app
 * @param {Session} session
 * @param {{bar: Child[], columns: Child[], foot: HTMLElement}} parts
 */
export function roomLayout(app, session, { bar, columns, foot }) {
  const leave = iconButton("back", t("room.leave"), () => leaveRoom(app, session));
  const top = h("div", { class: "top-bar" }, leave, ...bar);
  return h("main", { class: "screen wide" }, top, h("div", { class: "columns" }, ...columns), foot);
}

/**
 * The foot of a screen: the host's buttons, or for everyone else whom they are waiting for.
 * @param {"game" | "race" | "board"} waitingFor
 * @param {HTMLButtonElement} [main]
 * @param {HTMLElement[]} others
 */
export function hostActions(waitingFor, main, ...others) {
  const buttons = h("div", { class: "host-buttons" }, ...others, main);
  const waiting = h("p", { class: "waiting", role: "status" });
  return {
    el: h("div", { class: "actions" }, buttons, waiting),
    /** @param {RoomState} state */
    update({ room, isHost }) {
      const host = room.seats.find(({ seat }) => seat === room.host)?.name;
      buttons.hidden = !isHost;
      waiting.hidden = isHost;
      if (main) main.disabled = room.dealing;
      const sentence = host
        ? tParts(`room.waiting_for_name.${waitingFor}`, { name: nameText(host) })
        : tParts(`room.waiting_for_host.${waitingFor}`);
      setContent(waiting, h("span", {}, ...(room.dealing ? [t("room.dealing")] : sentence)));
    },
  };
}

/**
 * Who leads the evening, if anyone has scored.
 * @param {SeatView[]} seats
 */
export function eveningLine(seats) {
  const top = Math.max(0, ...seats.map(({ score }) => score));
  const leaders = seats.filter(({ score }) => score === top);
  if (!top) return [];
  if (leaders.length > 1) return [t("results.leaders", { count: top })];
  return tParts("results.leader", { name: nameText(leaders[0].name), count: top });
}
