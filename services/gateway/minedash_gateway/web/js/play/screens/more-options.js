/** The other boards, and the settings that even out an evening with rivals, which all start off. */

import { h, keyedList, setContent } from "../../lib/dom.js";
import { joinFacts } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { MAX_HANDICAP_S } from "../../protocol/constants.js";
import { button, disclosure, toggle } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { nameLabel } from "../../ui/names.js";
import { avatar } from "../../ui/racers.js";

/** @import {Session} from "../../net/session.js" */
/** @import {SeatView} from "../../protocol/types.js" */
/** @import {RoomState} from "../visit.js" */

const HANDICAPS_S = [0, 5, 10, 15, 20, 30, 45, 60, 90, MAX_HANDICAP_S];

/**
 * @param {Session} session
 * @param {HTMLElement} boards
 */
export function moreOptions(session, boards) {
  const hidden = toggle(t("options.hidden"), t("options.hidden_note"), (hidden_boards) =>
    session.send({ type: "set_options", hidden_boards }),
  );
  const list = h("ul");
  const showSeats = keyedList(
    list,
    (/** @type {SeatView} */ { seat, name }) => `${seat} ${name}`,
    (seat) => handicapRow(session, seat),
  );
  const question = {
    title: t("options.reset_title"),
    detail: t("options.reset_detail"),
    action: t("options.reset_action"),
  };
  const reset = button(t("options.reset"), () =>
    confirmThen(question, () => session.send({ type: "reset_scores" })),
  );
  const controls = h(
    "fieldset",
    { class: "stack" },
    hidden.el,
    h(
      "p",
      {},
      h("b", {}, t("options.handicaps")),
      h("br"),
      h("small", {}, t("options.handicaps_note")),
    ),
    list,
    reset,
  );
  const inUse = h("small");
  const el = disclosure([h("b", {}, t("options.title")), " ", inUse], boards, controls);
  el.className = "card more-options";

  /** @param {RoomState} state */
  function update({ room: { options, seats }, isHost }) {
    const handicaps = seats.filter(({ handicap_s }) => handicap_s).length;
    const active = [
      options.hidden_boards && t("options.hidden_on"),
      handicaps > 0 && t("options.handicaps_on", { count: handicaps }),
    ];
    const isSolo = seats.length === 1;
    setContent(inUse, isSolo ? t("options.boards_note") : joinFacts(...active));
    controls.hidden = isSolo;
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
  const option = (seconds) =>
    h(
      "option",
      { value: seconds },
      seconds ? t("units.seconds", { seconds }) : t("options.no_handicap"),
    );
  const select = h(
    "select",
    { "aria-label": t("options.handicap_for", { name }) },
    ...HANDICAPS_S.map(option),
  );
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
      setContent(points, score ? t("units.points", { count: score }) : "");
      // Another client may have chosen a time that is not in the list.
      if (!select.querySelector(`[value="${handicap_s}"]`)) select.append(option(handicap_s));
      select.value = String(handicap_s);
    },
  };
}
