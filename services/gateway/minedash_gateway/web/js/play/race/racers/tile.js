/** One board in the strip: its miniature and percentage, or a stamp once it is cleared. */

import { createMiniBoard } from "../../../board/mini-board.js";
import { h, setAttribute, setContent } from "../../../lib/dom.js";
import { formatTime } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { icon } from "../../../ui/icons.js";
import { plainName } from "../../../ui/players/names.js";
import { CONDITIONS, face, percentText, racerCondition, tint } from "../../../ui/players/racers.js";
import { sideOf } from "../../../ui/players/teams.js";

/** @import {RacerView, RaceView} from "../../../protocol/types.js" */
/** @import {Condition} from "../../../ui/players/racers.js" */
/** @import {Snapshot} from "../snapshot.js" */

/**
 * @typedef {object} Tile
 * @property {RacerView} racer Stands for the `members`.
 * @property {RacerView[]} members
 * @property {string | Element} caption
 * @property {number} place
 * @property {boolean} isShown Whether it is the board that is shown large.
 * @property {Snapshot} snapshot
 */

const MOST_FACES = 8;

/**
 * @param {RaceView} race
 * @param {RacerView} first
 * @param {(seat: number | null) => void} follow
 */
export function createTile(race, first, follow) {
  const mini = createMiniBoard(race);
  const badge = conditionBadge();
  const stamp = h("span", { class: "stamp" });
  const name = h("span", { class: "name" });
  const faces = h("span", { class: "faces", "aria-hidden": true });
  const percent = h("b");
  const picture = h("span", { class: "picture" }, mini.el, stamp, badge.el);
  const score = h("span", { class: "percent" }, faces, percent);
  /** @type {number | null} */
  let seat = null;
  const watch = h("button", { type: "button", class: "watch", onclick: () => follow(seat) });
  const el = tint(h("li", {}, picture, name, score, watch), sideOf(first, race.racers).colour);

  /** @param {Tile} tile */
  function update({ racer, members, caption, place, isShown, snapshot }) {
    const { now, you, canFollow, race: latest } = snapshot;
    const { time_ms: time, miniature } = racer;
    // The miniature of a cleared board is a map of its mines.
    const isStamped = time !== null;
    mini.draw(isStamped ? null : miniature);
    stamp.hidden = !isStamped;
    if (isStamped) {
      const placed = t("units.place", { count: place, ordinal: true });
      setContent(stamp, h("b", {}, placed), " ", formatTime(time));
    }
    setContent(name, caption);
    setContent(faces, ...members.slice(0, MOST_FACES).map((each) => face(each, each.kind)));
    setContent(percent, percentText(racer, now));
    if (miniature === null) picture.style.setProperty("--percent", `${racer.percent}%`);
    el.classList.toggle("withheld", miniature === null && !isStamped);
    el.classList.toggle("stamped", isStamped);
    el.classList.toggle("own", racer === you);
    badge.show(isStamped ? null : sharedCondition(members, now));

    watch.hidden = !canFollow;
    if (!canFollow) return;
    seat = racer === you ? null : racer.seat;
    const side = plainName(sideOf(racer, latest.racers).name);
    const label = racer === you ? t("board.yours") : t("waiting.watch", { name: side });
    setAttribute(watch, "aria-label", label);
    setAttribute(watch, "aria-pressed", isShown);
  }

  return { el, update };
}

export function conditionBadge() {
  const el = h("span", { class: "badge", role: "img" });

  /** @param {Condition | null} condition */
  function show(condition) {
    el.hidden = !condition;
    if (!condition) return;
    setAttribute(el, "aria-label", CONDITIONS[condition].label);
    setContent(el, icon(CONDITIONS[condition].icon));
  }

  return { el, show };
}

/**
 * A team has a condition only while none of it can play.
 * @param {RacerView[]} members
 * @param {number} raceMs
 */
function sharedCondition(members, raceMs) {
  const conditions = members.map((racer) => racerCondition(racer, raceMs));
  if (conditions.includes(null)) return null;
  return conditions.find((condition) => condition !== "out") ?? "out";
}
