/** The end of a match: the podium, the awards, everyone's place, and how the last race went. */

import { h, setContent } from "../lib/dom.js";
import { formatResult } from "../lib/format.js";
import { t } from "../lib/text.js";
import { throwConfetti } from "../ui/confetti.js";
import { logo } from "../ui/controls.js";
import { awardList, podium } from "../ui/match/podium.js";
import { matchTable } from "../ui/match/table.js";
import { formatName, matchHeadline } from "../ui/match/words.js";
import { nameLabel } from "../ui/players/names.js";
import { byTeam, sideOf } from "../ui/players/teams.js";
import { header, joinPanel, shrinkToFit } from "./frame.js";

/** @import {MatchView, RaceView, RoomView} from "../protocol/types.js" */
/** @import {View} from "./main.js" */

const PODIUM_PLACES = 3;
const ROWS_PER_COLUMN = 16;
const CONFETTI_AT_MS = [700, 1500, 2300, 3100];

/**
 * @param {RoomView} initial
 * @returns {View}
 */
export function podiumView(initial) {
  const { format, winners, rows } = /** @type {MatchView} */ (initial.match);
  const isWon = Boolean(winners?.length);
  const join = joinPanel(initial.code);
  const subtitle = h("p", { class: "subtitle" }, formatName(format));
  const title = h("h1");
  const steps = h("div", { class: "tv-podium" });
  const awards = h("div", { class: "tv-awards" });
  const table = h("div", { class: "tv-table" });
  const columns = Math.ceil(rows.length / ROWS_PER_COLUMN);
  table.style.setProperty("--rows", String(Math.ceil(rows.length / columns)));
  table.hidden = rows.length <= PODIUM_PLACES;
  const body = h("div", { class: "finale" }, h("div", { class: "honours" }, steps, awards), table);
  body.classList.toggle("crowded", columns > 1);
  const fits = [shrinkToFit(title, 3.25), shrinkToFit(steps, 2.25), shrinkToFit(table, 1.35)];
  const line = h("p", { class: "tv-note" });
  const el = h("main", { class: "tv" }, header([logo(), subtitle], title, join.el), body);
  if (isWon)
    for (const ms of CONFETTI_AT_MS) setTimeout(() => el.isConnected && throwConfetti(), ms);

  /** @param {RoomView} room */
  function update(room) {
    const match = /** @type {MatchView} */ (room.match);
    join.update(room);
    setContent(title, h("span", {}, ...matchHeadline(match)));
    setContent(steps, podium(match));
    setContent(awards, awardList(match));
    setContent(table, matchTable(match));
    setContent(line, room.race && lastRace(room.race));
    for (const fit of fits) fit();
  }

  return { el, line, sound: isWon ? "podium" : "beaten", update };
}

/**
 * Its first places. Phones show the podium at once, so the TV cannot linger on its standings.
 * @param {RaceView} race
 */
function lastRace({ called_off, standings }) {
  if (called_off || !standings) return null;
  const results = byTeam(standings)
    .slice(0, PODIUM_PLACES)
    .flatMap(([first]) => {
      const { name } = sideOf(first, standings);
      return [" · ", first.team ? name : nameLabel(name, standings), " ", formatResult(first)];
    });
  return h("span", {}, h("b", {}, t("match.last_race")), ...results);
}
