/** The settings that even out an evening. All start off. */

import { h, keyedList, setContent } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { MAX_HANDICAP_S } from "../../protocol/constants.js";
import { button, toggle } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { nameLabel } from "../../ui/names.js";
import { avatar } from "../../ui/racers.js";

/** @import {Session} from "../../net/session.js" */
/** @import {SeatView} from "../../protocol/types.js" */
/** @import {RoomState} from "../visit.js" */

const HANDICAPS_S = [0, 5, 10, 15, 20, 30, 45, 60, 90, MAX_HANDICAP_S];

/** @param {Session} session */
export function moreOptions(session) {
  const hidden = toggle("Hidden boards", "Rivals see only your percentage", (hidden_boards) =>
    session.send({ type: "set_options", hidden_boards }),
  );
  const list = h("ul");
  const showSeats = keyedList(
    list,
    (/** @type {SeatView} */ { seat, name }) => `${seat} ${name}`,
    (seat) => handicapRow(session, seat),
  );
  const question = {
    title: "Reset the scores?",
    detail: "Everyone goes back to 0.",
    action: "Reset",
  };
  const reset = button("Reset scores", () =>
    confirmThen(question, () => session.send({ type: "reset_scores" })),
  );
  const controls = h(
    "fieldset",
    { class: "stack" },
    hidden.el,
    h(
      "p",
      {},
      h("b", {}, "Handicaps"),
      h("br"),
      h("small", {}, "Hold a player back while the clock runs"),
    ),
    list,
    reset,
  );
  const inUse = h("small");
  const label = h("span", { class: "grow" }, h("b", {}, "More options"), " ", inUse);
  const summary = h("summary", { class: "row" }, label, icon("next"));
  const el = h("details", { class: "card more-options" }, summary, controls);

  /** @param {RoomState} state */
  function update({ room: { options, seats }, isHost }) {
    const handicaps = seats.filter(({ handicap_s }) => handicap_s).length;
    const active = [
      options.hidden_boards && "Boards hidden",
      handicaps && plural(handicaps, "handicap"),
    ];
    setContent(inUse, active.filter(Boolean).join(" · "));
    controls.disabled = !isHost;
    hidden.input.checked = options.hidden_boards;
    showSeats(seats);
    reset.hidden = !isHost || !seats.some(({ score }) => score);
  }

  return { el, update };
}

/**
 * @param {Session} session
 * @param {SeatView} player
 */
function handicapRow(session, player) {
  const { seat, name, bot } = player;
  /** @param {number} seconds */
  const option = (seconds) => h("option", { value: seconds }, seconds ? `${seconds} s` : "None");
  const select = h("select", { "aria-label": `Handicap for ${name}` }, ...HANDICAPS_S.map(option));
  select.addEventListener("change", () =>
    session.send({ type: "set_handicap", seat, handicap_s: Number(select.value) }),
  );
  const points = h("small");
  const who = h("span", { class: "grow name" });
  return {
    el: h("li", { class: "row" }, avatar(player, bot ? "bot" : "human"), who, points, select),
    /** @param {SeatView} now */
    update({ handicap_s, score }) {
      setContent(who, nameLabel(name, session.state.room?.seats ?? []));
      setContent(points, score ? plural(score, "pt") : "");
      // Another client may have chosen a time that is not in the list.
      if (!select.querySelector(`[value="${handicap_s}"]`)) select.append(option(handicap_s));
      select.value = String(handicap_s);
    },
  };
}
