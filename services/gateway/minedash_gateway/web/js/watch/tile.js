/** One racer on the big screen. */

import { createMiniBoard } from "../board/mini-board.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { formatTime, ordinal } from "../lib/format.js";
import { freezeLeftMs } from "../net/clock.js";
import { icon } from "../ui/icons.js";
import { nameLabel } from "../ui/names.js";
import { percentText, placeSoFar, racerCondition, tint } from "../ui/racers.js";

/** @import {RacerView, RaceView} from "../protocol/types.js" */
/** @import {Condition} from "../ui/racers.js" */

/** @typedef {{racer: RacerView, race: RaceView, now: number}} Sighting */

/** @param {Sighting} first */
export function tile({ racer: { colour }, race: shape }) {
  const name = h("b", { class: "name" });
  const percent = h("b", { class: "percent" });
  const board = createMiniBoard(shape);
  const badge = h("p", { class: "badge" });
  const bar = h("div", { class: "bar" });
  const picture = h("div", { class: "picture" }, board.el);
  const el = tint(h("li", { class: "tile card" }, name, percent, picture, badge, bar), colour);
  let shownBadge = "";

  /** @param {Sighting} sighting */
  function update(sighting) {
    const { racer, race, now } = sighting;
    setContent(name, nameLabel(racer.name, race.racers));
    setContent(percent, percentText(racer, now));
    el.style.setProperty("--progress", `${racer.percent}%`);
    el.classList.toggle("withheld", racer.miniature === null);
    el.classList.toggle("leading", racer.percent > 0 && placeSoFar(racer, race.racers) === 1);
    board.draw(racer.miniature);

    const condition = racerCondition(racer, now);
    setAttribute(el, "data-condition", condition?.kind);
    badge.hidden = !condition;
    const detail = condition ? detailOf(condition.kind, sighting) : "";
    if (!condition || shownBadge === condition.kind + detail) return;
    shownBadge = condition.kind + detail;
    badge.replaceChildren(h("b", {}, icon(condition.icon), condition.label), " ", detail);
  }

  return { el, update };
}

/**
 * @param {Condition} condition
 * @param {Sighting} sighting
 */
function detailOf(condition, { racer, race, now }) {
  const { time_ms, handicap_s } = racer;
  /** @param {number} ms */
  const seconds = (ms) => `${Math.ceil(ms / 1000)} s`;
  if (condition === "frozen") return seconds(freezeLeftMs(racer, race.penalty, now));
  if (condition === "waiting") return `Handicap ${seconds(handicap_s * 1000 - now)}`;
  if (time_ms === null) return "";
  return `${ordinal(placeSoFar(racer, race.racers))} · ${formatTime(time_ms, 2)}`;
}
