/** What a tile and a lane both say of a side. */

import { h, replay, setAttribute, setContent } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { freezeLeftMs } from "../../net/clock.js";
import { icon } from "../../ui/icons.js";
import { nameLabel } from "../../ui/players/names.js";
import { avatar, CONDITIONS, percentText, racerCondition, tint } from "../../ui/players/racers.js";
import { memberList } from "./members.js";

/** @import {RaceView, SeatView} from "../../protocol/types.js" */
/** @import {Condition} from "../../ui/players/racers.js" */
/** @import {Side} from "./sides.js" */

/**
 * @typedef {object} SideSnapshot
 * @property {Side} side
 * @property {RaceView} race
 * @property {SeatView[]} seats Replaced whenever a name may have changed, and not for progress.
 * @property {number} now
 * @property {number[]} hit The seats that have just hit a mine.
 * @property {boolean} isInDanger
 */

const BLAST_MS = 1200;
const TEAM_NAME_LETTERS = 10;
/** So many of a team stand for it. */
const MOST_FACES = 3;

/**
 * @param {HTMLElement} el Gets the side's colour, and its state for the style sheet.
 * @param {Side} first
 */
export function sideMarks(el, first) {
  const name = h("b", { class: "name" });
  const face = h("span", { class: "pack" });
  const percent = h("b", { class: "percent" });
  const hits = h("span", { class: "hits" });
  const badge = h("p", { class: "badge" });
  const danger = h("b", { class: "danger-tag" }, t("tv.danger"));
  const blast = h("span", { class: "blast", "aria-hidden": true, hidden: true }, "💥");
  const members = first.team ? memberList() : null;
  tint(el, first.colour);
  /** @type {SeatView[] | null} */
  let namedFor = null;
  let shownFigures = "";
  let shownBadge = "";
  let blastEnd = 0;

  /** @param {SideSnapshot} snapshot */
  function drawName({ side, race, seats }) {
    if (seats === namedFor) return;
    namedFor = seats;
    setContent(name, side.team ? teamLabel(side.name) : nameLabel(side.name, race.racers));
    setContent(face, ...faces(side));
  }

  /** @param {SideSnapshot} snapshot */
  function drawFigures({ side, now }) {
    const [racer] = side.members;
    const count = side.hits;
    const figures = [side.percent, side.place === 1, count, racer.known_from_ms > now].join();
    if (figures === shownFigures) return;
    shownFigures = figures;
    setContent(percent, percentText(racer, now));
    const label = { role: "img", "aria-label": t("standings.hits", { count }) };
    setContent(hits, count > 0 && h("span", label, icon("mine"), String(count)));
    el.style.setProperty("--progress", String(side.percent / 100));
    el.classList.toggle("leading", side.percent > 0 && side.place === 1);
  }

  /**
   * Most updates change nothing here, and a TV is too slow to draw every side again for each.
   * @param {SideSnapshot} snapshot
   */
  function update(snapshot) {
    const { side, now, hit, isInDanger } = snapshot;
    drawName(snapshot);
    drawFigures(snapshot);
    members?.update(snapshot);
    danger.hidden = !isInDanger;

    if (side.members.some(({ seat }) => hit.includes(seat))) {
      blastEnd = performance.now() + BLAST_MS;
      replay(el, "hit");
    }
    blast.hidden = performance.now() >= blastEnd;
    if (blast.hidden) el.classList.toggle("hit", false);

    const condition = conditionOf(side, now);
    setAttribute(el, "data-condition", condition);
    badge.hidden = !condition;
    const details = condition ? detailsOf(condition, snapshot) : [];
    if (!condition || shownBadge === condition + details) return;
    shownBadge = condition + details;
    badge.replaceChildren(
      h("b", {}, icon(CONDITIONS[condition].icon), CONDITIONS[condition].label),
      ...details.flatMap((detail) => [" ", h("span", {}, detail)]),
      condition === "cleared" ? h("div", { class: "pack" }, ...faces(side)) : "",
    );
  }

  return { name, face, percent, hits, badge, danger, blast, members: members?.el, update };
}

/** @param {Side} side */
function faces({ members }) {
  return members.slice(0, MOST_FACES).map((each) => avatar(each, each.kind));
}

/**
 * A team plays on while some of it is frozen or away, which its list of members shows.
 * @param {Side} side
 * @param {number} now
 * @returns {Condition | null}
 */
function conditionOf({ team, members, time_ms, isOut }, now) {
  if (time_ms !== null) return "cleared";
  if (isOut) return "out";
  return team ? null : racerCondition(members[0], now);
}

/**
 * @param {Condition} condition
 * @param {SideSnapshot} snapshot
 */
function detailsOf(condition, { side: { members, place, time_ms }, race, now }) {
  const [racer] = members;
  if (condition === "frozen") {
    const seconds = Math.ceil(freezeLeftMs(racer, race.penalty, now) / 1000);
    return [t("units.seconds", { seconds })];
  }
  if (condition === "waiting")
    return [t("tv.handicap", { seconds: Math.ceil(racer.handicap_s - now / 1000) })];
  if (time_ms === null) return [];
  return [t("units.place", { count: place, ordinal: true }), formatTime(time_ms, 2)];
}

/**
 * In a language with longer names than there is room for, they are smaller rather than cut short.
 * @param {string} name
 */
function teamLabel(name) {
  const label = h("span", {}, name);
  label.style.setProperty("font-size", `${Math.min(1, TEAM_NAME_LETTERS / name.length)}em`);
  return label;
}
