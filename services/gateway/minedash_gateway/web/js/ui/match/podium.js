/** The end of a match: its first three places, and its awards. */

import { h } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { t, tParts } from "../../lib/text.js";
import { icon } from "../icons.js";
import { nameLabel, nameList } from "../players/names.js";
import { avatar } from "../players/racers.js";
import { rowName, rowResult } from "./words.js";

/** @import {AwardKind, MatchView} from "../../protocol/types.js" */

const MOST_FACES = 6;
const MOST_NAMES = 3;

/** @type {Record<AwardKind, [emoji: string, title: string, detail: (value: number) => string]>} */
const AWARDS = {
  no_hits: ["🛡️", t("awards.no_hits"), (count) => t("awards.races", { count })],
  comeback: ["🚀", t("awards.comeback"), (count) => t("awards.climb", { count })],
  photo_finish: [
    "📸",
    t("awards.photo_finish"),
    (ms) => t("awards.behind", { seconds: ms / 1000 }),
  ],
  fastest_clear: ["⚡", t("awards.fastest_clear"), (ms) => formatTime(ms, 2)],
  most_squares: ["⛏️", t("awards.most_squares"), (count) => t("awards.squares", { count })],
  most_hits: ["💥", t("awards.most_hits"), (count) => t("standings.hits", { count })],
};

/**
 * Those who are level share a step.
 * @param {MatchView} match
 */
export function podium(match) {
  const steps = [1, 2, 3].map((place) => step(match, place));
  return h("ol", { class: "podium", "aria-label": t("match.podium") }, ...steps);
}

/**
 * Null if there are none.
 * @param {MatchView} match
 */
export function awardList({ awards, rows }) {
  if (!awards.length) return null;
  const everyone = rows.flatMap(({ players }) => players);
  const items = awards.map(({ award, seats, value }) => {
    const [emoji, title, detail] = AWARDS[award];
    const holders = everyone.filter(({ seat }) => seats.includes(seat));
    const names = nameList(holders.map(({ name }) => name));
    return h(
      "li",
      { class: "award card" },
      h("span", { class: "emoji award-emoji", "aria-hidden": true }, emoji),
      h("small", {}, title),
      h("b", {}, ...tParts("match.names", { names })),
      h("small", {}, detail(value)),
    );
  });
  return h("ul", { class: "awards", "aria-label": t("awards.title") }, ...items);
}

/**
 * @param {MatchView} match
 * @param {number} place
 */
function step(match, place) {
  const rows = match.rows.filter((row) => row.place === place);
  if (!rows.length) return null;
  const everyone = match.rows.flatMap(({ players }) => players);
  const players = rows.flatMap((row) => row.players);
  const isTogether = match.teams === 1;
  const shown = isTogether ? players : firstFew(players, MOST_FACES);
  const faces = h(
    "div",
    { class: `faces ${players.length > 1 ? "several" : ""}`, "aria-hidden": true },
    ...shown.map((player) => avatar(player, player.kind)),
    shown.length < players.length &&
      h("span", { class: "avatar", dir: "ltr" }, `+${players.length - shown.length}`),
  );
  const named = firstFew(rows, MOST_NAMES);
  const names = named.map((row) => {
    const name = rowName(row, match);
    return row.team
      ? h("b", { class: "name team-name" }, name)
      : h("b", { class: "name" }, nameLabel(name, everyone));
  });
  const count = rows.length - named.length;
  const isWon = place === 1 && Boolean(match.winners?.length);
  const mark = isTogether ? h("b", {}, icon(isWon ? "trophy" : "wait")) : h("b", {}, String(place));
  const hasResult = isTogether || match.format !== "knockout";
  return h(
    "li",
    { class: `step step-${place} ${isWon ? "won" : ""}` },
    faces,
    ...names,
    count > 0 && h("small", {}, t("match.more", { count })),
    h("div", { class: "block" }, mark, hasResult && h("span", {}, rowResult(rows[0], match))),
  );
}

/**
 * All of them, or so few that there is a place left to count the rest.
 * @template Item
 * @param {Item[]} items
 * @param {number} places
 */
function firstFew(items, places) {
  return items.length > places ? items.slice(0, places - 1) : items;
}
