/** After a race: the standings, the chart, and the evening's score. */

import { h, setContent } from "../lib/dom.js";
import { describeRace, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { progressChart } from "../review/chart.js";
import { nameLabel } from "../ui/names.js";
import { avatar } from "../ui/racers.js";
import { calledOffNote, resultHeadline, standingsList } from "../ui/standings-list.js";
import { header, joinPanel, shrinkToFit } from "./frame.js";

/** @import {RaceView, RoomView, SeatView} from "../protocol/types.js" */

/** One more column is added past each of these. */
const PLAYERS_PER_LAYOUT = [8, 18, 36];
/** So few leave room for the chart below them. */
const FEW_PLAYERS = 3;
const LEADERS_SHOWN = 5;

/** @param {RoomView} initial */
export function resultsView(initial) {
  const race = /** @type {RaceView} */ (initial.race);
  const standings = race.standings ?? [];
  const join = joinPanel(initial.code);
  const subtitle = h(
    "p",
    { class: "subtitle" },
    joinFacts(t("race.title", { number: race.race }), describeRace(race)),
  );
  const title = h("h1");
  const columns = 1 + PLAYERS_PER_LAYOUT.filter((most) => standings.length > most).length;
  const table = h("div", { class: "tv-standings" });
  table.style.setProperty("--rows", String(Math.ceil(standings.length / columns)));
  const fits = [shrinkToFit(title, 3.25), shrinkToFit(table, 2)];
  const leaders = h("ol", { class: "leaders card", "aria-label": t("tv.evening") });
  const evening = section(t("tv.evening"), leaders);
  const chart = section(t("common.how_it_went"), progressChart(standings, race.clock_ms));
  chart.hidden = race.called_off;
  const side = h("div", { class: "tv-side" }, chart, evening);
  const body = h("div", { class: "results" }, table, side);
  body.classList.toggle("crowded", columns > 1);
  body.classList.toggle("few", standings.length <= FEW_PLAYERS);
  const el = h("main", { class: "tv" }, header(subtitle, title, join.el), body);

  /** @param {RoomView} room */
  function update(room) {
    const seats = race.scored ? room.seats : [];
    const scorers = seats.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    join.update(room);
    const renamed = room.race ?? race;
    setContent(title, h("span", {}, ...resultHeadline(renamed)));
    setContent(
      table,
      race.called_off ? calledOffNote() : standingsList(renamed.standings ?? [], { seats }),
    );
    evening.hidden = !scorers.length;
    setContent(leaders, ...scorers.slice(0, LEADERS_SHOWN).map((seat) => leader(seat, seats)));
    for (const fit of fits) fit();
  }

  return { el, update };
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function section(title, content) {
  return h("section", {}, h("h2", { class: "caption" }, title), content);
}

/**
 * @param {SeatView} seat
 * @param {SeatView[]} seats
 */
function leader(seat, seats) {
  return h(
    "li",
    {},
    avatar(seat, seat.bot ? "bot" : "human"),
    h("b", { class: "name grow" }, nameLabel(seat.name, seats)),
    h("b", {}, t("units.points", { count: seat.score })),
  );
}
