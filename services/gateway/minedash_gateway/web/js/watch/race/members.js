/** A team's players, and who among them cannot play just now. */

import { h, keyedList, setAttribute, setContent } from "../../lib/dom.js";
import { icon } from "../../ui/icons.js";
import { nameLabel } from "../../ui/names.js";
import { avatar, CONDITIONS, racerCondition } from "../../ui/racers.js";

/** @import {RacerView} from "../../protocol/types.js" */
/** @import {Sighting} from "./marks.js" */

export function memberList() {
  const el = h("ul", { class: "crew" });
  const show = keyedList(el, ({ racer }) => racer.seat, member);

  /** @param {Sighting} sighting */
  function update({ side: { members }, race: { racers }, now }) {
    show(members.map((racer) => ({ racer, racers, now })));
  }

  return { el, update };
}

function member() {
  const face = h("span");
  const name = h("b", { class: "name" });
  const state = h("span", { class: "state" });
  const el = h("li", {}, face, name, state);
  /** @type {RacerView | null} */
  let drawn = null;

  /** @param {{racer: RacerView, racers: RacerView[], now: number}} sighting */
  function update({ racer, racers, now }) {
    const found = racerCondition(racer, now);
    const condition = found === "cleared" ? null : found;
    if (racer === drawn && condition === el.getAttribute("data-state")) return;
    drawn = racer;
    setContent(face, avatar(racer, racer.kind));
    setContent(name, nameLabel(racer.name, racers));
    setAttribute(el, "data-state", condition);
    const look = condition && CONDITIONS[condition];
    setContent(
      state,
      look && h("span", { role: "img", "aria-label": look.label }, icon(look.icon)),
    );
  }

  return { el, update };
}
