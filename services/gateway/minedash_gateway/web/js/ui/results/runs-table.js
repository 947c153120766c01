/** A table of runs, the day's or a challenge's. It begins with the best few and the player's own. */

import { h, keyedList, setAttribute, setContent } from "../../lib/dom.js";
import { formatResult } from "../../lib/format.js";
import { t } from "../../lib/text.js";
import { button, iconButton } from "../controls.js";
import { nameLabel } from "../players/names.js";
import { avatar } from "../players/racers.js";

/** @import {TableRow} from "../../protocol/types.js" */

/** @typedef {(row: TableRow, control: HTMLElement) => void} Watch */

const FIRST_SHOWN = 10;
const COLOURS = 16;

/** @param {TableRow} row */
export function runnerName({ name, own }) {
  return name ?? (own ? t("table.you") : t("table.unnamed"));
}

/**
 * @param {string} label
 * @param {Watch} [watch]
 */
export function runsTable(label, watch) {
  /** @type {TableRow[]} */
  let rows = [];
  let [canWatch, isWhole] = [false, false];
  const list = h("ol", { class: "standings runs card", "aria-label": label });
  const drawRows = keyedList(list, (/** @type {TableRow} */ row) => row.run, runRow);
  const more = button("", showAll, { kind: "quiet" });
  const unlisted = h("small", { class: "muted" }, t("errors.name_unlisted"));
  const el = h("div", { class: "stack" }, list, unlisted, more);

  function showAll() {
    isWhole = true;
    draw();
    // The focus would otherwise go back to the page's heading.
    const next = /** @type {HTMLElement} */ (list.children[FIRST_SHOWN]);
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }

  function draw() {
    const shown = rows.filter((row, index) => isWhole || index < FIRST_SHOWN || row.own);
    drawRows(shown);
    shown.forEach(({ place }, index) => {
      const skips = index >= FIRST_SHOWN && place !== (shown[index - 1].place ?? 0) + 1;
      list.children[index].classList.toggle("after-gap", skips && shown[index].own);
    });
    const digits = Math.max(2, ...shown.map(({ place }) => String(place ?? "").length));
    list.style.setProperty("--digits", String(digits));
    el.hidden = !rows.length;
    unlisted.hidden = !rows.some((row) => row.unlisted);
    more.hidden = shown.length === rows.length;
    setContent(more, t("table.more", { count: rows.length - shown.length }));
  }

  /** @param {TableRow} row */
  function runRow(row) {
    const facts = h("div", { class: "standing" });
    /** @type {HTMLElement} */
    const play = iconButton("play", "", () => watch?.(row, play));
    const item = h("li", {}, facts, play);
    return {
      el: item,
      /** @param {TableRow} latest */
      update(latest) {
        row = latest;
        item.classList.toggle("you", row.own);
        setContent(facts, ...runFacts(row, rows));
        const name = t("table.watch", { name: runnerName(row), result: formatResult(row) });
        for (const attribute of ["aria-label", "title"]) setAttribute(play, attribute, name);
        play.hidden = !(canWatch && row.has_replay);
      },
    };
  }

  return {
    el,
    /**
     * @param {TableRow[]} latest Best first.
     * @param {{hasReplays?: boolean}} [options]
     */
    update(latest, { hasReplays = false } = {}) {
      [rows, canWatch] = [latest, hasReplays];
      list.classList.toggle("with-replays", canWatch);
      draw();
    },
  };
}

/**
 * @param {TableRow} row
 * @param {TableRow[]} everyone
 */
function runFacts(row, everyone) {
  const { run, place, name, animal, hits, hinted, own } = row;
  const named = everyone.map((each) => ({ name: each.name ?? "" }));
  const colour = [...run].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS;
  const tags = [own && name && t("common.you_tag"), hinted && t("standings.tags.hinted")];
  return [
    h("span", { class: "place" }, place ? String(place) : "–"),
    name
      ? avatar({ name, animal, colour }, "human")
      : h("span", { class: "avatar unnamed", "aria-hidden": true }, "?"),
    h(
      "span",
      { class: "who" },
      name
        ? h("b", { class: "name" }, nameLabel(name, named))
        : h("i", { class: own ? "name" : "name muted" }, runnerName(row)),
      ...tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
    ),
    h("b", { class: "result" }, formatResult(row)),
    h("small", { class: "figures" }, t("standings.hits", { count: hits })),
  ];
}
