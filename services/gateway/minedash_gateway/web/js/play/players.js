/** Who is in the room, and the host's ways of deciding that. */

import { h, keyedList, setAttribute, setContent } from "../lib/dom.js";
import { iconButton, toggle } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { openRename } from "../ui/name-form.js";
import { nameLabel, nameText } from "../ui/names.js";
import { avatar } from "../ui/racers.js";

/** @import {Session} from "../net/session.js" */
/** @import {RoomView, SeatView} from "../protocol/types.js" */

/** @typedef {{player: SeatView, room: RoomView}} Row */

/** @param {Session} session */
export function playerList(session) {
  const el = h("ul", { class: "card players", "aria-label": "Players" });
  const showRows = keyedList(
    el,
    (/** @type {Row} */ { player }) => player.seat,
    ({ player }) => playerRow(session, player),
  );
  /** @param {RoomView} room */
  const update = (room) => showRows(room.seats.map((player) => ({ player, room })));
  return { el, update };
}

/** @param {Session} session */
export function lockToggle(session) {
  const { el, input } = toggle("Lock the room", "Nobody new can join", (locked) =>
    session.send({ type: "set_locked", locked }),
  );
  /** @param {RoomView} room */
  function update({ host, locked, race }) {
    el.hidden = host !== session.state.welcome?.seat || race?.can_lock === false;
    input.checked = locked;
  }
  return { el, update };
}

/**
 * @param {Session} session
 * @param {SeatView} first
 */
function playerRow(session, first) {
  const { seat, bot } = first;
  let { name } = first;
  const isYou = seat === session.state.welcome?.seat;
  const remove = () => session.send({ type: "remove_seat", seat });
  const detail = "They lose their seat. Lock the room to keep them out.";
  const ask = () =>
    confirmThen({ title: ["Remove ", nameText(name), "?"], detail, action: "Remove" }, remove);
  const action = isYou
    ? iconButton("edit", "Change your name", () => openRename(session))
    : iconButton("close", "Remove", bot ? remove : ask);
  const face = h("span");
  const label = h("b", { class: "name" });
  const role = h("small");
  const you = isYou && h("span", { class: "tag" }, "you");
  const el = h("li", { class: "row" }, face, h("span", { class: "who" }, label, you, role), action);

  /** @param {Row} row */
  function update({ player, room }) {
    name = player.name;
    setContent(face, avatar(player, bot ? "bot" : "human"));
    setContent(label, nameLabel(name, room.seats));
    setContent(
      role,
      [seat === room.host && "Host", player.away && "Away"].filter(Boolean).join(" · "),
    );
    if (isYou) return;
    action.hidden = room.host !== session.state.welcome?.seat;
    for (const attribute of ["aria-label", "title"])
      setAttribute(action, attribute, `Remove ${name}`);
  }

  return { el, update };
}
