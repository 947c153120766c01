/** The other boards, and the settings that even out an evening with rivals, which all start off. */

import { h, keyedList, setContent } from "../../../lib/dom.js";
import { joinFacts } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { MAX_HANDICAP_S } from "../../../protocol/constants.js";
import { button, disclosure, toggle } from "../../../ui/controls.js";
import { confirmThen } from "../../../ui/dialog.js";
import { nameLabel, plainName } from "../../../ui/players/names.js";
import { seatAvatar } from "../../../ui/players/racers.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {SeatView} from "../../../protocol/types.js" */
/** @import {RoomState} from "../../visit.js" */

const HANDICAPS_S = [0, 5, 10, 15, 20, 30, 45, 60, 90, MAX_HANDICAP_S];

/**
 * @param {Session} session
 * @param {HTMLElement} boards
 */
export function moreOptions(session, boards) {
  const hidden = toggle(t("options.hidden"), t("options.hidden_note"), (hidden_boards) =>
    session.send({ type: "set_options", hidden_boards }),
  );
  const list = h("ul", { class: "seat-options" });
  const showSeats = keyedList(
    list,
    (/** @type {SeatView} */ { seat, name, animal }) => `${seat} ${animal} ${name}`,
    (seat) => playerRow(session, seat),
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
  function update({ room: { options, seats } }) {
    const handicaps = seats.filter(({ handicap_s }) => handicap_s).length;
    const helped = seats.filter(({ gentle, hints }) => gentle || hints).length;
    const active = [
      options.hidden_boards && t("options.hidden_on"),
      handicaps > 0 && t("options.handicaps_on", { count: handicaps }),
      helped > 0 && t("options.helped", { count: helped }),
    ];
    const isSolo = seats.length === 1;
    setContent(
      inUse,
      isSolo ? t("options.boards_note") : joinFacts(...active) || t("options.note"),
    );
    controls.hidden = isSolo;
    hidden.input.checked = options.hidden_boards;
    showSeats(seats);
    reset.hidden = !seats.some(({ score }) => score);
  }

  return { el, update };
}

/**
 * @param {Session} session
 * @param {SeatView} player
 */
function playerRow(session, player) {
  const { seat, bot } = player;
  const name = plainName(player.name);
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
  /**
   * @param {"gentle" | "hints"} kind
   * @param {string} label
   * @param {string} fullLabel
   */
  function help(kind, label, fullLabel) {
    const input = h("input", { type: "checkbox", "aria-label": fullLabel });
    input.addEventListener("change", () =>
      session.send({ type: "set_help", seat, [kind]: input.checked }),
    );
    return { kind, input, el: h("label", {}, input, label) };
  }
  const helps = [
    help("gentle", t("options.gentle"), t("options.gentle_for", { name })),
    help("hints", t("options.hints"), t("options.hints_for", { name })),
  ];
  const helpRow = !bot && h("div", { class: "help" }, ...helps.map(({ el }) => el));
  const points = h("small");
  const who = h("span", { class: "grow name" });
  return {
    el: h("li", { class: "row" }, seatAvatar(player), who, points, select, helpRow),
    /** @param {SeatView} now */
    update(now) {
      const { handicap_s, score } = now;
      for (const { kind, input } of helps) input.checked = now[kind];
      setContent(who, nameLabel(name, session.state.room?.seats ?? []));
      setContent(points, score ? t("units.points", { count: score }) : "");
      // Another client may have chosen a time that is not in the list.
      if (!select.querySelector(`[value="${handicap_s}"]`)) select.append(option(handicap_s));
      select.value = String(handicap_s);
    },
  };
}
