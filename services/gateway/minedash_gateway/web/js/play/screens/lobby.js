import { changeSettings } from "../../device/settings.js";
import { h, keyedList, setAttribute, setText } from "../../lib/dom.js";
import { capitalise, plural } from "../../lib/format.js";
import { MAX_SEATS } from "../../protocol/constants.js";
import { button, iconButton, logo, toggle } from "../../ui/controls.js";
import { confirmThen, openDialog } from "../../ui/dialog.js";
import { avatar } from "../../ui/racers.js";
import { openSettings } from "../../ui/settings-dialog.js";
import { openHowToPlay } from "../how-to-play.js";
import { inviteCard } from "../invite.js";
import { hostActions, roomLayout } from "./room-layout.js";

/** @import {Session} from "../../net/session.js" */
/** @import {BotLevel, SeatView} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */
/** @import {RoomState, Screen} from "../stage.js" */

/** @typedef {SeatView & {isYou: boolean, isHost: boolean, isRemovable: boolean}} Player */

/** @type {BotLevel[]} */
const BOT_LEVELS = ["easy", "medium", "hard"];

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {Screen}
 */
export function lobbyScreen(app, session, { room: { code } }) {
  const count = h("h2", { class: "caption", "aria-live": "polite" });
  const list = h("ul", { class: "card players", "aria-label": "Players" });
  const showPlayers = keyedList(
    list,
    (/** @type {Player} */ player) => `${player.seat} ${player.name}`,
    (player) => playerRow(session, player),
  );
  const botButtons = BOT_LEVELS.map((level) => {
    const add = () => session.send({ type: "add_bot", level });
    const el = button(`+ ${capitalise(level)}`, add, { kind: "quiet" });
    setAttribute(el, "aria-label", `Add ${level} bot`);
    return el;
  });
  const lock = toggle("Lock the room", "Nobody new can join", (locked) =>
    session.send({ type: "set_locked", locked }),
  );
  const hostTools = h(
    "div",
    { class: "stack" },
    h("h2", { class: "caption" }, "Add a bot"),
    h("div", { class: "button-row bots" }, ...botButtons),
    lock.el,
  );
  const start = button("Start game", () => session.send({ type: "open_setup" }), {
    kind: "primary",
  });
  const actions = hostActions("to start the game", start);
  const el = roomLayout(app, session, {
    bar: [
      h(
        "h1",
        { class: "grow lobby-title" },
        logo(),
        h("span", { class: "visually-hidden" }, " lobby"),
      ),
      iconButton("help", "How to play", openHowToPlay),
      iconButton("settings", "Settings", openSettings),
    ],
    columns: [inviteCard(code), h("div", { class: "stack tall" }, count, list), hostTools],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const { room, seat: you, isHost } = state;
    setText(count, plural(room.seats.length, "player") + (room.locked ? " · locked" : ""));
    showPlayers(
      room.seats.map((player) => ({
        ...player,
        isYou: player.seat === you,
        isHost: player.seat === room.host,
        isRemovable: isHost && player.seat !== you,
      })),
    );
    hostTools.hidden = !isHost;
    lock.input.checked = room.locked;
    for (const add of botButtons) add.disabled = room.seats.length >= MAX_SEATS;
    actions.update(state);
  }

  return { el, update };
}

/**
 * @param {Session} session
 * @param {Player} player
 */
function playerRow(session, player) {
  const { seat, name, bot, isYou } = player;
  const remove = () => session.send({ type: "remove_seat", seat });
  const detail = "They lose their seat. Lock the room to keep them out.";
  const question = { title: `Remove ${name}?`, detail, action: "Remove" };
  const action = isYou
    ? iconButton("edit", "Change your name", () => openRename(session, player))
    : iconButton("close", `Remove ${name}`, bot ? remove : () => confirmThen(question, remove));
  const role = h("small");
  const el = h(
    "li",
    { class: "row" },
    avatar(player, bot ? "bot" : "human"),
    h("b", { class: "name" }, name),
    isYou && h("span", { class: "tag" }, "you"),
    role,
    action,
  );
  return {
    el,
    /** @param {Player} now */
    update({ isHost, away, isRemovable }) {
      setText(role, [isHost && "Host", away && "Away"].filter(Boolean).join(" · "));
      action.hidden = !isYou && !isRemovable;
    },
  };
}

/**
 * @param {Session} session
 * @param {SeatView} you
 */
function openRename(session, { seat, name }) {
  const props = { class: "field", value: name, autocomplete: "nickname", "aria-label": "Name" };
  const field = h("input", props);
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      const { seats } = await session.request({ type: "rename", name: field.value }, "room");
      // The server's spelling, since only that is sure to be accepted next time.
      changeSettings({ name: seats.find((player) => player.seat === seat)?.name ?? null });
      dialog.close();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }

  const save = h("button", { class: "button primary" }, "Save");
  const dialog = openDialog(
    "Your name",
    h("form", { class: "stack", onsubmit: submit }, field, problem, save),
  );
  field.focus();
  field.select();
}
