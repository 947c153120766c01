/** A team's players, and who among them cannot play just now. */

import { h, keyedList, setAttribute, setContent } from "../../lib/dom.js";
import { icon } from "../../ui/icons.js";
import { nameLabel } from "../../ui/players/names.js";
import { avatar, CONDITIONS, racerCondition } from "../../ui/players/racers.js";

/** @import {RacerView, SeatView} from "../../protocol/types.js" */
/** @import {SideSnapshot} from "./marks.js" */

export function memberList() {
  const el = h("ul", { class: "crew" });
  const show = keyedList(el, ({ racer }) => racer.seat, member);

  /** @param {SideSnapshot} snapshot */
  function update({ side: { members }, race: { racers }, seats, now }) {
    show(members.map((racer) => ({ racer, racers, seats, now })));
  }

  return { el, update };
}

function member() {
  const face = h("span");
  const name = h("b", { class: "name" });
  const state = h("span", { class: "state" });
  const el = h("li", {}, face, name, state);
  /** @type {SeatView[] | null} */
  let namedFor = null;

  /** @param {{racer: RacerView, racers: RacerView[], seats: SeatView[], now: number}} snapshot */
  function update({ racer, racers, seats, now }) {
    const found = racerCondition(racer, now);
    const condition = found === "cleared" ? null : found;
    if (seats === namedFor && condition === el.getAttribute("data-state")) return;
    namedFor = seats;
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
