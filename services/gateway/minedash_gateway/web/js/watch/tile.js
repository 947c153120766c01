/** One racer on the big screen. */

import { createMiniBoard } from "../board/mini-board.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { formatTime, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { freezeLeftMs } from "../net/clock.js";
import { icon } from "../ui/icons.js";
import { nameLabel } from "../ui/names.js";
import { CONDITIONS, percentText, placeSoFar, racerCondition, tint } from "../ui/racers.js";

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
  /** @type {RacerView[] | null} */
  let namedAmong = null;

  /** @param {Sighting} sighting */
  function update(sighting) {
    const { racer, race, now } = sighting;
    // Most updates are only the clock's, and a label has to be compared with every other name.
    if (race.racers !== namedAmong) setContent(name, nameLabel(racer.name, race.racers));
    namedAmong = race.racers;
    setContent(percent, percentText(racer, now));
    bar.style.setProperty("--progress", `${racer.percent}%`);
    el.classList.toggle("withheld", racer.miniature === null);
    el.classList.toggle("leading", racer.percent > 0 && placeSoFar(racer, race.racers) === 1);
    board.draw(racer.miniature);

    const condition = racerCondition(racer, now);
    setAttribute(el, "data-condition", condition);
    badge.hidden = !condition;
    const detail = condition ? detailOf(condition, sighting) : "";
    if (!condition || shownBadge === condition + detail) return;
    shownBadge = condition + detail;
    badge.replaceChildren(
      h("b", {}, icon(CONDITIONS[condition].icon), CONDITIONS[condition].label),
      " ",
      detail,
    );
  }

  return { el, update };
}

/**
 * @param {Condition} condition
 * @param {Sighting} sighting
 */
function detailOf(condition, { racer, race, now }) {
  const { time_ms, handicap_s } = racer;
  if (condition === "frozen") {
    const seconds = Math.ceil(freezeLeftMs(racer, race.penalty, now) / 1000);
    return t("units.seconds", { seconds });
  }
  if (condition === "waiting")
    return t("tv.handicap", { seconds: Math.ceil(handicap_s - now / 1000) });
  if (time_ms === null) return "";
  const place = t("units.place", { count: placeSoFar(racer, race.racers), ordinal: true });
  return joinFacts(place, formatTime(time_ms, 2));
}
