import { bestTime } from "../../device/best-times.js";
import { h, setText } from "../../lib/dom.js";
import { capitalise, formatTime, SIZES } from "../../lib/format.js";
import { FREEZE_MS, RACE_SHAPES } from "../../protocol/constants.js";
import { button, choice } from "../../ui/controls.js";
import { inviteButton } from "../invite.js";
import { moreOptions } from "./more-options.js";
import { hostActions, roomLayout } from "./room-layout.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Penalty, Size} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */
/** @import {RoomState, Screen} from "../stage.js" */

/** @type {Penalty[]} */
const PENALTIES = ["freeze_3", "freeze_5", "freeze_10", "out"];

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {Screen}
 */
export function setupScreen(app, session, initial) {
  /** @param {RoomState} state */
  const titleOf = ({ room }) => (room.seats.length > 1 ? `Race ${room.next_race}` : "Solo");
  const title = h("h1", { class: "grow" }, titleOf(initial));
  const sizes = SIZES.map((size) => sizeChoice(session, size));
  const penalties = PENALTIES.map((penalty) => {
    const label = penalty === "out" ? "Out" : `${FREEZE_MS[penalty] / 1000} s`;
    const choose = () => session.send({ type: "set_options", penalty });
    return { penalty, ...choice("penalty", choose, h("b", {}, label)) };
  });
  const penaltyNote = h("small");
  const more = moreOptions(session);
  const actions = hostActions(
    "to start the race",
    button("Start", () => session.send({ type: "start_race" }), { kind: "primary" }),
    button("Lobby", () => session.send({ type: "open_lobby" })),
  );
  const el = roomLayout(app, session, {
    bar: [title, inviteButton(session)],
    columns: [
      group("Board", h("div", { class: "stack sizes" }, ...sizes.map(({ el }) => el))),
      h(
        "div",
        { class: "stack" },
        group("A mine costs", h("div", { class: "button-row" }, ...penalties.map(({ el }) => el))),
        penaltyNote,
        more.el,
      ),
    ],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const { options, seats } = state.room;
    const isSolo = seats.length === 1;
    setText(title, titleOf(state));
    for (const { size, input, limit } of sizes) {
      input.checked = size === options.size;
      limit.hidden = isSolo;
    }
    for (const { penalty, input } of penalties) input.checked = penalty === options.penalty;
    for (const { input } of [...sizes, ...penalties]) input.disabled = !state.isHost;
    setText(penaltyNote, describePenalty(options.penalty, isSolo));
    more.update(state);
    actions.update(state);
  }

  return { el, update };
}

/**
 * @param {string} legend
 * @param {HTMLElement} choices
 */
function group(legend, choices) {
  return h("fieldset", {}, h("legend", { class: "caption" }, legend), choices);
}

/**
 * @param {Session} session
 * @param {Size} size
 */
function sizeChoice(session, size) {
  const { width, height, mines, limit_s } = RACE_SHAPES[size];
  const best = bestTime("solo", size);
  const limit = h("span", {}, ` · ${limit_s / 60} min`);
  const facts = h("small", {}, `${width} × ${height} · ${mines} mines`, limit);
  const card = choice(
    "size",
    () => session.send({ type: "set_options", size }),
    h("span", { class: "grow" }, h("b", {}, capitalise(size)), " ", facts),
    " ",
    h("small", {}, best === null ? "no time yet" : `best ${formatTime(best, 2)}`),
  );
  return { size, limit, ...card };
}

/**
 * @param {Penalty} penalty
 * @param {boolean} isSolo
 */
function describePenalty(penalty, isSolo) {
  if (penalty !== "out") return "A hit freezes you while the clock runs.";
  return isSolo ? "Alone you cannot go out: a hit freezes you for 5 s." : "A hit ends your race.";
}
