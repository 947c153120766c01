/** Who is in the room, and the host's ways of deciding that. */

import { settings } from "../../device/choices.js";
import { h, keyedList, setAttribute, setContent } from "../../lib/dom.js";
import { joinFacts } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { iconButton, toggle } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { nameLabel, nameText, plainName } from "../../ui/players/names.js";
import { needsBotTag, seatAvatar, teamTag } from "../../ui/players/racers.js";
import { teamName } from "../../ui/players/teams.js";
import { openRename } from "../../ui/settings/name-form.js";

/** @import {Session} from "../../net/session.js" */
/** @import {RoomView, SeatView} from "../../protocol/types.js" */
/** @import {RoomState} from "../visit.js" */

/** @typedef {{player: SeatView, room: RoomView}} Row */

/** @param {Session} session */
export function playerList(session) {
  const el = h("ul", { class: "card players", "aria-label": t("players.title") });
  const showRows = keyedList(
    el,
    (/** @type {Row} */ { player }) => player.seat,
    ({ player }) => playerRow(session, player),
  );
  /** @param {RoomView} room */
  const update = (room) => showRows(room.seats.map((player) => ({ player, room })));
  return { el, update };
}

/**
 * For a guest who has yet to choose. Once shown it stays, so that nothing moves when they have.
 * @param {Session} session
 */
export function nameInvitation(session) {
  const props = { type: "button", class: "button quiet offer name-invitation" };
  const el = h("button", { ...props, onclick: () => openRename(session) });
  const hasChosen = settings.state.animal !== null;
  /** @param {RoomState} state */
  function update({ room, seat, isHost }) {
    const own = room.seats.find((each) => each.seat === seat);
    el.hidden = isHost || hasChosen;
    if (!own || el.hidden) return;
    const who = h("b", { class: "name" }, ...tParts("name.you_are", { name: nameText(own.name) }));
    const text = h("span", { class: "grow" }, who, " ", h("small", {}, t("name.invitation")));
    setContent(el, seatAvatar(own), text, icon("edit"));
  }
  return { el, update };
}

/** @param {Session} session */
export function lockToggle(session) {
  const { el, input } = toggle(t("players.lock"), t("players.lock_note"), (locked) =>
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
  const detail = t("players.remove_detail");
  const ask = () =>
    confirmThen(
      {
        title: tParts("players.remove_title", { name: nameText(name) }),
        detail,
        action: t("players.remove"),
      },
      remove,
    );
  const action = isYou
    ? iconButton("edit", t("players.rename"), () => openRename(session))
    : iconButton("close", t("players.remove"), bot ? remove : ask);
  const face = h("span");
  const label = h("b", { class: "name" });
  const side = h("span");
  const role = h("small");
  const you = isYou && h("span", { class: "tag" }, t("common.you_tag"));
  const el = h(
    "li",
    { class: "row" },
    face,
    h("span", { class: "who" }, label, you, side, role),
    action,
  );

  /** @param {Row} row */
  function update({ player, room }) {
    name = player.name;
    setContent(face, seatAvatar(player));
    setContent(label, nameLabel(name, room.seats));
    const { teams } = room.options;
    side.hidden = teams < 2;
    setContent(side, player.team !== null && teamTag(player.team, teamName(player.team, teams)));
    const hasScores = room.seats.some(({ score }) => score);
    setContent(
      role,
      joinFacts(
        needsBotTag(player) && t("players.bot"),
        seat === room.host && t("players.host"),
        player.away && t("players.away"),
        hasScores && t("units.points", { count: player.score }),
      ),
    );
    if (isYou) return;
    action.hidden = room.host !== session.state.welcome?.seat;
    for (const attribute of ["aria-label", "title"])
      setAttribute(action, attribute, t("players.remove_named", { name: plainName(name) }));
  }

  return { el, update };
}
