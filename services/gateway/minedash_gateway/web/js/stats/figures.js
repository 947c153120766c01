/** The figures of one kind and size, and the controls that choose which. */

import { h } from "../lib/dom.js";
import { formatPercent, formatTime, sizeName } from "../lib/format.js";
import { t } from "../lib/text.js";
import { choice } from "../ui/controls.js";
import { dayName } from "./days.js";
import { ALL_SIZES, KIND_NAMES, KINDS } from "./kinds.js";
import { replayButton } from "./replay-button.js";
import { groupKey, summarise } from "./sums.js";
import { trend } from "./trend.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Records} from "./records.js" */
/** @import {Group} from "./sums.js" */

const NONE = "–";

/** @type {Group | null} The player's own choice, which outlasts a new reading of the records. */
let chosen = null;

/**
 * Offers only what has been played, and opens on what was played last.
 * @param {Records} records With a game or a best.
 */
export function figures(records) {
  /** @type {Group[]} */
  const played = [...[...records.bests.values()].reverse(), ...records.games];
  const keys = new Set(played.map(groupKey));
  /** @param {Group} group */
  const isPlayed = (group) => keys.has(groupKey(group));
  let shown = chosen && isPlayed(chosen) ? chosen : played[played.length - 1];
  /** @param {Group["kind"]} kind */
  const sizesOf = (kind) => ALL_SIZES.filter((size) => isPlayed({ kind, size }));

  const kinds = h("div", { class: "tabs", role: "radiogroup", "aria-label": t("stats.kind") });
  const sizes = h("div", { class: "pills", role: "radiogroup", "aria-label": t("stats.size") });
  const body = h("div", { class: "stack" });

  /** @param {Group} group */
  function choose(group) {
    shown = chosen = group;
    showFigures();
  }

  /** @param {Group["kind"]} kind */
  function chooseKind(kind) {
    choose({ kind, size: isPlayed({ kind, size: shown.size }) ? shown.size : sizesOf(kind)[0] });
    showSizes();
  }

  function showSizes() {
    const { kind } = shown;
    const pills = sizesOf(kind).map((size) => {
      const pill = choice("size", () => choose({ kind, size }), sizeName(size));
      pill.input.checked = size === shown.size;
      return pill.el;
    });
    sizes.replaceChildren(...pills);
  }

  function showFigures() {
    body.replaceChildren(...figuresOf(shown, records));
  }

  for (const kind of KINDS.filter((each) => sizesOf(each).length)) {
    const tab = choice("kind", () => chooseKind(kind), KIND_NAMES[kind]);
    tab.input.checked = kind === shown.kind;
    kinds.append(tab.el);
  }
  showSizes();
  showFigures();
  const title = h("h2", { class: "visually-hidden" }, t("stats.figures"));
  return h("section", { class: "stack figures" }, title, kinds, sizes, body);
}

/**
 * @param {Group} group
 * @param {Records} records
 */
function figuresOf({ kind, size }, { games, bests, replayIds }) {
  const sums = summarise(games.filter((game) => game.kind === kind && game.size === size));
  const { played, cleared, withHits, placed, won, recentMs, recentCount } = sums;
  const shares = [
    share(t("stats.hit_a_mine"), withHits, played),
    placed ? share(t("stats.won"), won, placed) : share(t("stats.cleared"), cleared, played),
  ];
  if (size === "custom") {
    return [h("dl", { class: "tiles" }, ...shares), h("small", {}, t("best.custom"))];
  }
  const best = bests.get(groupKey({ kind, size }));
  const watch = best?.id && replayIds.has(best.id) && replayButton(best.id, t("stats.watch_best"));
  const bestDay = best?.at !== undefined && h("small", {}, dayName(best.at));
  const recent = recentMs !== null && h("small", {}, t("stats.average_of", { count: recentCount }));
  const tiles = [
    tile(t("stats.best"), best ? formatTime(best.time_ms, 2) : NONE, bestDay, watch),
    tile(t("stats.average"), recentMs === null ? NONE : formatTime(recentMs, 2), recent),
  ];
  const leftOut = cleared - sums.times.length;
  return [
    h("dl", { class: "tiles" }, ...tiles, ...shares),
    trend(sums.times),
    ...(leftOut ? [h("small", {}, t("stats.left_out", { count: leftOut }))] : []),
  ];
}

/**
 * @param {string} name
 * @param {number} part
 * @param {number} count
 */
function share(name, part, count) {
  if (!count) return tile(name, NONE);
  const percent = formatPercent(Math.round((100 * part) / count));
  return tile(name, percent, h("small", {}, t("stats.share", { part, count })));
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Child[]} notes
 */
function tile(name, value, ...notes) {
  const definition = h("dd", {}, h("b", {}, value), " ", ...notes);
  return h("div", { class: "card" }, h("dt", {}, name), definition);
}
