/** Every racer's miniature and percentage. You come first, and in a crowd the leaders follow. */

import { createMiniBoard } from "../../board/mini-board.js";
import { h, keyedList, setAttribute, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { icon } from "../../ui/icons.js";
import { nameLabel } from "../../ui/names.js";
import {
  byProgress,
  CONDITIONS,
  percentText,
  placeSoFar,
  racerCondition,
  tint,
} from "../../ui/racers.js";

/** @import {RacerView, RaceView} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/** @typedef {{racer: RacerView, caption: string | Element, now: number}} Tile */

/** So many fit on the narrowest phone, and can therefore keep their places. */
const ALWAYS_IN_VIEW = 5;
/** Rivals thaw by the clock, unannounced. */
const REFRESH_MS = 250;

/** @param {RaceView} initial */
export function strip(initial) {
  const el = h("ul", { class: "strip", "aria-label": t("race.racers"), tabindex: 0 });
  const showTiles = keyedList(
    el,
    (/** @type {Tile} */ { racer }) => `${racer.seat} ${racer.colour}`,
    ({ racer }) => createTile(initial, racer),
  );
  let shownAt = 0;

  /** @param {Snapshot} snapshot */
  function update({ race, you, now, isStill, isAlone, room }) {
    el.hidden = isAlone;
    shownAt = now;
    if (isAlone) return;
    const isCrowd = race.racers.length > ALWAYS_IN_VIEW;
    const order = isCrowd ? byProgress(race.racers) : race.racers;
    const rivals = order.filter((racer) => racer !== you);
    /** @type {Tile[]} */
    const tiles = rivals.map((racer) => ({ racer, caption: nameLabel(racer.name, rivals), now }));
    if (you) {
      let caption = t("race.you");
      if (isCrowd && you.percent)
        caption = t("race.you_placed", { count: placeSoFar(you, race.racers), ordinal: true });
      tiles.unshift({ racer: you, caption, now });
    }
    showTiles(tiles);
    el.classList.toggle("concealed", isStill && room.phase === "racing");
  }

  return {
    el,
    update,
    /** @param {Snapshot} snapshot */
    tick(snapshot) {
      if (snapshot.now - shownAt > REFRESH_MS) update(snapshot);
    },
  };
}

/**
 * @param {RaceView} race
 * @param {RacerView} racer
 */
function createTile(race, { colour, kind }) {
  const mini = createMiniBoard(race);
  const badge = h("span", { class: "badge", role: "img" });
  const name = h("span", { class: "name" });
  const percent = h("b");
  const picture = h("span", { class: "picture" }, mini.el, badge);
  const score = h("span", { class: "percent" }, kind === "ghost" && icon("ghost"), percent);
  const el = tint(h("li", {}, picture, name, score), colour);
  let shownCondition = "";

  /** @param {Tile} tile */
  function update({ racer, caption, now }) {
    const condition = racerCondition(racer, now);
    mini.draw(racer.miniature);
    setContent(name, caption);
    setContent(percent, percentText(racer, now));
    if (racer.miniature === null) picture.style.setProperty("--percent", `${racer.percent}%`);
    el.classList.toggle("withheld", racer.miniature === null);
    badge.hidden = !condition;
    if (condition && condition !== shownCondition) {
      shownCondition = condition;
      setAttribute(badge, "aria-label", CONDITIONS[condition].label);
      badge.replaceChildren(icon(CONDITIONS[condition].icon));
    }
  }

  return { el, update };
}
