/** The buttons that cheer, and the list of the cheers that arrive, which a TV shows too. */

import { h, keyedList, replay, setAttribute, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { nameLabel } from "./names.js";
import { seatAvatar } from "./racers.js";

/** @import {Session} from "../../net/session.js" */
/** @import {SessionState} from "../../net/session-state.js" */
/** @import {Cheered, CheerKind, SeatView} from "../../protocol/types.js" */

/** @typedef {Pick<SessionState, "room" | "cheers">} News */
/** @typedef {Cheered & {since: number, at: number}} Place A sender's first and latest cheer. */

/** @type {Record<CheerKind, string>} */
const EMOJI = { clap: "👏", wow: "😮", fire: "🔥", phew: "😅" };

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
const PLACES = 4;
/** Long enough to read a name. */
const LEAST_MS = 1500;

/** When the cheers sent so far will have been paid off. It outlasts a screen, as the server's does. */
let paidAt = 0;

/** @param {Session} session */
export function cheerBar(session) {
  const kinds = /** @type {CheerKind[]} */ (Object.keys(LABELS));
  const buttons = kinds.map((kind) => {
    const props = { type: "button", class: "button", "aria-label": LABELS[kind] };
    return h("button", { ...props, onclick: () => send(kind) }, EMOJI[kind]);
  });
  const arrivals = cheerList(session.state.cheers);
  const row = h("div", { class: "cheer-buttons" }, ...buttons);
  const props = { class: "cheers", role: "group", "aria-label": t("cheers.label") };
  const el = h("div", props, arrivals.el, row);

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

  /** @param {News} state */
  function update(state) {
    drawButtons();
    arrivals.update(state);
  }

  return { el, update };
}

/**
 * Who has just cheered. It is no live region, since a room's cheers would drown out the result.
 * @param {Cheered[]} seen Those that came before it, which it does not show.
 */
export function cheerList(seen) {
  const el = h("ul", { class: "cheer-list", "aria-label": t("cheers.label") });
  const show = keyedList(el, ({ seat }) => seat, chip);
  /** @type {Place[]} */
  let places = [];
  /** @type {SeatView[]} */
  let everyone = [];

  /** @param {Place} first */
  function chip(first) {
    const player = /** @type {SeatView} */ (everyone.find(({ seat }) => seat === first.seat));
    const emoji = h("span", { class: "emoji", role: "img" });
    const name = h("b", { class: "name" }, nameLabel(player.name, everyone));
    let shownAt = -1;

    /** @param {Place} place */
    function update({ cheer, at }) {
      if (at === shownAt) return;
      shownAt = at;
      setContent(emoji, EMOJI[cheer]);
      setAttribute(emoji, "aria-label", LABELS[cheer]);
      emoji.dataset.emoji = EMOJI[cheer];
      replay(emoji, "fresh");
    }

    return { el: h("li", {}, seatAvatar(player), name, emoji), update };
  }

  /** @param {News} state */
  function update({ room, cheers }) {
    if (cheers === seen) return;
    seen = cheers;
    const now = performance.now();
    everyone = room?.seats ?? [];
    for (const cheer of cheers)
      if (everyone.some(({ seat }) => seat === cheer.seat)) places = admit(places, cheer, now);
    show(places);
    setTimeout(() => {
      places = places.filter(({ at }) => at > now);
      show(places);
    }, SHOWN_MS);
  }

  return { el, update };
}

/**
 * Each sender has one place. When all are taken, the longest held is given up, once it has been read.
 * @param {Place[]} places
 * @param {Cheered} cheer
 * @param {number} now
 * @returns {Place[]}
 */
export function admit(places, cheer, now) {
  const own = places.find(({ seat }) => seat === cheer.seat);
  const place = { ...cheer, since: own?.since ?? now, at: now };
  if (!own && places.length < PLACES) return [place, ...places];
  const taken = own ?? places.reduce((a, b) => (b.since < a.since ? b : a));
  if (!own && now - taken.since < LEAST_MS) return places;
  return places.map((each) => (each === taken ? place : each));
}
