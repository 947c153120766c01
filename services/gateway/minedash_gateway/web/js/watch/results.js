/** After a race: the standings, the chart, the score, and what comes next. */

import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { progressChart } from "../review/chart.js";
import { logo } from "../ui/controls.js";
import { matchTable } from "../ui/match/table.js";
import { knockedOut, lastRaceTitle, liveMatch, raceTitle, stakes } from "../ui/match/words.js";
import { nameLabel } from "../ui/players/names.js";
import { seatAvatar } from "../ui/players/racers.js";
import { byTeam } from "../ui/players/teams.js";
import { calledOffNote, resultHeadline, standingsList } from "../ui/results/standings-list.js";
import { header, joinPanel, raceSubtitle, section, shrinkToFit } from "./frame.js";

/** @import {MatchView, RaceView, RoomView, SeatView} from "../protocol/types.js" */
/** @import {View} from "./main.js" */

/** One more column is added past each of these. */
const PLAYERS_PER_LAYOUT = [8, 18, 36];
/** So few leave room for the chart below them. */
const FEW_PLAYERS = 3;
const MOST_MEMBERS_DETAILED = 12;
const LEADERS_SHOWN = 5;
const MATCH_ROWS_SHOWN = 8;

/**
 * @param {RoomView} initial
 * @returns {View}
 */
export function resultsView(initial) {
  const race = /** @type {RaceView} */ (initial.race);
  const standings = race.standings ?? [];
  const count = byTeam(standings).length;
  const join = joinPanel(initial.code);
  const subtitle = h("p", { class: "subtitle" }, ...raceSubtitle(initial, lastRaceTitle(initial)));
  const title = h("h1");
  const columns = 1 + PLAYERS_PER_LAYOUT.filter((most) => count > most).length;
  const table = h("div", { class: "tv-standings" });
  table.style.setProperty("--rows", String(Math.ceil(count / columns)));
  const fits = [shrinkToFit(title, 3.25), shrinkToFit(table, 2)];
  const leaders = h("ol", { class: "leaders card", "aria-label": t("tv.evening") });
  const evening = section(t("tv.evening"), leaders);
  const matchRows = h("div", { class: "tv-table" });
  const matchSoFar = section(t("match.table"), matchRows);
  const line = h("p", { class: "tv-note" });
  const chart = section(t("common.how_it_went"), progressChart(standings, race.clock_ms));
  chart.hidden = race.called_off;
  const side = h("div", { class: "tv-side" }, chart, evening, matchSoFar);
  const body = h("div", { class: "results" }, table, side);
  body.classList.toggle("crowded", columns > 1);
  body.classList.toggle("large-teams", race.teams > 0 && standings.length > MOST_MEMBERS_DETAILED);
  body.classList.toggle("few", standings.length <= FEW_PLAYERS);
  const el = h(
    "main",
    { class: "tv" },
    header([!initial.match && logo(), subtitle], title, join.el),
    body,
  );

  /** @param {RoomView} room */
  function update(room) {
    const match = liveMatch(room);
    const seats = race.scored ? room.seats : [];
    const scorers = seats.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    join.update(room);
    const renamed = room.race ?? race;
    setContent(title, h("span", {}, ...resultHeadline(renamed)));
    setContent(
      table,
      race.called_off ? calledOffNote() : standingsList(renamed.standings ?? [], { seats, match }),
    );
    evening.hidden = Boolean(match) || !scorers.length;
    matchSoFar.hidden = !match;
    setContent(matchRows, match && matchTable({ ...match, rows: rowsThatMatter(match) }));
    setContent(line, ...whatIsNext(room));
    setContent(leaders, ...scorers.slice(0, LEADERS_SHOWN).map((seat) => leader(seat, seats)));
    for (const fit of fits) fit();
  }

  const isBeaten = race.teams === 1 && standings.every(({ time_ms }) => time_ms === null);
  const sound = isBeaten ? "beaten" : "clear";
  return { el, line, sound: race.called_off ? null : sound, update };
}

/**
 * The top of a match's table, and in a knockout the part where it has just been cut.
 * @param {MatchView} match
 */
function rowsThatMatter({ format, rows, played }) {
  const raced = rows.filter(({ playing, out_after }) => playing || out_after === played);
  const end = Math.max(MATCH_ROWS_SHOWN, format === "knockout" ? raced.length : 0);
  return rows.slice(end - MATCH_ROWS_SHOWN, end);
}

/** @param {RoomView} room */
function whatIsNext(room) {
  const match = liveMatch(room);
  if (!match) return [];
  const dropped = room.race?.called_off ? [] : knockedOut(match);
  const next = h("b", {}, t("tv.next", { race: raceTitle(room) }));
  return [h("b", { class: "problem" }, ...dropped), h("span", {}, next, " ", ...stakes(match))];
}

/**
 * @param {SeatView} seat
 * @param {SeatView[]} seats
 */
function leader(seat, seats) {
  return h(
    "li",
    {},
    seatAvatar(seat),
    h("b", { class: "name grow" }, nameLabel(seat.name, seats)),
    h("b", {}, t("units.points", { count: seat.score })),
  );
}
