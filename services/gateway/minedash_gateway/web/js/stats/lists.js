/** The latest games, and the people who have been raced. */

import { h } from "../lib/dom.js";
import { boardName, formatPercent, formatTime, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { nameLabel } from "../ui/players/names.js";
import { avatar } from "../ui/players/racers.js";
import { dayName } from "./days.js";
import { KIND_NAMES } from "./kinds.js";
import { replayButton } from "./replay-button.js";
import { groupKey, peopleRaced } from "./sums.js";

/** @import {Game} from "../device/history/database.js" */
/** @import {Records} from "./records.js" */

const FIRST_ROWS = 5;
const MORE_ROWS = 50;
const AVATAR_COLOURS = 16;

/** @param {Records} records */
export function latestGames({ games, bests, replayIds }) {
  return growingList(t("stats.latest"), t("stats.more_games"), [...games].reverse(), (game) => {
    const { id, time_ms, place, boards, hits } = game;
    const name = joinFacts(KIND_NAMES[game.kind], boardName(game));
    const day = dayName(game.at);
    const facts = joinFacts(
      day,
      place && t("stats.place", { count: place, ordinal: true, boards }),
      hits && t("standings.hits", { count: hits }),
      game.hinted && t("standings.tags.hinted"),
      game.resumed && t("standings.tags.resumed"),
      game.team && t("stats.tags.team"),
      game.uneven && t("stats.tags.uneven"),
      game.practice && t("stats.tags.practice"),
    );
    const isBest = bests.get(groupKey(game))?.id === id;
    const result = time_ms === null ? formatPercent(game.percent) : formatTime(time_ms, 2);
    return [
      h("span", { class: "grow" }, name, " ", h("small", {}, facts)),
      h(
        "span",
        { class: "result" },
        h("b", {}, result),
        " ",
        isBest && h("small", { class: "best" }, t("stats.tags.best")),
        time_ms === null && h("small", {}, t("stats.tags.not_cleared")),
      ),
      replayIds.has(id)
        ? replayButton(id, t("stats.watch", { game: joinFacts(name, day, result) }))
        : h("span", { class: "no-replay" }),
    ];
  });
}

/** @param {Game[]} games */
export function people(games) {
  const everyone = peopleRaced(games);
  return growingList(t("stats.people"), t("stats.more_people"), everyone, (person, at) => {
    const { name, animal, races, wins, losses } = person;
    const won = h("i", { class: "won-bar", "aria-hidden": true });
    won.style.setProperty("--won", `${(100 * wins) / races}%`);
    return [
      avatar({ name, animal, colour: at % AVATAR_COLOURS }, "human"),
      h("span", { class: "grow name" }, nameLabel(name, everyone), won),
      h(
        "span",
        { class: "result" },
        h("b", {}, t("stats.wins", { count: wins })),
        " ",
        h("small", {}, t("stats.losses", { count: losses })),
      ),
    ];
  });
}

/**
 * Shows a few rows, and more on request. Null if there are none.
 * @template Item
 * @param {string} title
 * @param {string} moreLabel
 * @param {Item[]} items
 * @param {(item: Item, at: number) => Node[]} cellsOf
 */
function growingList(title, moreLabel, items, cellsOf) {
  if (!items.length) return null;
  const list = h("ol", { "aria-label": title });
  const more = button(moreLabel, () => add(MORE_ROWS).focus(), { kind: "quiet" });
  /**
   * @param {number} count
   * @returns {HTMLElement} The first new row.
   */
  function add(count) {
    const from = list.children.length;
    const rows = items
      .slice(from, from + count)
      .map((item, at) => h("li", { class: "row", tabindex: -1 }, ...cellsOf(item, from + at)));
    list.append(...rows);
    more.hidden = list.children.length === items.length;
    return rows[0];
  }
  add(FIRST_ROWS);
  const card = h("div", { class: "card records" }, list, more);
  return h("section", { class: "stack" }, h("h2", { class: "caption" }, title), card);
}
