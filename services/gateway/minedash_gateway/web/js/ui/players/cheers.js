/** The buttons that cheer, under a line for the cheers that arrive. */

import { h, setAttribute } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { nameText } from "./names.js";
import { seatAvatar } from "./racers.js";

/** @import {Session} from "../../net/session.js" */
/** @import {SessionState} from "../../net/session-state.js" */
/** @import {CheerKind, SeatView} from "../../protocol/types.js" */

/** @type {Record<CheerKind, string>} */
export const CHEER_EMOJI = { clap: "👏", wow: "😮", fire: "🔥", phew: "😅" };

/** @type {Record<CheerKind, string>} */
const LABELS = {
  clap: t("cheers.clap"),
  wow: t("cheers.wow"),
  fire: t("cheers.fire"),
  phew: t("cheers.phew"),
};
/** A little slower than the server allows, since the network bunches messages. */
const EVERY_MS = 1100;
const BURST = 3;
const SHOWN_MS = 4000;
const MOST_SHOWN = 6;

/** When the cheers sent so far will have been paid off. It outlasts a screen, as the server's does. */
let paidAt = 0;

/** @param {Session} session */
export function cheerBar(session) {
  const kinds = /** @type {CheerKind[]} */ (Object.keys(LABELS));
  const buttons = kinds.map((kind) => {
    const props = { type: "button", class: "button", "aria-label": LABELS[kind] };
    return h("button", { ...props, onclick: () => send(kind) }, CHEER_EMOJI[kind]);
  });
  // Not a live region: a room's cheers would drown out the result.
  const arrivals = h("div", { class: "cheer-arrivals" });
  const row = h("div", { class: "cheer-buttons" }, ...buttons);
  const props = { class: "cheers", role: "group", "aria-label": t("cheers.label") };
  const el = h("div", props, arrivals, row);
  let latest = session.state.cheers;

  const waitMs = () => paidAt - performance.now() - (BURST - 1) * EVERY_MS;
  const canCheer = () => session.state.link === "online" && waitMs() <= 0;

  /** @param {CheerKind} kind */
  function send(kind) {
    if (!canCheer()) return;
    paidAt = Math.max(paidAt, performance.now()) + EVERY_MS;
    session.cheer(kind);
    drawButtons();
  }

  let timer = 0;
  function drawButtons() {
    // Unlike `disabled`, this leaves a button its focus.
    for (const each of buttons) setAttribute(each, "aria-disabled", !canCheer());
    clearTimeout(timer);
    if (waitMs() > 0) timer = setTimeout(drawButtons, waitMs());
  }

  /**
   * @param {SeatView} player
   * @param {CheerKind} kind
   */
  function show(player, kind) {
    const chip = h(
      "span",
      { class: "cheer" },
      seatAvatar(player),
      h("span", { class: "name" }, nameText(player.name)),
      h("span", { role: "img", "aria-label": LABELS[kind] }, CHEER_EMOJI[kind]),
    );
    arrivals.prepend(chip);
    arrivals.children[MOST_SHOWN]?.remove();
    setTimeout(() => chip.remove(), SHOWN_MS);
  }

  /** @param {Pick<SessionState, "room" | "cheers">} state */
  function update({ room, cheers }) {
    drawButtons();
    if (cheers === latest) return;
    latest = cheers;
    for (const { seat, cheer } of cheers) {
      const player = room?.seats.find((each) => each.seat === seat);
      if (player) show(player, cheer);
    }
  }

  return { el, update };
}
