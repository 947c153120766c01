/** Cheers have a corner of their own, so that they cover nothing however many there are. */

import { h, keyedList, replay, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { CHEER_EMOJI } from "../ui/players/cheers.js";
import { nameLabel } from "../ui/players/names.js";
import { seatAvatar } from "../ui/players/racers.js";
import { admit } from "./cheer-places.js";

/** @import {Cheered, SeatView} from "../protocol/types.js" */
/** @import {Place} from "./cheer-places.js" */

const CHEER_MS = 4000;

export function cheerCorner() {
  const el = h("ul", { class: "tv-cheers", "aria-label": t("tv.cheers") });
  const show = keyedList(el, ({ seat }) => seat, chip);
  /** @type {Place[]} */
  let places = [];
  /** @type {SeatView[]} */
  let everyone = [];

  /** @param {Place} first */
  function chip(first) {
    const player = /** @type {SeatView} */ (everyone.find(({ seat }) => seat === first.seat));
    const emoji = h("span", { class: "emoji" });
    const name = h("b", { class: "name" }, nameLabel(player.name, everyone));
    let shownAt = -1;

    /** @param {Place} place */
    function update({ cheer, at }) {
      if (at === shownAt) return;
      shownAt = at;
      setContent(emoji, CHEER_EMOJI[cheer]);
      emoji.dataset.emoji = CHEER_EMOJI[cheer];
      replay(emoji, "fresh");
    }

    return { el: h("li", { class: "card" }, seatAvatar(player), name, emoji), update };
  }

  /**
   * @param {Cheered[]} cheers
   * @param {SeatView[]} seats
   */
  function add(cheers, seats) {
    const now = performance.now();
    everyone = seats;
    for (const cheer of cheers)
      if (seats.some(({ seat }) => seat === cheer.seat)) places = admit(places, cheer, now);
    show(places);
    setTimeout(() => {
      places = places.filter(({ at }) => at > now);
      show(places);
    }, CHEER_MS);
  }

  return { el, add };
}
